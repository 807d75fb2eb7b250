/* Decides in which style the preview is drawn: the one that the user chose, or else the one that
 * suits the rig, the terminal and the link. */
#include "../messages.h"
#include "../playback.h"
#include "preview_cells.h"
#include "preview_parts.h"

#include "keybone/term/terminal.h"

static bool can_show(PictureStyle style)
{
    if (style == PICTURE_ASCII)
        return true;
    if (!terminal_has_unicode())
        return false;
    return style == PICTURE_BRAILLE || terminal_has_many_colours();
}

/* tmux would take kitty's images for the pane's title, and one settings file may serve both inside
 * it and outside. */
static bool is_kept_back(PixelProtocol protocol)
{
    return terminal_is_multiplexed() && !terminal_claims_pixels(protocol);
}

/* A slow link gets pixels too, since they are sent only while the user pauses. */
static PixelProtocol resting_pixels(const Preview *preview)
{
    const StyleChoice *choice = &preview->style;
    if (choice->is_chosen)
        return is_kept_back(choice->chosen_pixels) ? PIXELS_NONE : choice->chosen_pixels;
    if (choice->is_crowded && terminal_has_colour())
        return terminal_pixel_protocol();
    return PIXELS_NONE;
}

/* Outlines show a rig of few cubes best. A crowded one needs its texture. */
PictureStyle preview_cell_style(const Preview *preview, bool is_crowded)
{
    const StyleChoice *choice = &preview->style;
    if (choice->is_chosen && choice->chosen_pixels == PIXELS_NONE)
        return choice->chosen;
    if (is_crowded && can_show(PICTURE_BLOCKS) && !terminal_is_slow())
        return PICTURE_BLOCKS;
    return PICTURE_ASCII;
}

/* Under pixels there is ASCII, which stands in for them until they have arrived. */
static PictureStyle resting_style(const Preview *preview)
{
    const StyleChoice *choice = &preview->style;
    if (choice->is_chosen)
        return choice->chosen;
    if (resting_pixels(preview) != PIXELS_NONE)
        return PICTURE_ASCII;
    return preview_cell_style(preview, choice->is_crowded);
}

/* A rig is judged once, as it first appears, so that zooming does not change the style. */
static void judge_rig(Preview *preview, const Camera *camera)
{
    StyleChoice *choice = &preview->style;
    const Rig *rig = pose_rig(preview->pose);
    if (choice->judged_rig == rig && choice->judged_cubes == rig->cube_count)
        return;
    choice->judged_rig = rig;
    choice->judged_cubes = rig->cube_count;
    choice->is_crowded = render_is_crowded(rig, camera);
}

void shot_choose_style(Shot *shot, const Camera *camera)
{
    judge_rig(shot->preview, camera);
    /* A moving figure on a slow link is drawn in plain ASCII, which takes the fewest bytes. */
    const bool saves_bytes = terminal_is_slow() && playback_is_moving(shot->editor);
    shot->style = saves_bytes ? PICTURE_ASCII : resting_style(shot->preview);
    shot->pixels = saves_bytes ? PIXELS_NONE : resting_pixels(shot->preview);
    shot->coloured_lines =
        terminal_has_many_colours() && !saves_bytes && shot->pixels == PIXELS_NONE;
}

bool preview_uses_texture(const Preview *preview)
{
    return preview->style.is_crowded || resting_style(preview) != PICTURE_ASCII ||
           resting_pixels(preview) != PIXELS_NONE;
}

const char *shot_style_name(const Shot *shot)
{
    static const char *const NAMES[PICTURE_STYLE_COUNT] = {
        [PICTURE_ASCII] = "ascii", [PICTURE_BRAILLE] = "braille", [PICTURE_BLOCKS] = "blocks"};
    if (shot->pixels != PIXELS_NONE)
        return graphics_name(shot->pixels);
    return NAMES[shot->style];
}

static void choose(Preview *preview, PictureStyle style)
{
    preview->style.is_chosen = true;
    preview->style.chosen = style;
    preview->style.chosen_pixels = PIXELS_NONE;
}

