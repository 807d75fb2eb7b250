/* Reads --orbit, --range, --hide and --under. */
#include "render_scene.h"

#include "keybone/base/number.h"
#include "keybone/rig/bone_match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The pitch may be left out. */
static bool parse_angles(const char *text, double *yaw, double *pitch)
{
    const char *comma = strchr(text, ',');
    char *first = mem_strndup(text, strcspn(text, ","));
    bool parsed = number_parse(first, yaw);
    free(first);
    if (comma)
        parsed = parsed && number_parse(comma + 1 + strspn(comma + 1, " "), pitch);
    return parsed;
}

/* As in the editor, the orbit starts from the view. The pose is turned, and seen from the front. */
static bool apply_orbit(const char *text, Film *film, Error *error)
{
    double yaw = 0;
    double pitch = 0;
    if (!parse_angles(text, &yaw, &pitch) || fabs(pitch) > 90)
        return BAD_INPUT(
            error, "--orbit needs YAW,PITCH in degrees, with a pitch from -90 to 90, not '%s'",
            text);
    const Orbit start = view_orbit(film->view);
    pitch = fmin(start.pitch + pitch, 90);
    pose_set_turn(film->pose, remainder(start.yaw + yaw, 360), pitch);
    film->view = VIEW_FRONT;
    return true;
}

static bool apply_hidden(const Strings *lists, Pose *pose, Error *error)
{
    const Rig *rig = pose_rig(pose);
    bool *hidden = mem_alloc(rig->bone_count, sizeof *hidden);
    bool matched = true;
    for (size_t i = 0; i < lists->count && matched; i++)
        matched = rig_mark_matches(rig, lists->items[i], hidden, error);
    for (size_t i = 0; i < rig->bone_count; i++)
        pose_set_hidden(pose, i, hidden[i]);
    free(hidden);
    return matched;
}

static bool apply_base(const Strings *words, Document *document, SceneBase *base, Film *film,
                       Error *error)
{
    const char *clip = film->clip ? film->clip->name : NULL;
    BaseChoice choice = {0};
    bool chosen = true;
    for (size_t i = 0; i < words->count && chosen; i++)
        chosen = scene_base_choose(base, document, clip, words->items[i], &choice, error);
    if (chosen && words->count > 0)
        pose_set_base(film->pose, scene_base_find(base, document, clip, &choice));
    base_choice_free(&choice);
    return chosen;
}

bool render_scene_apply(const Options *options, Document *document, SceneBase *base, Film *film,
                        Error *error)
{
    const char *orbit = options_text(options, FLAG_ORBIT);
    const char *range = options_text(options, FLAG_RANGE);
    if (orbit && !apply_orbit(orbit, film, error))
        return false;
    if (range && !film_read_range(range, film->clip, &film->range, error))
        return false;
    return apply_hidden(&options->values[FLAG_HIDE], film->pose, error) &&
           apply_base(&options->values[FLAG_UNDER], document, base, film, error);
}
