/* The rig, posed at the playhead, in one view or several. */
#include "preview.h"

#include "../cursor.h"
#include "../messages.h"
#include "../overlay.h"
#include "../playback.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/clock.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"
#include "keybone/term/terminal.h"

#include <math.h>
#include <stdlib.h>

enum { TRAIL_POINTS = 96, SPIN_DEGREES_A_SECOND = 120 };
/* In pixels. The camera follows a jump, but lets the figure rise this far in the pane. */
static const float HEADROOM = 6;

static const Style INK_STYLES[] = {
    [INK_NONE] = STYLE_PLAIN,  [INK_CENTRE] = STYLE_PLAIN,     [INK_LEFT] = STYLE_LEFT,
    [INK_RIGHT] = STYLE_RIGHT, [INK_SELECTED] = STYLE_WARNING, [INK_PIVOT] = STYLE_ERROR,
    [INK_GROUND] = STYLE_DIM,
};

typedef struct {
    Editor *editor;
    Preview *preview;
    Document *document;
    const Clip *clip;
    double time;
    size_t selected; /* a bone of the rig, or NOT_FOUND */
    MolangScope scope;
    const StageFrame *frame; /* in place of the clip, or NULL */
} Shot;

/* The resolver takes NULL for the clip that is open. */
static const char *name_of(const Clip *clip)
{
    return clip ? clip->name : NULL;
}

void preview_reframe(Preview *preview)
{
    mem_replace_string(&preview->framed_clip, NULL);
}

void preview_drop_pose(Preview *preview)
{
    pose_free(preview->pose);
    free(preview->sides);
    preview->pose = NULL;
    preview->sides = NULL;
    preview_reframe(preview);
}

bool preview_silences(const Preview *preview, const char *bone)
{
    return bones_have(&preview->muted, bone) ||
           (preview->soloed.count && !bones_have(&preview->soloed, bone));
}

/* A creature that is longer than it is tall or wide is best seen from the side, and a flat one from
 * above. */
static View best_view(const Pose *pose, View otherwise)
{
    Bounds front = {0};
    Bounds side = {0};
    bounds_add_pose(&front, VIEW_FRONT, pose);
    bounds_add_pose(&side, VIEW_LEFT, pose);
    const float length = side.right - side.left;
    if (length > 8 * (side.top - side.bottom))
        return VIEW_TOP;
    return length > 1.2F * (front.right - front.left) && length > 0.75F * (side.top - side.bottom)
               ? VIEW_LEFT
               : otherwise;
}

static void prepare_pose(Preview *preview, const Document *document, const Clip *clip,
                         const Rig *rig, const StageFrame *frame)
{
    const unsigned rig_version = document_rig_version(document, name_of(clip));
    const Rig *staged = frame ? rig : NULL;
    if (!preview->pose || preview->staged_rig != staged ||
        (!staged && (preview->document != document || preview->rig_version != rig_version))) {
        preview_drop_pose(preview);
        preview->pose = pose_create(rig);
        preview->sides = render_find_sides(rig);
        preview->document = document;
        preview->rig_version = rig_version;
        preview->staged_rig = staged;
        preview->view = preview->view_chosen
                            ? preview->view
                            : best_view(preview->pose, staged ? VIEW_LEFT : VIEW_FRONT);
    }
    pose_set_turn(preview->pose,
                  (preview->orbiting ? preview->yaw : 0) + (frame ? frame->entity.body_yaw : 0),
                  preview->orbiting ? preview->pitch : 0);
    pose_set_lift(preview->pose, 0);
    const bool scaled = frame && !stage_frame_is_collapsed(frame);
    pose_set_scale(preview->pose, scaled ? stage_frame_total_scale(frame) : (Vec3){{1, 1, 1}});
    for (size_t i = 0; i < rig->bone_count; i++)
        pose_set_muted(preview->pose, i, preview_silences(preview, rig->bones[i].name));
}

static void strike_pose(Shot *shot, double time)
{
    const Preview *preview = shot->preview;
    const bool spins = preview->spin_axis != AXIS_COUNT;
    Vec3 spin = {{0}};
    if (spins)
        spin.axis[preview->spin_axis] = (clock_now() - preview->spin_start) * SPIN_DEGREES_A_SECOND;
    pose_set_spin(preview->pose, shot->selected, spin);
    if (shot->frame)
        pose_hold(preview->pose, shot->frame->bones, shot->frame->bone_count, shot->frame->target);
    else
        pose_play(preview->pose, spins ? NULL : shot->clip, time, &shot->scope);
}

static const Image *texture_of(const Shot *shot)
{
    Editor *editor = shot->editor;
    StageView *view = editor->stage;
    if (!shot->frame || resolver_texture_is_given(shot->document->resolver))
        return document_clip_texture(shot->document, name_of(shot->clip), &editor->messages->lines);
    if (view->textured != shot->frame->rig) {
        const EntityFiles *files = &view->scene->files;
        const char *path = shot->frame->rig == files->rig ? files->texture : files->baby_texture;
        Error error;
        image_free(&view->texture);
        view->textured = shot->frame->rig;
        if (path && !image_read(path, &view->texture, &error))
            strings_add(&editor->messages->lines, error.message);
    }
    return view->texture.pixels ? &view->texture : NULL;
}

