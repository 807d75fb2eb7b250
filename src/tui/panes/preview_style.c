/* Decides in which style the preview is drawn: the one that the user chose, or else the one that
 * suits the rig, the terminal and the link. */
#include "../playback.h"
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

/* Outlines show a rig of few cubes best. A crowded one needs its texture. */
static PictureStyle resting_style(const Preview *preview)
{
    const StyleChoice *choice = &preview->style;
    if (choice->is_chosen)
        return choice->chosen;
    if (choice->is_crowded && can_show(PICTURE_BLOCKS) && !terminal_is_slow())
        return PICTURE_BLOCKS;
    return PICTURE_ASCII;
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
    shot->coloured_lines = terminal_has_many_colours() && !saves_bytes;
}

bool preview_uses_texture(const Preview *preview)
{
    return preview->style.is_crowded || resting_style(preview) != PICTURE_ASCII;
}

const char *shot_style_name(const Shot *shot)
{
    static const char *const NAMES[PICTURE_STYLE_COUNT] = {
        [PICTURE_ASCII] = "ascii", [PICTURE_BRAILLE] = "braille", [PICTURE_BLOCKS] = "blocks"};
    return NAMES[shot->style];
}

static void choose(Preview *preview, PictureStyle style)
{
    preview->style.is_chosen = true;
    preview->style.chosen = style;
}

void preview_show_texture(Preview *preview)
{
    if (can_show(PICTURE_BLOCKS))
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

/* Without an argument it goes to the next style. */
bool preview_do_style(const Call *call)
{
    Preview *preview = preview_of(call->host);
    PictureStyle style = next_style(resting_style(preview));
    if (call->count > 0) {
        const size_t choice = call_choice(call, 0, PREVIEW_STYLES);
        if (choice == NOT_FOUND)
            return false;
        const bool is_auto = choice == PICTURE_STYLE_COUNT;
        if (is_auto) {
            preview->style.is_chosen = false;
            return true;
        }
        style = (PictureStyle)choice;
    }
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
