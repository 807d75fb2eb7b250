/* The commands for how the rig is shown and played. They only change settings, which the next frame
 * draws from. None of them changes a file. */
#include "../commands/groups.h"
#include "../cursor.h"
#include "../messages.h"
#include "../overlays/rig_picker.h"
#include "../overlays/texture_picker.h"
#include "../playback.h"
#include "../rows.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"

#include <math.h>

static bool do_view(const Call *call)
{
    Preview *preview = preview_of(call->host);
    const char *name = call->arguments[0];
    if (text_equal(name, "next"))
        preview->view = (preview->view + 1) % VIEW_COUNT;
    else if (text_equal(name, "previous"))
        preview->view = (preview->view + VIEW_COUNT - 1) % VIEW_COUNT;
    else if (!view_find(name, &preview->view, call->error))
        return false;
    preview->view_chosen = true;
    preview->orbiting = false;
    preview_reframe(preview);
    return true;
}

/* Without an argument it goes round 1, 2 and 4 views. */
static bool do_views(const Call *call)
{
    static const size_t counts[] = {1, 2, 4};
    Preview *preview = preview_of(call->host);
    if (call->count > 0) {
        const size_t choice = call_choice(call, 0, "1|2|4");
        if (choice == NOT_FOUND)
            return false;
        preview->view_count = counts[choice];
    } else if (preview->view_count == MOST_VIEWS) {
        preview->view_count = 1;
    } else {
        preview->view_count *= 2;
    }
    preview->orbiting = false;
    preview_reframe(preview);
    return true;
}

static bool do_rigs(const Call *call)
{
    rig_picker_open(call->host);
    return true;
}

static bool do_textures(const Call *call)
{
    return texture_picker_open(call->host, call->error);
}

static bool do_texture(const Call *call)
{
    Session *session = call->session;
    Buffer command = {0};
    buffer_add(&command, "texture ");
    if (call->count > 0)
        command_quote(&command, call->arguments[0]);
    const bool given = editor_run_within(call, command.data);
    buffer_free(&command);
    if (!given)
        return false;
    document_texture(session->document, &session->notes);
    preview_show_texture(preview_of(call->host));
    return true;
}

static bool do_full_screen(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->full_screen);
}

/* An orbit starts from the current view. */
static void start_orbit(Preview *preview)
{
    const Orbit start = view_orbit(preview->view);
    preview->orbiting = true;
    preview->yaw = start.yaw;
    preview->pitch = start.pitch;
}

static bool do_orbit(const Call *call)
{
    Preview *preview = preview_of(call->host);
    double yaw = 0;
    double pitch = 0;
    if (!call_number(call, 0, &yaw))
        return false;
    if (call->count > 1 && !call_number(call, 1, &pitch))
        return false;
    if (!preview->orbiting)
        start_orbit(preview);
    preview->yaw = remainder(preview->yaw + yaw, 360);
    preview->pitch = fmin(fmax(preview->pitch + pitch, -90), 90);
    preview->view_chosen = true;
    preview->view_count = 1;
    preview_reframe(preview);
    return true;
}

static bool do_magnify(const Call *call)
{
    enum { IN, OUT, FIT };
    static const double step = 1.25;
    static const double least = 0.2;
    static const double most = 20;
    Preview *preview = preview_of(call->host);
    const size_t choice = call_choice(call, 0, "in|out|fit");
    if (choice == NOT_FOUND)
        return false;
    if (choice == FIT) {
        preview->magnification = 1;
        preview_reframe(preview);
        return true;
    }
    const double factor = choice == IN ? step : 1 / step;
    preview->magnification = fmin(fmax(preview->magnification * factor, least), most);
    return true;
}

/* These marks show only at some times, so the picture alone may not say that one was switched. */
static bool switch_mark(const Call *call, const char *name, bool *on)
{
    if (!call_switch(call, on))
        return false;
    editor_say(call->host, "The %s is %s", name, *on ? "on" : "off");
    return true;
}

static bool do_onion(const Call *call)
{
    return switch_mark(call, "onion skin", &preview_of(call->host)->onion);
}

static bool do_trail(const Call *call)
{
    return switch_mark(call, "trail", &preview_of(call->host)->trail);
}

static bool has_all_selected(const Strings *list, const Selection *selection)
{
    ARRAY_EACH (const SelectedChannel, channel, selection->channels)
        if (!bones_have(list, channel->bone))
            return false;
    return true;
}

/* Adds the selected bones to the list, or takes them out if all of them are in it. The argument
 * `none` empties the list, and so does a selection of the whole clip. */
static bool toggle_bones(const Call *call, Strings *list)
{
    const Selection *selection = &call->session->selection;
    if (call->count > 0 && call_choice(call, 0, "none") == NOT_FOUND)
        return false;
    if (call->count > 0 || selection->whole_clip) {
        strings_free(list);
        return true;
    }
    if (selection->channels.count == 0)
        return REFUSE(call->error, "no bone is selected");
    const bool adding = !has_all_selected(list, selection);
    ARRAY_EACH (const SelectedChannel, channel, selection->channels) {
        /* A bone comes up once for each of its channels, but is listed only once. */
        bones_forget(list, channel->bone);
        if (adding)
            strings_add(list, channel->bone);
    }
    return true;
}

static bool do_mute(const Call *call)
{
    return toggle_bones(call, &preview_of(call->host)->muted);
}

static bool do_solo(const Call *call)
{
    return toggle_bones(call, &preview_of(call->host)->soloed);
}

