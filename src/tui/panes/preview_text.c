/* The words around the figure: a caption above each view, and footnotes below them all. */
#include "../bindings.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"
#include "keybone/stage/stage.h"

#include <math.h>
#include <string.h>

/* Shortens "query.is_baby" to "q.is_baby", as Molang allows. */
static const char *short_name(Arena *arena, const char *name)
{
    const bool has_short_form = text_starts_with(name, "query.") ||
                                text_starts_with(name, "variable.") ||
                                text_starts_with(name, "context.");
    if (!has_short_form)
        return name;
    return arena_printf(arena, "%c%s", name[0], strchr(name, '.'));
}

static bool is_set(const char *name, const MolangScope *scope, const Stage *stage)
{
    if (stage && stage_has_value(stage, name))
        return true;
    return molang_vars_have(scope->given, name) || molang_vars_have(scope->assumed, name) ||
           molang_vars_have(&scope->assigned, name);
}

/* Gives the short names of what the clip or the stage reads and nobody has set. The inputs of a
 * stage that plays a blend graph are not listed. The caller frees the names. */
static Strings list_unset(const Shot *shot)
{
    const Scene *scene = shot->editor->stage->scene;
    Stage *stage = NULL;
    if (shot->frame && !scene->graph_path)
        stage = scene->stage;
    Strings inputs = {0};
    /* A name that is still being typed would make the footnote come and go. */
    if (shot->unedited && shot->unedited->runtime.target->molang)
        clip_list_inputs(shot->unedited, &inputs);
    if (stage)
        stage_list_inputs(stage, &inputs);
    Strings unset = {0};
    Arena arena = {0};
    for (size_t i = 0; i < inputs.count; i++)
        if (!is_set(inputs.items[i], &shot->scope, stage))
            strings_add(&unset, short_name(&arena, inputs.items[i]));
    arena_free(&arena);
    strings_free(&inputs);
    return unset;
}

/* Names as many as fit on two lines, but at least one. The caller frees the lines. */
static Strings wrap_unset(Area area, const Strings *unset)
{
    enum { MOST_LINES = 2, MOST_NAMED = 6 };
    Strings lines = {0};
    const size_t most = unset->count < MOST_NAMED ? unset->count : MOST_NAMED;
    for (size_t named = most; named > 0; named--) {
        Buffer text = {0};
        buffer_add(&text, "unset: ");
        strings_join(unset, named, &text);
        strings_free(&lines);
        area_wrap(area, text.data, area.width, &lines);
        buffer_free(&text);
        if (lines.count <= MOST_LINES)
            break;
    }
    return lines;
}

static void add_scale_note(const StageFrame *frame, Strings *footnotes)
{
    const Vec3 total = stage_frame_total_scale(frame);
    const double *scale = total.axis;
    if (stage_frame_is_collapsed(frame))
        strings_add(footnotes, "its scale is 0: drawn unscaled");
    else if (stage_frame_is_scaled(frame))
        strings_printf(footnotes, "scale %s %s %s", number_fixed(scale[0], 2).text,
                       number_fixed(scale[1], 2).text, number_fixed(scale[2], 2).text);
}

/* Names as many of the base's clips as fit on the line, but at least one. */
static void add_base_note(const Shot *shot, Area area, Strings *footnotes)
{
    if (!shot->base)
        return;
    Strings names = {0};
    const char *shown = shot->frame ? shot->editor->stage->scene->clip : shot->clip_name;
    preview_list_base(shot->base, shown, &names);
    Buffer line = {0};
    for (size_t named = names.count; named > 0; named--) {
        buffer_free(&line);
        for (size_t i = 0; i < named; i++)
            buffer_printf(&line, "%s%s", i == 0 ? "base: " : ", ", names.items[i]);
        if (named < names.count)
            buffer_printf(&line, " +%zu", names.count - named);
        if (area_text_width(area, line.data) <= area.width)
            break;
    }
    const bool has_entities = target_layout(shot->document->place) == PACK_OF_ENTITIES;
    if (names.count > 0)
        strings_add(footnotes, line.data);
    else if (has_entities && preview_base_choice(shot->editor, shot->document)->without_found)
        strings_add(footnotes, "base: off");
    buffer_free(&line);
    strings_free(&names);
}

static void add_hidden_note(const Shot *shot, Strings *footnotes)
{
    const size_t count = preview_count_hidden(shot->preview, pose_rig(shot->preview->pose));
    if (count == 0)
        return;
    Buffer key = {0};
    if (!bindings_add_key_name(shot->editor, "unhide", &key))
        buffer_add(&key, ":unhide");
    strings_printf(footnotes, "%zu hidden; %s shows all", count, key.data);
    buffer_free(&key);
}

Strings shot_list_footnotes(const Shot *shot, Area area)
{
    const StageView *stage = shot->editor->stage;
    Strings unset = list_unset(shot);
    Strings footnotes = wrap_unset(area, &unset);
    strings_free(&unset);
    add_base_note(shot, area, &footnotes);
    add_hidden_note(shot, &footnotes);
    if (!shot->frame)
        return footnotes;
    add_scale_note(shot->frame, &footnotes);
    /* While the entity is steered, the header has the title. */
    if (!stage->steering)
        strings_printf(&footnotes, "stage: %s", stage->scene->title);
    return footnotes;
}

