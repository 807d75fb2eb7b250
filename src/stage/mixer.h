/* What the stage shares with its two ways of mixing clips, graphs and client entities. */
#ifndef KEYBONE_STAGE_MIXER_H
#define KEYBONE_STAGE_MIXER_H

#include "keybone/stage/stage.h"

/* One step from the latest tick: to the next one, or to a frame before that. */
typedef struct {
    Stage *stage;
    void *state; /* the mixer's: plain bytes, which start as zeros */
    MolangScope scope;
    double seconds;
    bool on_tick; /* only then are states chosen */
    Vec3 push;    /* root motion, in the rig's pixels */
    double scale; /* these two are as in StageFrame */
    Vec3 axis_scale;
} Advance;

/* A way of mixing clips. `plan` is what its reader made: a Graph or a Client. */
typedef struct {
    /* Runs the scripts and moves the clocks. */
    void (*advance)(const void *plan, Advance *step);
    /* Adds to bones that are at rest. */
    void (*compose)(const void *plan, Advance *step, MovedBone *bones);
    void (*describe)(const void *plan, const void *state, bool with_idle_nodes, StageLines *lines);
    void (*release)(void *plan);
} Mixer;

/* A place in a graph for a clip that an input names. */
typedef struct {
    const char *name;  /* slot.NAME, which is 1 until the clip has played through */
    const char *clip;  /* or NULL */
    unsigned fillings; /* how often it was filled, so that the same clip can start again */
} Slot;

typedef struct {
    size_t tick;
    size_t control; /* a row of the table in inputs.c, or NOT_FOUND for a Molang name */
    const char *name;
    const Molang *values[AXIS_COUNT]; /* none for a name alone */
    const char *string;               /* in place of values */
} Input;

struct Stage {
    Arena arena;
    StageSetting setting;
    const Mixer *mixer;
    void *plan;
    size_t state_size;

    NameIndex text_index, script_index;
    ARRAY(const char *) texts; /* each once */
    ARRAY(const Molang *) scripts;
    Strings clips; /* that the mixer names */
    ARRAY(MovedBone) bones;
    NameIndex bone_index;
    bool clips_set_variables;
    ARRAY(Slot) slots;
    const BaseClips *base; /* or NULL */
    const char *scrubbed;
    double scrubbed_time;

    ARRAY(Input) inputs; /* by tick */
    size_t inputs_done;
    ARRAY(const char *) pulses; /* names that go back to 0 at the next tick */
    Controls controls;
    Entity entity;
    size_t ticks; /* that have run; the first is at time 0 */
    MolangVars queries;
    Advance settled, shown; /* the latest tick, and the latest frame */
    StageFrame frame;
};

NEVER_NULL Stage *stage_create(const StageSetting *setting, const Mixer *mixer);
/* A copy that lasts as long as the stage. */
NEVER_NULL const char *stage_keep(Stage *stage, const char *text);
NEVER_NULL const Molang *stage_compile(Stage *stage, const char *source);
/* Molang from a string, number or boolean, or from a list of lines; NULL for anything else. */
const Molang *stage_read_script(Stage *stage, const JsonNode *node);
/* Gives `otherwise` if the script is NULL or has a fault. */
double step_evaluate(Advance *step, const Molang *script, double otherwise);
void step_set_query(Advance *step, const char *name, double value);
/* Makes pinned values win over what scripts have assigned. */
void step_restore_pinned(Advance *step);
void stage_apply_inputs(Stage *stage);

/* play.c */

const Clip *stage_clip(const Stage *stage, const char *name);
/* One of the clip's Molang members, such as blend_weight, if its target heeds that. */
double step_clip_member(Advance *step, const Clip *clip, ClipProperty property, double otherwise);
/* Its clock after so many more seconds, not yet wrapped. */
double step_clip_clock(Advance *step, const Clip *clip, double clock, double seconds);
/* Runs the timeline's scripts whose time is later than `after` and no later than `until`. */
void step_run_timeline(Advance *step, const Clip *clip, double after, double until);
/* As `after`, this lets the scripts at time 0 run too. */
#define BEFORE_START (-1.0)
/* Lays the clip over the bones; `this` reads what they have so far. */
void step_add_clip(Advance *step, const Clip *clip, double time, double weight, MovedBone *bones);
/* Moves bones that are at rest by the clip and by the stage's base. */
void step_play_on_base(Advance *step, const Clip *clip, double time, MovedBone *bones);
/* The caller frees the copy. */
NEVER_NULL MovedBone *stage_copy_bones(const Stage *stage, const MovedBone *bones);
/* Moves a bone a share of the way to another pose of it. */
void moved_bone_blend(MovedBone *bone, const MovedBone *other, double share, bool shortest_way);

/* One input of a cross-fade. When another is chosen, all fade from where they then stand, so the
 * shares add up to 1 even through an interruption. */
typedef struct {
    double now, from;
} Share;

/* `left` falls from 1 to 0 as the fade goes on. */
static inline void share_fade(Share *share, bool chosen, double left)
{
    share->now = share->from * left + (chosen ? 1 - left : 0);
}

/* Clocks are rounded to so many decimals and compared with so much slack, because a sum of ticks
 * of 0.05 seconds is not exact. */
enum { CLOCK_DECIMALS = 9 };
#define CLOCK_SLACK 1e-9

#endif