/* An orbit turns the pose, and looks at that from the front. */
static View view_at(const Preview *preview, size_t index)
{
    static const View four[] = {VIEW_FRONT, VIEW_LEFT, VIEW_TOP, VIEW_BACK};
    if (preview->orbiting)
        return VIEW_FRONT;
    if (preview->view_count == 4)
        return four[index];
    return index == 0                                                  ? preview->view
           : preview->view == VIEW_FRONT || preview->view == VIEW_BACK ? VIEW_LEFT
                                                                       : VIEW_FRONT;
}

/* While a clip is edited its framing only widens, so that the figure does not jump about. The
 * pose in hand widens it at once, and the rest of the clip when that is played. */
static void frame_clip(Editor *editor, const Document *document, const Clip *clip)
{
    Preview *preview = preview_of(editor);
    const uint64_t revision = document->file.revision;
    const char *name = clip ? clip->name : "";
    const bool same_clip = preview->framed_clip && text_equal(preview->framed_clip, name);
    if (same_clip && (preview->framed_revision == revision || !editor->playback->on))
        return;
    MolangScope scope = playback_scope_in(editor, document);
    for (size_t i = 0; i < preview->view_count; i++) {
        preview->bounds[i] = same_clip ? preview->bounds[i] : (Bounds){0};
        bounds_add_clip(&preview->bounds[i], view_at(preview, i), preview->pose, clip, &scope,
                        &editor->playback->assumed);
    }
    molang_scope_free(&scope);
    mem_replace_string(&preview->framed_clip, name);
    preview->framed_revision = revision;
}

/* `ghost` is 0 for the figure itself, or the one character that a pose behind it is drawn in. */
static void draw_pose(Shot *shot, Area area, const Camera *camera, double time, char ghost)
{
    const Preview *preview = shot->preview;
    strike_pose(shot, time);
    const PictureStyle style = ghost || (terminal_is_slow() && playback_is_moving(shot->editor))
                                   ? PICTURE_ASCII
                                   : preview->style;
    const Paint paint = {preview->sides, ghost ? NOT_FOUND : shot->selected,
                         style == PICTURE_BLOCKS ? texture_of(shot) : NULL, false};
    Picture picture = render_picture(style, preview->pose, camera, &paint);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const PictureCell *cell = &picture.cells[y * area.width + x];
            if (cell->fore.alpha)
                area_put_coloured(area, x, y, cell->glyph, cell->fore, cell->back);
            else if (cell->ink != INK_NONE && (!ghost || cell->ink != INK_GROUND))
                area_put(area, x, y, ghost ? (uint32_t)ghost : cell->glyph,
                         ghost ? STYLE_DIM : INK_STYLES[cell->ink]);
        }
    }
    picture_free(&picture);
}

/* The poses at the keys before and after the playhead. */
static void draw_onion(Shot *shot, Area area, const Camera *camera)
{
    KeyTimes key_times = cursor_key_times(shot->editor);
    for (int later = 0; later < 2; later++) {
        const double time = key_times_neighbour(&key_times, shot->time, later);
        if (!isnan(time))
            draw_pose(shot, area, camera, time, later ? '>' : '<');
    }
    ARRAY_FREE(key_times);
}

/* Where the selected bone's far end is: across its first cube from the pivot. */
static Point tip_of(const Pose *pose, size_t bone)
{
    Point tip = pose_pivot(pose, bone);
    Point corners[CORNER_COUNT];
    if (pose_rig(pose)->bones[bone].cube_count == 0)
        return tip;
    pose_cube(pose, bone, 0, corners);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        tip.axis[axis] =
            corners[0].axis[axis] + corners[CORNER_COUNT - 1].axis[axis] - tip.axis[axis];
    return tip;
}

static void draw_trail(Shot *shot, Area area, const Camera *camera)
{
    Pose *pose = shot->preview->pose;
    for (int i = 0; i <= TRAIL_POINTS; i++) {
        pose_play(pose, shot->clip, clip_span(shot->clip) * i / TRAIL_POINTS, &shot->scope);
        marks_draw_point(area, camera, tip_of(pose, shot->selected), '*', STYLE_AXIS_X);
    }
}

/* Even on both sides, so that the entity stays in the middle as it turns. */
static Bounds with_room(Bounds bounds)
{
    const float reach = fmaxf(-bounds.left, bounds.right);
    return (Bounds){bounds.filled, -reach, reach, fminf(bounds.bottom, -1),
                    bounds.top + HEADROOM / 2};
}