static void draw_edge_mark(Area area, int x, const char *mark)
{
    area_text(area, x, 0, text_equal(mark, "R") ? STYLE_RIGHT : STYLE_LEFT, mark);
}

/* The ends of the caption say which side of the creature is there, or point the way it faces. */
static void draw_edge_marks(Area area, View view)
{
    static const struct {
        const char *left, *right;
    } marks[VIEW_COUNT] = {
        [VIEW_FRONT] = {"R", "L"}, [VIEW_LEFT] = {"<", ""}, [VIEW_BACK] = {"L", "R"},
        [VIEW_RIGHT] = {"", ">"},  [VIEW_TOP] = {"R", "L"}, [VIEW_THREE_QUARTER] = {"R", "L"},
    };
    draw_edge_mark(area, 0, marks[view].left);
    draw_edge_mark(area, area.width - 1, marks[view].right);
}

/* What follows the view's name in a caption. A comma and a space stand before each name. */
typedef struct {
    const char *title; /* the rig's */
    int title_width;   /* the columns that it gets; 0 if it is left out */
    const char *style; /* NULL if it is left out */
    int width;         /* of both, with their commas */
} CaptionNames;

enum { COMMA_WIDTH = 2 };

/* Fits the rig's name and the style's into `width` columns. If both do not fit,
 * the rig's gives way. But ASCII needs no name to be recognised, and in a list of rigs it is the
 * rig that matters. */
static CaptionNames fit_names(const Shot *shot, Area area, int width)
{
    enum { LEAST_TITLE = 5 };
    CaptionNames names = {.title = rig_title(pose_rig(shot->preview->pose)),
                          .style = shot_style_name(shot)};
    const int title_width = area_text_width(area, names.title);
    const int style_width = COMMA_WIDTH + area_text_width(area, names.style);
    const bool both_fit = COMMA_WIDTH + title_width + style_width <= width;
    const bool is_ascii = shot->style == PICTURE_ASCII && shot->pixels == PIXELS_NONE;
    const bool is_on_trial = shot->document != shot->editor->session->document;
    if (style_width > width || (!both_fit && (is_ascii || is_on_trial)))
        names.style = NULL;
    else
        names.width = style_width;
    const int room = width - names.width - COMMA_WIDTH;
    if (room < min_int(title_width, LEAST_TITLE))
        return names;
    names.title_width = min_int(title_width, room);
    names.width += COMMA_WIDTH + names.title_width;
    return names;
}

static void draw_names(Area area, int x, const CaptionNames *names)
{
    if (names->title_width > 0) {
        x = area_text(area, x, 0, STYLE_DIM, ", ");
        x = area_text_fitted(area, x, 0, names->title_width, STYLE_DIM, names->title);
    }
    if (names->style)
        area_printf(area, x, 0, STYLE_DIM, ", %s", names->style);
}

static void add_camera_words(const Preview *preview, View view, Buffer *out)
{
    if (preview->orbiting)
        buffer_printf(out, "orbit %s %s", number_fixed(preview->yaw, 0).text,
                      number_fixed(preview->pitch, 0).text);
    else
        buffer_add(out, view_name(view));
    if (fabs(preview->magnification - 1) > 0.01)
        buffer_printf(out, " x%s", number_fixed(preview->magnification, 1).text);
}

/* The words are centred, so that the marks at the edges do not read as a part of them. */
void shot_draw_caption(const Shot *shot, Area area, View view, bool with_rig)
{
    enum { MARGIN = 2 };
    const Preview *preview = shot->preview;
    /* In an orbit and on the stage the figure turns, so its sides have no fixed place. */
    if (!preview->orbiting && !preview->staged_rig)
        draw_edge_marks(area, view);
    Buffer camera = {0};
    Buffer spin = {0};
    add_camera_words(preview, view, &camera);
    if (preview_is_spinning(preview))
        buffer_printf(&spin, " spin %c", "xyz"[preview->spin_axis]);
    const int width = (int)(camera.length + spin.length);
    CaptionNames names = {0};
    if (with_rig)
        names = fit_names(shot, area, area.width - 2 * MARGIN - width);
    int x = max_int((area.width - width - names.width) / 2, MARGIN);
    x = area_text(area, x, 0, STYLE_PLAIN, camera.data);
    x = area_text(area, x, 0, STYLE_WARNING, buffer_text(&spin));
    draw_names(area, x, &names);
    buffer_free(&spin);
    buffer_free(&camera);
}

void preview_draw_no_rig(Area area)
{
    static const char *const advice[] = {
        "Give one with",         " :rig FILE.geo.json", " :rig player", " :rig bedrock-player", "",
        "Editing works without."};
    area_sentence(area, 1, 2, STYLE_PLAIN, "No rig was found.");
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        area_sentence(area, 1, 4 + (int)i, STYLE_DIM, advice[i]);
}