static void choose_pixels(Preview *preview, PixelProtocol protocol)
{
    choose(preview, PICTURE_ASCII);
    preview->style.chosen_pixels = protocol;
}

void preview_show_texture(Preview *preview)
{
    if (resting_pixels(preview) != PIXELS_NONE)
        return;
    if (terminal_pixel_protocol() != PIXELS_NONE)
        choose_pixels(preview, terminal_pixel_protocol());
    else if (can_show(PICTURE_BLOCKS))
        choose(preview, PICTURE_BLOCKS);
}

void preview_draw_textured(Editor *editor, Area area, Document *document, const Clip *clip,
                           double time)
{
    Preview *preview = preview_of(editor);
    const StyleChoice choice = preview->style;
    preview_show_texture(preview);
    preview_draw(editor, area, document, clip, time);
    preview->style = choice;
}

/* The order is ASCII, blocks, braille. Blocks are passed over if the terminal cannot show them. */
static PictureStyle next_style(PictureStyle style)
{
    if (style == PICTURE_BRAILLE)
        return PICTURE_ASCII;
    if (style == PICTURE_ASCII && can_show(PICTURE_BLOCKS))
        return PICTURE_BLOCKS;
    return PICTURE_BRAILLE;
}

/* The user is obeyed even if the terminal has not claimed the protocol, since its answer may be
 * wrong or yet to come. */
static bool set_pixel_style(const Call *call, PixelProtocol protocol)
{
    const char *name = graphics_name(protocol);
    if (!graphics_check_built(protocol, call->error))
        return false;
    choose_pixels(preview_of(call->host), protocol);
    if (is_kept_back(protocol))
        editor_say(call->host, "tmux and screen pass no pixels on; ':pixels %s' sends them anyway",
                   name);
    else if (terminal_has_answered() && !terminal_claims_pixels(protocol))
        editor_say(call->host,
                   "the terminal does not claim %s; if the pane is empty, try ':style auto'", name);
    document_texture(call->session->document, &call->session->notes);
    return true;
}

/* Without an argument it goes to the next style. Pixels come after ASCII, where there are any. */
bool preview_do_style(const Call *call)
{
    Preview *preview = preview_of(call->host);
    PictureStyle style = next_style(resting_style(preview));
    const bool shows_ascii =
        resting_style(preview) == PICTURE_ASCII && resting_pixels(preview) == PIXELS_NONE;
    if (call->count == 0 && shows_ascii && terminal_pixel_protocol() != PIXELS_NONE)
        return set_pixel_style(call, terminal_pixel_protocol());
    if (call->count > 0) {
        const size_t choice = call_choice(call, 0, PREVIEW_STYLES);
        if (choice == NOT_FOUND)
            return false;
        if (graphics_find(call->arguments[0]) != PIXELS_NONE)
            return set_pixel_style(call, graphics_find(call->arguments[0]));
        const bool is_auto = choice >= PICTURE_STYLE_COUNT;
        if (is_auto) {
            preview->style.is_chosen = false;
            return true;
        }
        style = (PictureStyle)choice;
    }
    /* Without UTF-8, the way on from pixels is back to ASCII. */
    if (call->count == 0 && !shows_ascii && !can_show(style))
        style = PICTURE_ASCII;
    if (!can_show(style)) {
        if (terminal_has_unicode())
            return REFUSE(call->error, "blocks need a terminal with 256 colours");
        return REFUSE(call->error, "braille and blocks need a UTF-8 locale");
    }
    choose(preview, style);
    /* The texture is read here so that any trouble with it is reported with this command. */
    if (style == PICTURE_BLOCKS)
        document_texture(call->session->document, &call->session->notes);
    return true;
}

bool preview_do_block_glyphs(const Call *call)
{
    const size_t choice = call_choice(call, 0, BLOCK_GLYPHS);
    if (choice == NOT_FOUND)
        return false;
    preview_of(call->host)->style.block_glyphs = (BlockGlyphs)choice;
    return true;
}