/* Magnified, the view closes in on the selected bone. */
static Camera aim(Shot *shot, Area area, size_t index)
{
    Preview *preview = shot->preview;
    const View view = view_at(preview, index);
    pose_set_lift(preview->pose, 0);
    strike_pose(shot, shot->time);
    if (!shot->editor->playback->on)
        bounds_add_pose(&preview->bounds[index], view, preview->pose);
    Camera camera =
        camera_fit(view, shot->frame ? with_room(preview->bounds[index]) : preview->bounds[index],
                   area.width, area.height, 2);
    Point focus = {{(float)area.width / 2, (float)area.height / 2, 0}};
    if (preview->magnification > 1 && shot->selected != NOT_FOUND) {
        pose_play(preview->pose, NULL, 0, NULL);
        focus = camera_project(&camera, pose_pivot(preview->pose, shot->selected));
    }
    camera_magnify(&camera, (float)preview->magnification, focus);
    camera.tilted = preview->orbiting && preview->pitch != 0;
    camera.tilted = camera.tilted || view == VIEW_TOP;
    if (shot->frame && !camera.tilted) {
        const float lift = (float)shot->frame->entity.position.axis[1] * 16;
        pose_set_lift(preview->pose, (double)lift);
        camera.y_origin += roundf((lift - fminf(lift / 3, HEADROOM)) * camera.y_scale);
    }
    return camera;
}

static void draw_view(Shot *shot, Area area, size_t index)
{
    const Preview *preview = shot->preview;
    const Area figure = area_part(area, 0, 1, area.width, area.height - 1);
    const Camera camera = aim(shot, figure, index);
    const bool own_clip = shot->clip && shot->clip == session_clip(shot->editor->session);
    preview_draw_caption(preview, area, view_at(preview, index), index == 0);
    if (preview->onion && own_clip && !shot->editor->playback->on)
        draw_onion(shot, figure, &camera);
    draw_pose(shot, figure, &camera, shot->time, 0);
    if (shot->frame)
        marks_draw_ground(figure, &camera, shot->frame);
    if (preview->pivots)
        marks_draw_rig(figure, &camera, preview->pose, shot->selected);
    area_mark_picture(figure);
    if (preview->trail && own_clip && shot->selected != NOT_FOUND)
        draw_trail(shot, figure, &camera);
}

/* The grid whose cells come nearest to being square. */
static void draw_views(Shot *shot, Area area)
{
    const int count = (int)shot->preview->view_count;
    const int columns = count == 4                 ? (area.width > 3 * area.height ? 4 : 2)
                        : area.width > area.height ? count
                                                   : 1;
    const int width = (area.width + 1) / columns;
    const int height = area.height / (count / columns);
    for (int i = 0; i < count; i++) {
        if (i % columns)
            area_fill(area_part(area, i % columns * width - 1, i / columns * height, 1, height),
                      area_glyph(area, 0x2502, '|'), STYLE_DIM);
        draw_view(shot,
                  area_part(area, i % columns * width, i / columns * height, width - 1, height),
                  (size_t)i);
    }
}

static size_t selected_bone(Editor *editor, const Rig *rig)
{
    const Row *row = editor->stage->steering ? NULL : cursor_row(editor);
    const RigBone *bone = row && row->kind != ROW_EFFECT ? rig_find_bone(rig, row->name) : NULL;
    return bone ? (size_t)(bone - rig->bones) : NOT_FOUND;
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

void preview_draw(Editor *editor, Area area, Document *document, const Clip *clip, double time)
{
    Preview *preview = preview_of(editor);
    const bool own_clip = clip == session_clip(editor->session);
    const bool staged = editor->stage->shown && !overlay_covers_all(editor);
    const StageFrame *frame = staged ? stage_view_frame(editor) : NULL;
    const Rig *rig = frame ? frame->rig : document_clip_rig(document, name_of(clip));
    if (area.width < 4)
        return;
    if (area.x > 0) {
        area_fill(area_part(area, 0, 0, 1, area.height), area_glyph(area, 0x2502, '|'), STYLE_DIM);
        area = area_part(area, 1, 0, area.width - 1, area.height);
    }
    if (!rig) {
        preview_draw_no_rig(area);
        return;
    }
    clip = frame ? NULL : clip;
    prepare_pose(preview, document, clip, rig, frame);
    frame_clip(editor, document, clip);
    Shot shot = {editor,
                 preview,
                 document,
                 clip,
                 time,
                 own_clip ? selected_bone(editor, rig) : NOT_FOUND,
                 playback_scope_in(editor, document),
                 frame};
    strike_pose(&shot, time);
    Strings footnotes = preview_list_unset(
        area, clip, &shot.scope,
        frame && !editor->stage->scene->graph_path ? editor->stage->scene->stage : NULL);
    if (frame)
        add_scale_note(frame, &footnotes);
    if (frame && !editor->stage->steering)
        strings_printf(&footnotes, "stage: %s", editor->stage->scene->title);
    const int height = area.height - (int)footnotes.count;
    draw_views(&shot, area_part(area, 0, 0, area.width, height));
    for (size_t i = 0; i < footnotes.count; i++)
        area_text_fitted(area, 0, height + (int)i, area.width, STYLE_DIM, footnotes.items[i]);
    strings_free(&footnotes);
    molang_scope_free(&shot.scope);
}
