/* The rig, posed at the playhead. */
#include "editor.h"

#include "keybone/text.h"

#include <stdlib.h>
#include <string.h>

static const Style INK_STYLES[] = {
    [INK_NONE] = STYLE_PLAIN,  [INK_CENTRE] = STYLE_PLAIN,     [INK_LEFT] = STYLE_LEFT,
    [INK_RIGHT] = STYLE_RIGHT, [INK_SELECTED] = STYLE_WARNING, [INK_PIVOT] = STYLE_ERROR,
    [INK_GROUND] = STYLE_DIM,
};

static void drop_pose(Preview *preview)
{
    pose_free(preview->pose);
    free(preview->sides);
    preview->pose = NULL;
    preview->sides = NULL;
    mem_replace_string(&preview->framed_clip, NULL);
}

void preview_free(Preview *preview)
{
    drop_pose(preview);
    ARRAY_FREE(preview->assumed);
}

/* While a clip is edited its framing only widens, so that the figure does not jump about. */
static void frame_clip(Editor *editor, const Clip *clip)
{
    Preview *preview = &editor->preview;
    const uint64_t revision = editor->session->document->revision;
    const char *name = clip ? clip->name : "";
    const bool same_clip = preview->framed_clip && text_equal(preview->framed_clip, name);
    if (same_clip && preview->framed_revision == revision)
        return;
    MolangScope scope = playback_scope(editor);
    preview->bounds = same_clip ? preview->bounds : (Bounds){0};
    bounds_add_clip(&preview->bounds, preview->view, preview->pose, clip, &scope,
                    &preview->assumed);
    molang_scope_free(&scope);
    mem_replace_string(&preview->framed_clip, name);
    preview->framed_revision = revision;
}

static const char *short_name(Arena *arena, const char *name)
{
    const bool abbreviated = text_starts_with(name, "query.") ||
                             text_starts_with(name, "variable.") ||
                             text_starts_with(name, "context.");
    return abbreviated ? arena_printf(arena, "%c%s", name[0], strchr(name, '.')) : name;
}

/* The lines that name what the clip reads and nobody has set. */
static Strings list_unset(const Editor *editor, Area area, const Clip *clip,
                          const MolangScope *scope)
{
    enum { MOST_LINES = 2 };
    Strings inputs = {0};
    Strings unset = {0};
    Strings lines = {0};
    Arena arena = {0};
    if (clip && clip->runtime.target->molang)
        clip_list_inputs(clip, &inputs);
    for (size_t i = 0; i < inputs.count; i++)
        if (!molang_vars_get(&editor->session->vars, inputs.items[i]) &&
            !molang_vars_get(scope->assumed, inputs.items[i]) &&
            !molang_vars_get(&scope->assigned, inputs.items[i]))
            strings_add(&unset, short_name(&arena, inputs.items[i]));
    for (size_t named = unset.count > 6 ? 6 : unset.count;
         named > 0 && (lines.count == 0 || lines.count > MOST_LINES); named--) {
        Buffer text = {0};
        buffer_add(&text, "unset: ");
        strings_join(&unset, named, &text);
        strings_free(&lines);
        area_wrap(area, text.data, area.width, &lines);
        buffer_free(&text);
    }
    strings_free(&inputs);
    strings_free(&unset);
    arena_free(&arena);
    return lines;
}

static void draw_figure(Editor *editor, Area area, size_t selected)
{
    const Preview *preview = &editor->preview;
    const Camera camera = camera_fit(preview->view, preview->bounds, area.width, area.height, 2);
    Picture picture = render_ascii(preview->pose, &camera, preview->sides, selected);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const PictureCell *cell = &picture.cells[y * area.width + x];
            if (cell->ink != INK_NONE && cell->glyph != ' ')
                area_put(area, x, y, (uint32_t)cell->glyph, INK_STYLES[cell->ink]);
        }
    }
    picture_free(&picture);
}

static void draw_caption(const Editor *editor, Area area, const Rig *rig)
{
    /* The creature's sides, or its front, at the pane's left and right. */
    static const char *const edges[VIEW_COUNT][2] = {
        {"R", "L"}, {"<", ""}, {"L", "R"}, {"", ">"}, {"R", "L"}};
    const View view = editor->preview.view;

    area_text(area, 0, 0, edges[view][0][0] == 'R' ? STYLE_RIGHT : STYLE_LEFT, edges[view][0]);
    area_text(area, area.width - 1, 0, edges[view][1][0] == 'R' ? STYLE_RIGHT : STYLE_LEFT,
              edges[view][1]);
    const int x = area_text(area, 2, 0, STYLE_PLAIN, view_name(view)) + 2;
    area_text_fitted(area, x, 0, area.width - x - 2, STYLE_DIM, rig_title(rig));
}

static void draw_no_rig(Area area)
{
    static const char *const lines[] = {
        "No rig was found.",    "", "Give one with",         " :rig FILE.geo.json", " :rig player",
        " :rig bedrock-player", "", "Editing works without."};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        area_text(area, 1, 2 + (int)i, i ? STYLE_DIM : STYLE_PLAIN, lines[i]);
}

/* A creature that is longer than it is tall or wide is best seen from the side. */
static View best_view(const Pose *pose)
{
    Bounds front = {0};
    Bounds side = {0};
    bounds_add_pose(&front, VIEW_FRONT, pose);
    bounds_add_pose(&side, VIEW_LEFT, pose);
    const float length = side.right - side.left;
    return length > 1.2F * (front.right - front.left) && length > 0.75F * (side.top - side.bottom)
               ? VIEW_LEFT
               : VIEW_FRONT;
}

void preview_draw(Editor *editor, Area area, const Clip *clip, double time)
{
    Preview *preview = &editor->preview;
    Document *document = editor->session->document;
    const Rig *rig = document_rig(document);
    if (area.width < 4)
        return;
    area_fill(area_part(area, 0, 0, 1, area.height), area_glyph(area, 0x2502, '|'), STYLE_DIM);
    area = area_part(area, 1, 0, area.width - 1, area.height);
    if (!rig) {
        draw_no_rig(area);
        return;
    }
    if (!preview->pose || preview->rigs_taken != document->rigs_taken) {
        drop_pose(preview);
        preview->pose = pose_create(rig);
        preview->sides = render_find_sides(rig);
        preview->rigs_taken = document->rigs_taken;
        preview->view = preview->view_chosen ? preview->view : best_view(preview->pose);
    }
    frame_clip(editor, clip);
    MolangScope scope = playback_scope(editor);
    pose_play(preview->pose, clip, time, &scope);
    if (!editor->playback.on)
        bounds_add_pose(&preview->bounds, preview->view, preview->pose);
    Strings unset = list_unset(editor, area, clip, &scope);
    const int figure = area.height - 1 - (int)unset.count;
    const Row *row = clip == session_clip(editor->session) ? cursor_row(editor) : NULL;
    draw_caption(editor, area, rig);
    draw_figure(editor, area_part(area, 0, 1, area.width, figure), row ? row->rig_bone : NOT_FOUND);
    for (size_t i = 0; i < unset.count; i++)
        area_text(area, 0, 1 + figure + (int)i, STYLE_DIM, unset.items[i]);
    strings_free(&unset);
    molang_scope_free(&scope);
}
