#include "support/touch.h"

#include "keybone/base/clock.h"
#include "keybone/rig/pose.h"

#include <ctype.h>

/* Only a failing test waits this long. */
enum { PATIENCE_SECONDS = 30 };
/* The preview starts here at 80x24, and further on in a wider window. */
enum { PREVIEW_COLUMN = 48 };

Spot spot_beside(Spot spot, int right, int down)
{
    return (Spot){spot.x + right, spot.y + down};
}

/* In xterm's SGR encoding, which counts cells from 1. */
static void report(Tmux *tmux, int button, Spot spot, char ending)
{
    tmux_type(tmux, formatted("\033[<%d;%d;%d%c", button, spot.x + 1, spot.y + 1, ending));
}

void mouse_press(Tmux *tmux, Spot spot)
{
    report(tmux, 0, spot, 'M');
}

void mouse_move(Tmux *tmux, Spot spot)
{
    enum { MOVED_WITH_LEFT_BUTTON = 32 };
    report(tmux, MOVED_WITH_LEFT_BUTTON, spot, 'M');
}

void mouse_release(Tmux *tmux, Spot spot)
{
    report(tmux, 0, spot, 'm');
}

void mouse_click(Tmux *tmux, Spot spot)
{
    mouse_press(tmux, spot);
    mouse_release(tmux, spot);
}

void mouse_drag(Tmux *tmux, Spot from, Spot to)
{
    mouse_press(tmux, from);
    mouse_move(tmux, (Spot){(from.x + to.x) / 2, (from.y + to.y) / 2});
    mouse_move(tmux, to);
    mouse_release(tmux, to);
}

/* The axes' letters and one of the fills may touch the mark. Any other letter makes a word. */
static bool is_of_word(char c)
{
    return isalpha((unsigned char)c) && !strchr("XYZo", c);
}

/* No character of the screen is wide. */
static bool find_mark(Tmux *tmux, int from_column, Spot *spot)
{
    tmux_expect(tmux, "");
    *spot = (Spot){0, 0};
    for (const char *at = tmux_screen(tmux); *at; at++) {
        if (*at == 'O' && spot->x >= from_column && !is_of_word(at[-1]) && !is_of_word(at[1]))
            return true;
        const bool continues_character = ((unsigned char)*at & 0xC0) == 0x80;
        if (*at == '\n')
            *spot = (Spot){0, spot->y + 1};
        else if (!continues_character)
            spot->x++;
    }
    return false;
}

static Spot wait_for_mark(Tmux *tmux, int from_column, bool present)
{
    const double limit = clock_now() + PATIENCE_SECONDS;
    Spot spot;
    while (find_mark(tmux, from_column, &spot) != present)
        require(clock_now() < limit, "the pivot's mark never %s on\n%s", present ? "came" : "went",
                tmux_screen(tmux));
    return spot;
}

/* On a busy machine the picture lags behind the text, and may still show an earlier pivot. So the
 * help wipes it first. */
Spot pivot_spot_from(Tmux *tmux, int column)
{
    tmux_press(tmux, "?");
    tmux_expect(tmux, "Your first edit");
    wait_for_mark(tmux, column, false);
    tmux_press(tmux, "C-c");
    return wait_for_mark(tmux, column, true);
}

Spot pivot_spot(Tmux *tmux)
{
    return pivot_spot_from(tmux, PREVIEW_COLUMN);
}

void expect_pivot_near(Tmux *tmux, Spot wanted)
{
    const double limit = clock_now() + PATIENCE_SECONDS;
    for (;;) {
        const Spot spot = wait_for_mark(tmux, PREVIEW_COLUMN, true);
        if (abs(spot.x - wanted.x) <= 1 && abs(spot.y - wanted.y) <= 1)
            return;
        require(clock_now() < limit, "the pivot never came to %d, %d on\n%s", wanted.x, wanted.y,
                tmux_screen(tmux));
    }
}

static const char *clips_file(const char *creature)
{
    return formatted("quest/animations/%s.animation.json", creature);
}

static const char *rig_file(const char *creature)
{
    return formatted("quest/models/entity/%s.geo.json", creature);
}

const char *copy_quest(Tmux *tmux, const char *creature)
{
    const char *const files[] = {"quest/manifest.json", clips_file(creature), rig_file(creature),
                                 formatted("quest/entity/%s.entity.json", creature),
                                 formatted("quest/textures/entity/%s.png", creature)};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        tmux_copy_example(tmux, files[i], files[i]);
    return clips_file(creature);
}

const Clip *saved_clip(Tmux *tmux, const char *creature, const char *clip)
{
    tmux_press(tmux, "C-s");
    /* An earlier save's message may still be showing, so a prompt tells that the key is done. */
    tmux_type(tmux, ":done");
    tmux_expect(tmux, ":done");
    tmux_press(tmux, "C-c");
    tmux_expect_gone(tmux, ":done");
    return clip_in(TARGET_BEDROCK, tmux_read_file(tmux, clips_file(creature)),
                   formatted("animation.%s.%s", creature, clip));
}

Place place_of(Tmux *tmux, const char *creature, const Clip *clip, const char *bone, double time)
{
    const Rig *rig =
        rig_in(tmux_read_file(tmux, rig_file(creature)), formatted("geometry.%s", creature));
    const RigBone *found = rig_find_bone(rig, bone);
    require(found, "there is no bone %s", bone);
    const size_t index = (size_t)(found - rig->bones);
    Pose *pose = pose_create(rig);
    MolangScope scope = {0};
    pose_play(pose, clip, time, &scope);
    Point lowest = {{0}};
    expect(pose_lowest_corner(pose, index, &lowest));
    Place place = {.height = (double)lowest.axis[1]};
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        place.pivot.axis[axis] = (double)pose_pivot(pose, index).axis[axis];
    molang_scope_free(&scope);
    pose_free(pose);
    return place;
}
