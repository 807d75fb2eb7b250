/* Commands for how the rig is shown and played. */
#include "../commands/groups.h"
#include "../cursor.h"
#include "../overlays/rig_picker.h"
#include "../playback.h"
#include "../rows.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"
#include "keybone/term/terminal.h"

#include <math.h>

static bool show_view(const Call *call)
{
    Preview *preview = preview_of(call->host);
    const bool next = text_equal(call->arguments[0], "next");
    if (next || text_equal(call->arguments[0], "previous"))
        preview->view = (preview->view + (next ? 1 : VIEW_COUNT - 1)) % VIEW_COUNT;
    else if (!view_find(call->arguments[0], &preview->view, call->error))
        return false;
    preview->view_chosen = true;
    preview->orbiting = false;
    preview_reframe(preview);
    return true;
}

static bool show_views(const Call *call)
{
    static const size_t counts[] = {1, 2, 4};
    Preview *preview = preview_of(call->host);
    const size_t choice = call->count                ? call_choice(call, 0, "1|2|4")
                          : preview->view_count == 4 ? 0
                                                     : preview->view_count;
    if (choice >= COUNT_OF(counts))
        return false;
    preview->view_count = counts[choice];
    preview->orbiting = false;
    preview_reframe(preview);
    return true;
}

static bool can_show(PictureStyle style)
{
    return style == PICTURE_ASCII ||
           (terminal_has_unicode() && (style == PICTURE_BRAILLE || terminal_has_many_colours()));
}

/* Alone, it goes to the next style that the terminal can show. */
static bool show_style(const Call *call)
{
    Preview *preview = preview_of(call->host);
    const PictureStyle next = (preview->style + PICTURE_STYLE_COUNT - 1) % PICTURE_STYLE_COUNT;
    const size_t choice = call->count      ? call_choice(call, 0, PICTURE_STYLES)
                          : can_show(next) ? next
                                           : PICTURE_BRAILLE;
    if (choice == NOT_FOUND)
        return false;
    if (!can_show((PictureStyle)choice))
        return REFUSE(call->error, terminal_has_unicode()
                                       ? "blocks need a terminal with 256 colours"
                                       : "braille and blocks need a UTF-8 locale");
    preview->style = (PictureStyle)choice;
    if (preview->style == PICTURE_BLOCKS)
        document_texture(call->session->document, &call->session->notes);
    return true;
}

static bool show_rigs(const Call *call)
{
    rig_picker_open(call->host);
    return true;
}

static bool show_texture(const Call *call)
{
    resolver_give_texture(call->session->document->resolver,
                          call->count ? call->arguments[0] : NULL);
    document_texture(call->session->document, &call->session->notes);
    preview_of(call->host)->style =
        can_show(PICTURE_BLOCKS) ? PICTURE_BLOCKS : preview_of(call->host)->style;
    return true;
}

static bool show_full_screen(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->full_screen);
}

/* It starts from the view in hand. */
static bool show_orbit(const Call *call)
{
    Preview *preview = preview_of(call->host);
    double yaw = 0;
    double pitch = 0;
    if (!call_number(call, 0, &yaw) || (call->count > 1 && !call_number(call, 1, &pitch)))
        return false;
    if (!preview->orbiting) {
        preview->yaw = preview->view == VIEW_TOP ? 0 : 90.0 * preview->view;
        preview->pitch = preview->view == VIEW_TOP ? 90 : 0;
    }
    preview->yaw = remainder(preview->yaw + yaw, 360);
    preview->pitch = fmin(fmax(preview->pitch + pitch, -90), 90);
    preview->orbiting = preview->view_chosen = true;
    preview->view_count = 1;
    preview_reframe(preview);
    return true;
}

static bool show_magnify(const Call *call)
{
    static const double step = 1.25;
    Preview *preview = preview_of(call->host);
    const size_t choice = call_choice(call, 0, "in|out|fit");
    if (choice == NOT_FOUND)
        return false;
    preview->magnification =
        choice == 2 ? 1
                    : fmin(fmax(preview->magnification * (choice == 0 ? step : 1 / step), 0.2), 20);
    if (choice == 2)
        preview_reframe(preview);
    return true;
}

static bool show_onion(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->onion);
}

static bool show_trail(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->trail);
}

/* Toggles the selected bones together: on, unless all of them already are. */
static bool toggle_bones(const Call *call, Strings *list)
{
    const Selection *selection = &call->session->selection;
    const bool clearing = call->count || selection->whole_clip;
    if (call->count && call_choice(call, 0, "none") == NOT_FOUND)
        return false;
    if (!clearing && selection->channels.count == 0)
        return REFUSE(call->error, "no bone is selected");
    bool all = true;
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        all = all && bones_have(list, channel->bone);
    ARRAY_EACH (const SelectedChannel, channel, selection->channels) {
        bones_forget(list, channel->bone);
        if (!all)
            strings_add(list, channel->bone);
    }
    if (clearing)
        strings_free(list);
    return true;
}

