/* Clips in context: an entity, and the graph or the controllers that mix its clips.
 *
 * Everything that has a memory moves in whole ticks. A frame between two ticks is worked out on
 * a copy of the earlier one, so no result depends on which frames were asked for. */
#ifndef KEYBONE_STAGE_STAGE_H
#define KEYBONE_STAGE_STAGE_H

#include "keybone/rig/base_clips.h"
#include "keybone/stage/entity.h"

#define STAGE_SECONDS_LIMIT 3600.0
/* The member that marks a graph file, and holds the version of its format. */
#define GRAPH_MARK "keybone_graph"

typedef struct Stage Stage;

/* Clips are asked for by name at every frame, so that an edit shows at once. */
typedef struct {
    void *context;
    const Clip *(*find_clip)(void *context, const char *name); /* gives NULL if there is none */
    /* Puts into words why find_clip gives NULL. */
    void (*explain)(void *context, const char *name, Error *error);
    Runtime runtime;
    const Rig *rig, *baby_rig; /* either may be NULL */
    const MolangVars *pinned;  /* values that no script changes */
    uint64_t seed;
} StageSetting;

typedef struct {
    const char *path, *text;
    size_t length;
    const JsonNode *root;
} GraphFile;

/* This and stage_for_entity give NULL on failure. Their arguments must outlive the stage. */
Stage *stage_for_graph(const StageSetting *setting, const GraphFile *graph, Error *error);

typedef ARRAY(const JsonNode *) ControllerList;

/* Of two controllers with one name, the later counts. What cannot play is described in `notes`. */
Stage *stage_for_entity(const StageSetting *setting, const JsonNode *description,
                        const ControllerList *controllers, Strings *notes, Error *error);
void stage_free(Stage *stage);

/* Adds inputs such as "speed=4.3 jump v.angry=1 slot.arms=wave", for the first tick at or after a
 * time that has not yet run. */
bool stage_add_inputs(Stage *stage, double time, const char *inputs, Error *error);
/* The same for one input, whose value may hold spaces. */
bool stage_add_input(Stage *stage, double time, const char *input, Error *error);
/* Reads lines of a time and some inputs. The lines end in LF, as encoding_decode leaves them. */
bool stage_read_inputs(Stage *stage, const char *path, const char *text, Error *error);
/* Goes back to time 0. The inputs are played again, if they are kept. */
void stage_rewind(Stage *stage, bool keep_inputs);
/* To be called after clips have changed. */
void stage_find_bones(Stage *stage);
/* Has a graph play each of its clips over a base, which must be valid whenever a frame is made. */
void stage_set_base(Stage *stage, const BaseClips *base);
/* Shows a clip at one of its own times, whatever its clock says; NULL for none. */
void stage_scrub(Stage *stage, const char *clip, double time);

/* A node of a graph; a controller, state or clip of an entity. */
typedef struct {
    const char *name;
    const char *clip;  /* or NULL */
    const char *state; /* of a controller, or NULL */
    char detail[96];   /* its kind, group or mask */
    size_t depth;
    double weight; /* in the result */
    double time;   /* on a clip's clock */
} StageLine;

typedef ARRAY(StageLine) StageLines;

typedef struct {
    double time;
    Entity entity;
    Controls controls;
    const Rig *rig; /* or NULL */
    const Target *target;
    const MovedBone *bones; /* all that any of its clips key */
    size_t bone_count;
    double scale;    /* the entity's scripts.scale */
    Vec3 axis_scale; /* its scaleX, scaleY and scaleZ */
} StageFrame;

/* `scale` times `axis_scale`: the size at which the game draws the model. */
Vec3 stage_frame_total_scale(const StageFrame *frame);
/* Whether the model is drawn at another size than its own. */
bool stage_frame_is_scaled(const StageFrame *frame);
/* Whether the scale is 0 along two axes or more, which leaves nothing to see. The vanilla slime's
 * is, until query.variant is set. */
bool stage_frame_is_collapsed(const StageFrame *frame);

/* The frame is valid until the next call. To go back in time, the stage plays again from 0. */
NEVER_NULL const StageFrame *stage_frame(Stage *stage, double time);
/* These describe the latest frame. */
void stage_describe(const Stage *stage, bool with_idle_nodes, StageLines *lines);
bool stage_has_value(const Stage *stage, const char *name); /* a struct counts */
/* NULL if it is unset. */
const MolangValue *stage_value(const Stage *stage, const char *name);
/* Adds the names that the stage's Molang reads, and sorts the list. */
void stage_list_inputs(Stage *stage, Strings *names);

typedef struct {
    const char *clip;
    double weight;
} SteadyClip;

typedef ARRAY(SteadyClip) SteadyClips;

/* For an entity's stage: adds, in their order, the clips that it plays whatever it does while it
 * plays `shown`, which may be NULL. If the entity plays `shown` only at times, that is listed in
 * its place with a weight of 0. The stage goes back to time 0, and the result is its scope there.
 */
NEVER_NULL const MolangScope *stage_list_steady_clips(Stage *stage, const char *shown,
                                                      SteadyClips *clips);

const Strings *stage_clip_names(const Stage *stage);

#endif
