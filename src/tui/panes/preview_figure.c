/* Draws the figure in one view, in layers: the onion skin, the figure itself, the marks over it,
 * and the trail. The renderer makes each picture, and this file copies it to the canvas. */
#include "../messages.h"
#include "../playback.h"
#include "../rows.h"
#include "../stage_view.h"
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/term/terminal.h"

#include <math.h>

enum { TRAIL_POINTS = 96 };

static const Style INK_STYLES[INK_COUNT] = {
    [INK_NONE] = STYLE_PLAIN,    [INK_CENTRE] = STYLE_PLAIN,     [INK_LEFT] = STYLE_LEFT,
    [INK_RIGHT] = STYLE_RIGHT,   [INK_SELECTED] = STYLE_WARNING, [INK_PIVOT] = STYLE_ERROR,
    [INK_GROUND] = STYLE_DIM,    [INK_ONION] = STYLE_DIM,        [INK_TRAIL] = STYLE_DIM,
    [INK_AXIS_X] = STYLE_AXIS_X, [INK_AXIS_Y] = STYLE_AXIS_Y,    [INK_AXIS_Z] = STYLE_AXIS_Z,
};

/* The texture is read again when the entity changes between its adult's rig and its baby's. */
static const Image *stage_texture(Editor *editor, const Rig *rig)
{
    StageView *view = editor->stage;
    if (view->textured != rig) {
        const EntityFiles *files = &view->scene->files;
        const char *path = rig == files->rig ? files->texture : files->baby_texture;
        Error error;
        image_free(&view->texture);
        view->textured = rig;
        if (path && !pack_read_texture(path, rig, &view->texture, &error))
            strings_add(&editor->messages->lines, error.message);
    }
    if (!view->texture.pixels)
        return NULL;
    return &view->texture;
}

/* A texture or a rig that the user gave wins over the entity's own. NULL if there is none. */
static const Image *texture_of(const Shot *shot)
{
    const Resolver *resolver = shot->document->resolver;
    if (shot->frame && !resolver_texture_is_given(resolver) && !resolver_rig_is_given(resolver))
        return stage_texture(shot->editor, shot->frame->rig);
    return document_clip_texture(shot->document, shot->clip_name, &shot->editor->messages->lines);
}

/* A moving figure is drawn in ASCII on a slow link, since that takes the fewest bytes. */
static PictureStyle picture_style(const Shot *shot)
{
    if (terminal_is_slow() && playback_is_moving(shot->editor))
        return PICTURE_ASCII;
    return shot->preview->style;
}

static void draw_pose(Shot *shot, Area area, const Camera *camera)
{
    const Preview *preview = shot->preview;
    const PictureStyle style = picture_style(shot);
    shot_pose_at(shot, shot->time);
    Paint paint = {.sides = preview->sides, .selected = shot->selected, .ground = true};
    if (style == PICTURE_BLOCKS)
        paint.texture = texture_of(shot);
    Picture picture = render_picture(style, preview->pose, camera, &paint);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const PictureCell *cell = &picture.cells[y * area.width + x];
            if (cell->fore.alpha > 0)
                area_put_coloured(area, x, y, cell->glyph, cell->fore, cell->back);
            else if (cell->ink != INK_NONE)
                area_put(area, x, y, cell->glyph, INK_STYLES[cell->ink]);
        }
    }
    picture_free(&picture);
}

/* Fills the outline of the pose at another time with one dim character. */
static void draw_silhouette(Shot *shot, Area area, const Camera *camera, double time, uint32_t mark)
{
    const Preview *preview = shot->preview;
    const Paint paint = {.sides = preview->sides, .selected = NOT_FOUND};
    shot_pose_at(shot, time);
    Picture picture = render_picture(PICTURE_ASCII, preview->pose, camera, &paint);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const Ink ink = picture.cells[y * area.width + x].ink;
            if (ink != INK_NONE && ink != INK_GROUND)
                area_put(area, x, y, mark, STYLE_DIM);
        }
    }
    picture_free(&picture);
}

/* Draws the poses at the keys before and after the playhead. */
static void draw_onion(Shot *shot, Area area, const Camera *camera)
{
    KeyTimes key_times = cursor_key_times(shot->editor);
    const double earlier = key_times_neighbour(&key_times, shot->time, false);
    const double later = key_times_neighbour(&key_times, shot->time, true);
    ARRAY_FREE(key_times);
    if (!isnan(earlier))
        draw_silhouette(shot, area, camera, earlier, '<');
    if (!isnan(later))
        draw_silhouette(shot, area, camera, later, '>');
}

/* A bone's far end is its pivot mirrored through the middle of its first cube. For an arm that
 * pivots at the shoulder, that is the hand. */
static Point tip_of(const Pose *pose, size_t bone)
{
    const Point pivot = pose_pivot(pose, bone);
    if (pose_rig(pose)->bones[bone].cube_count == 0)
        return pivot;
    Point corners[CORNER_COUNT];
    pose_cube(pose, bone, 0, corners);
    const Point corner = corners[0];
    const Point opposite = corners[CORNER_COUNT - 1];
    Point tip = {{0}};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        tip.axis[axis] = corner.axis[axis] + opposite.axis[axis] - pivot.axis[axis];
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

void shot_draw_figure(Shot *shot, Area area, const Camera *camera)
{
    const Preview *preview = shot->preview;
    const bool is_open_clip = shot->clip && shot->clip == session_clip(shot->editor->session);
    if (preview->onion && is_open_clip && !shot->editor->playback->on)
        draw_onion(shot, area, camera);
    draw_pose(shot, area, camera);
    if (shot->frame)
        marks_draw_ground(area, camera, shot->frame);
    if (preview->pivots)
        marks_draw_rig(area, camera, preview->pose, shot->selected);
    area_mark_picture(area);
    if (preview->trail && is_open_clip && shot->selected != NOT_FOUND)
        draw_trail(shot, area, camera);
}