static bool show_mute(const Call *call)
{
    return toggle_bones(call, &preview_of(call->host)->muted);
}

static bool show_solo(const Call *call)
{
    return toggle_bones(call, &preview_of(call->host)->soloed);
}

static bool show_play_speed(const Call *call)
{
    Playback *playback = ((Editor *)call->host)->playback;
    const bool slower = text_equal(call->arguments[0], "slower");
    double speed = playback->speed * (slower ? 0.5 : 2);
    if (!slower && !text_equal(call->arguments[0], "faster") && !call_number(call, 0, &speed))
        return false;
    if (speed < 1.0 / 64 || speed > 16)
        return BAD_INPUT(call->error, "the speed must be from 1/64 to 16");
    playback->speed = speed;
    return true;
}

/* Alone, it takes the selected range, or else switches the range off. */
static bool show_play_range(const Call *call)
{
    Editor *editor = call->host;
    const Clip *clip = session_need_clip(call->session, call->error);
    const bool off = call->count && text_equal(call->arguments[0], "off");
    Times times = off ? (Times){TIMES_ALL, 0, 0} : call->session->selection.times;
    if (!clip || (call->count && !off && !times_parse(call->arguments[0], &times, call->error)))
        return false;
    times = (Times){times.kind, fmax(times.from, 0),
                    times.to >= NUMBER_LIMIT ? clip_span(clip) : times.to};
    const bool usable = times.kind == TIMES_RANGE && times.to > times.from;
    if (!usable && !off && (call->count || editor->playback->range.kind != TIMES_RANGE))
        return BAD_INPUT(call->error, "select a range of time first, or give one, such as 0.5..1");
    editor->playback->range = usable ? times : (Times){TIMES_ALL, 0, 0};
    cursor_drop_selection(editor);
    return true;
}

static bool show_pivots(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->pivots);
}

/* Alone, it goes to the next axis, and after z it stops. */
static bool show_spin(const Call *call)
{
    Preview *preview = preview_of(call->host);
    const Row *row = cursor_row(call->host);
    const size_t axis = call->count ? call_choice(call, 0, "x|y|z|off")
                                    : (preview->spin_axis + 1) % (AXIS_COUNT + 1);
    if (axis == NOT_FOUND)
        return false;
    if (axis != AXIS_COUNT && (!row || row->rig_bone == NOT_FOUND))
        return REFUSE(call->error, "put the cursor on a bone of the rig first");
    preview->spin_axis = axis;
    preview->spin_start = clock_now();
    preview_reframe(preview);
    return true;
}

static const Command ROWS[] = {
    {"play-speed", "FACTOR|slower|faster", "Set the speed of playback", show_play_speed, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"play-range", "[FROM..TO|off]", "Play only a range: the selected one, if none is given",
     show_play_range, NULL, 0},
    {"view", "front|back|left|right|top|next|previous", "Choose the preview's view", show_view,
     NULL, KEEPS_PLAYING},
    {"views", "[1|2|4]", "Show several views of the rig at once", show_views, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"style", "[" PICTURE_STYLES "]",
     "Draw the rig in ASCII, in colour with its texture, or in dots", show_style, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"rigs", "", "Choose another rig from a list", show_rigs, NULL, 0},
    {"texture", "[PATH]", "Paint the rig with an image; alone, with the one that is found",
     show_texture, NULL, 0},
    {"full-screen", "[on|off]", "Give the preview the whole screen", show_full_screen, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"orbit", "DEGREES [DEGREES]", "Go round the rig, and above or below it", show_orbit, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"magnify", "in|out|fit", "Zoom the preview on the selected bone", show_magnify, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"onion", "[on|off]", "Onion skin: show the poses at the keys before and after", show_onion,
     NULL, 0},
    {"trail", "[on|off]", "Show the motion trail of the bone's far end", show_trail, NULL,
     KEEPS_PLAYING},
    {"mute", "[none]", "Hold the selected bones at rest in the preview, or let them go", show_mute,
     NULL, KEEPS_PLAYING},
    {"solo", "[none]", "Move only the selected bones in the preview, or all again", show_solo, NULL,
     KEEPS_PLAYING},
    {"pivots", "[on|off]", "Show every pivot, and the bounding box", show_pivots, NULL,
     WORKS_ON_STAGE},
    {"spin", "[x|y|z|off]", "Spin the bone about an axis, to test its pivot", show_spin, NULL, 0},
};

const CommandGroup PREVIEW_COMMANDS = {"The preview", ROWS, COUNT_OF(ROWS)};