static bool do_play_speed(const Call *call)
{
    Playback *playback = ((Editor *)call->host)->playback;
    double speed = playback->speed;
    if (text_equal(call->arguments[0], "slower"))
        speed /= 2;
    else if (text_equal(call->arguments[0], "faster"))
        speed *= 2;
    else if (!call_number(call, 0, &speed))
        return false;
    if (speed < 1.0 / 64 || speed > 16)
        return BAD_INPUT(call->error, "the speed must be from 1/64 to 16");
    playback->speed = speed;
    return true;
}

static void set_play_range(Editor *editor, Times range)
{
    editor->playback->range = range;
    cursor_drop_selection(editor);
}

/* Without an argument it takes the selected range. If none is selected, it switches off the range
 * that is being played. */
static bool do_play_range(const Call *call)
{
    static const Times whole_clip = {.kind = TIMES_ALL};
    Editor *editor = call->host;
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    const char *argument = call_optional(call, 0);
    if (argument && text_equal(argument, "off")) {
        set_play_range(editor, whole_clip);
        return true;
    }
    Times times = call->session->selection.times;
    if (argument && !times_parse(argument, &times, call->error))
        return false;
    /* A range with an open end, such as "0.5..", stops where the clip does. */
    times.from = fmax(times.from, 0);
    if (times.to >= NUMBER_LIMIT)
        times.to = clip_span(clip);
    if (times.kind == TIMES_RANGE && times.to > times.from)
        set_play_range(editor, times);
    else if (!argument && editor->playback->range.kind == TIMES_RANGE)
        set_play_range(editor, whole_clip);
    else
        return BAD_INPUT(call->error, "select a range of time first, or give one, such as 0.5..1");
    return true;
}

static bool do_pivots(const Call *call)
{
    return call_switch(call, &preview_of(call->host)->pivots);
}

/* Without an argument it goes to the next axis, and after z it stops. */
static bool do_spin(const Call *call)
{
    Preview *preview = preview_of(call->host);
    const Row *row = cursor_row(call->host);
    size_t axis = (preview->spin_axis + 1) % (AXIS_COUNT + 1);
    if (call->count > 0)
        axis = call_choice(call, 0, "x|y|z|off");
    if (axis == NOT_FOUND)
        return false;
    const bool stopping = axis == AXIS_COUNT;
    const bool on_rig_bone = row && row->rig_bone != NOT_FOUND;
    if (!stopping && !on_rig_bone)
        return REFUSE(call->error, "put the cursor on a bone of the rig first");
    preview->spin_axis = axis;
    preview->spin_start = clock_now();
    preview_reframe(preview);
    return true;
}

static const Command ROWS[] = {
    {"play-speed", "FACTOR|slower|faster", "Set the speed of playback", do_play_speed, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"play-range", "[FROM..TO|off]", "Play only a range: the selected one, if none is given",
     do_play_range, NULL, 0},
    {"view", "front|back|left|right|top|three-quarter|next|previous",
     "Choose the side from which the preview looks", do_view, NULL, KEEPS_PLAYING},
    {"views", "[1|2|4]", "Show several views of the rig at once", do_views, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"style", "[" PREVIEW_STYLES "]",
     "Draw the rig in ASCII, in dots, or with its texture in blocks or pixels", preview_do_style,
     NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
    {"block-glyphs", BLOCK_GLYPHS, "Choose the characters of the blocks style, to suit your font",
     preview_do_block_glyphs, NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
    {"background", BACKGROUNDS,
     "Say whether the terminal's background is dark or light; auto asks the terminal",
     preview_do_background, NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
    {"rigs", "", "Choose another rig from a list", do_rigs, NULL, 0},
    {"textures", "", "Choose another texture from a list", do_textures, NULL, 0},
    {"texture", "[PATH]",
     "Show the rig with this PNG or TGA; without PATH, with the automatic texture", do_texture,
     NULL, 0},
    {"full-screen", "[on|off]", "Give the preview the whole screen", do_full_screen, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"orbit", "DEGREES [DEGREES]", "Orbit the camera sideways, and up or down", do_orbit, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"magnify", "in|out|fit", "Zoom the preview on the selected bone", do_magnify, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
    {"onion", "[on|off]", "Onion skin: show the poses at the keys before and after", do_onion, NULL,
     0},
    {"trail", "[on|off]", "Show the motion trail of the bone's far end", do_trail, NULL,
     KEEPS_PLAYING},
    {"mute", "[none]", "Mute or unmute the selected bones: the preview ignores a muted bone's keys",
     do_mute, NULL, KEEPS_PLAYING},
    {"solo", "[none]",
     "Solo the selected bones: the preview plays only their keys; repeat to play all", do_solo,
     NULL, KEEPS_PLAYING},
    {"hide", "[BONES]",
     "Hide or show the selected bones and their children, or hide the named ones", preview_hide,
     NULL, KEEPS_PLAYING},
    {"unhide", "[BONES]", "Show hidden bones again: all of them, if none are named", preview_unhide,
     NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
    {"base", "[CLIP|auto|off]",
     "Choose the clips that play under this one; +CLIP adds, -CLIP drops", preview_choose_base,
     NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
    {"picture", "PATH [WxH]", "Write this pose as a .png, or the clip or selected range as a .gif",
     preview_write_picture, NULL, TAKES_FORCE},
    {"pivots", "[on|off]", "Show every pivot, and the bounding box", do_pivots, NULL,
     WORKS_ON_STAGE},
    {"spin", "[x|y|z|off]", "Spin the bone about an axis, to test its pivot", do_spin, NULL, 0},
};

const CommandGroup PREVIEW_COMMANDS = {"The preview", ROWS, COUNT_OF(ROWS)};
