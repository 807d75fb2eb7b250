/* The runtimes. Each is one row, in a file of its own, that says how it reads and plays a file,
 * what each fault costs and how its files are recognised. Other folders ask the row, and never
 * which runtime it is. */
#ifndef KEYBONE_TARGET_TARGET_H
#define KEYBONE_TARGET_TARGET_H

#include "keybone/base/easing.h"
#include "keybone/base/error.h"
#include "keybone/molang/molang.h"
#include "keybone/target/fault.h"
#include "keybone/target/list.h"
#include "keybone/target/pack_layout.h"

/* What a spline takes as the key before its segment, and at a channel's two ends. */
typedef enum {
    SPLINE_WRAPS_TO_LAST_PLAYED, /* a loop looks back to the last key before the clip's end */
    SPLINE_WRAPS_TO_SECOND_LAST, /* a loop of three keys or more looks back to that key */
    SPLINE_NEVER_WRAPS,          /* a channel's first and last keys are their own neighbours */
    SPLINE_STARTS_FLAT           /* never looks back, never wraps */
} SplineEnds;

/* What a file has to heed for a runtime, beyond how its keys play. */
typedef struct {
    bool names_hold_file_name; /* the clips of GROUP.animation.json are animation.GROUP.NAME */
    bool names_are_ids;        /* a clip's name has only a-z, 0-9, '_', '.', '-' and '/' */
    bool one_effect_a_time;    /* some version throws on a list of sounds or of particles */
    bool one_script_a_time;    /* or on a list in the timeline */
    bool timeline_is_molang;   /* it runs the timeline; else a mod's code is handed the text */
    bool particles_must_exist; /* one that no pack defines loses the file */
} TargetNeeds;

/* How a rotation spline takes its two outer controls where they are expressions. Some runtimes
 * convert a number to radians when they load it, but never convert these. */
typedef enum {
    OUTER_CONTROLS_CONVERTED,
    /* The degrees count as radians, and X and Y miss the change of sign that other values get. */
    OUTER_CONTROLS_RAW,
    /* The degrees count as radians, unless the expression is a constant. No sign changes. */
    OUTER_CONTROLS_RAW_IF_VARYING
} OuterControls;

/* Which side counts at a key whose `pre` and `post` differ. */
typedef enum {
    JUMP_TO_POST, /* `post` from the key's time on; before the first key, its `pre` */
    JUMP_HALFWAY, /* the same, but halfway between the two at the key's exact time */
    /* A spline starts at `pre`, and a line at `post`. Before the first key, the start of the first
     * segment holds. After a smooth last key, its `pre` holds. */
    JUMP_LOST_IN_SPLINES,
    /* `pre` still shows at the key's exact time. No spline takes its slope from across a jump. */
    JUMP_AFTER_KEY
} JumpRule;

/* In which letter case `catmullrom` makes a spline. */
typedef enum { SPLINE_ANY_CASE, SPLINE_LOWER_CASE, SPLINE_LOWER_CASE_IN_ROTATION } SplineCase;

/* What plays for a list of fewer than three values. */
typedef enum {
    SHORT_LIST_IGNORED,
    SHORT_LIST_SPREAD, /* [v] is (v, v, v); in a list of two, Z is the default */
    SHORT_LIST_ZEROED  /* what is missing is 0, even in a scale */
} ShortList;

/* How long a clip lasts. */
typedef enum {
    LENGTH_OR_LAST_KEY, /* as written, or else to its last key */
    LENGTH_OR_FOR_EVER, /* as written; without a length it neither loops nor ends */
    LENGTH_OF_KEYS      /* to its last key, and only once: the length and `loop` are never used */
} LengthRule;

/* How a bone's name in a clip finds the rig's bone. */
typedef enum {
    BONE_NAMES_EXACT,
    BONE_NAMES_ANY_CASE,  /* `Head` moves `head` */
    BONE_NAMES_MERGED,    /* the same, and `Head` also replaces an earlier `head` in the clip */
    BONE_NAMES_SNAKE_CASE /* each capital is read as `_` and its lower case: `right_arm` */
} BoneNaming;

/* Which built-in player is the runtime's own. An export between two of them renames bones. */
typedef enum {
    OWN_PLAYER_NONE,
    OWN_PLAYER_REFERENCE, /* the reference target's, which is one rig among a pack's others */
    OWN_PLAYER_JAVA,      /* it moves Java Edition's player, and no other rig */
    OWN_PLAYER_LIBRARY    /* it moves a player library's, which has another trunk */
} OwnPlayer;

/* Where a key names its curve. With all but the first, a key has one curve, which is either a
 * spline or an easing. */
typedef enum {
    NAMES_SPLINE_AND_EASING, /* `lerp_mode` names the one and `easing` the other */
    NAMES_CURVE_BY_FORM,     /* `easing` counts beside `vector`, and `lerp_mode` beside `post` */
    /* Both count beside `vector`, where `lerp_mode` overrides `easing`. A `post` has a curve only
     * if it holds a whole key: "post": {"vector": [1, 2, 3], "easing": "step"}. */
    NAMES_CURVE_BESIDE_VECTOR,
    /* As NAMES_CURVE_BY_FORM, but `easing` counts beside `pre` too. `easingX` and its like override
     * it for one axis, and a curve may be a Bézier. */
    NAMES_CURVE_BY_AXIS,
    /* A project's key is linear, a step, a spline or a Bézier, on all its axes alike. A step holds
     * whatever the next key is, a spline beats a Bézier, and an easing bends only a line. */
    NAMES_CURVE_BY_MODE
} CurveNaming;

/* Every list of names ends in NULL. */
typedef struct Target Target;
struct Target {
    const char *name;            /* as typed */
    const char *title;           /* in sentences */
    const char *full_title;      /* as its makers write it */
    const Target *newer_version; /* one that reads some files in another way, or NULL */
    /* For an unlisted target, the listed one that it is shown and exported as. Costs that it leaves
     * unstated are that one's. */
    const Target *shown_as;
    /* For an unlisted target whose own rules are not followed, the note that says so. Its files are
     * only previewed as the one that it is shown as, and get no runtime's findings or fixes. */
    const char *preview_note;
    bool for_new_files; /* a new file outside any pack is written for it */

    bool molang;                 /* it evaluates Molang; else the default plays in its place */
    MolangDialect dialect;       /* how that parses, and which functions it has */
    bool dialect_follows_engine; /* the pack's min_engine_version changes how Molang parses */
    bool speeds_by_tick;         /* query.ground_speed is in blocks a tick, not a second */
    bool scripts; /* anim_time_update, blend_weight, delays, overrides and timelines count */

    bool bare_values;      /* one number may stand for a channel or a key */
    bool object_constants; /* a channel may be one key with no time, as in {"vector": [1, 2, 3]} */
    bool bare_side_is_x;   /* one number as `pre` or `post` is (v, 0, 0) */
    bool text_is_zero;     /* any string in a value plays as 0, even "2.5" and even in a scale */
    bool skips_empty_keys; /* a key with no value is passed over, and does not hold the default */
    ShortList short_lists;
    bool turn_lists;       /* a rotation may be [{"y": a}, {"x": b}] */
    bool keeps_file_order; /* keys are not sorted by time */
    bool strict_words;     /* `loop` and `lerp_mode` must be the format's words, in their case */
    bool loop_words;       /* `loop` may be "hold_on_last_frame" */
    /* The words that it knows for `loop` besides "hold_on_last_frame", or NULL. */
    const char *const *more_loop_words;
    bool code_decides_loop; /* a mod's code may loop, hold or stop a clip whatever `loop` says */
    LengthRule length_rule;
    bool rests_after_end; /* a one-shot moves nothing once it is past its length */
    bool loop_shows_end;  /* at a multiple of its length a loop is at its end, not at its start */
    bool length_covers_keys; /* an edit that puts a key past the end makes the clip longer */
    bool has_loop_start;     /* `loopTick` makes a clip loop, and says where it goes on from */
    bool effects_lengthen;   /* effects count toward an implied length */
    bool never_endless;      /* a clip with a length or a timed key lasts at least an instant */
    bool prefixed_names;     /* clips are called animation.something */

    BoneNaming bone_names;
    bool bends;       /* a bone has a fourth channel, `bend` */
    bool links_bones; /* `model` and `parents` add pivots, and hang bones from them */
    bool relative_to; /* a bone's rotation may be measured against the entity */
    OwnPlayer player;
    /* Whether the runtime's code gives a geometry a bone that its file lacks. It may be NULL. */
    bool (*adds_bone)(const char *geometry_id, const char *bone);

    bool smooth_leaving;  /* catmullrom on a key bends the segment after it */
    bool smooth_arriving; /* and the one before it */
    SplineCase spline_case;
    SplineEnds spline_ends;
    OuterControls outer_controls;
    JumpRule jump_rule;
    /* After a smooth last key it plays one more spline, from that key to itself, which takes as
     * long as the last segment. The key before still pulls on it, so the value overshoots and
     * returns. */
    bool overshoots_last_key;
    bool splines_need_numbers; /* Molang in one of the four keys of a spline is an error */
    double (*ease)(Easing easing, double u); /* NULL if it has no easings */
    bool in_quint_is_quart;                  /* its easeInQuint plays as easeInQuart */
    bool hold_easing;                        /* the easing `constant` holds a key until the next */
    CurveNaming curve_naming;
    const char *const *skip_words; /* a part that is one of them leaves its axis out; or NULL */
    bool post_alone_from_rest;     /* after a linear key, a missing `pre` is the default */
    double pre_lead;               /* `pre` is a linear key this many seconds early */

    /* The members that it knows. */
    const char *const *file_members;
    const char *const *clip_members;
    const char *const *bone_members;
    const char *const *key_members;
    /* The members that shape a key's motion, if they are not just `key_members`; else NULL. */
    const char *const *played_key_members;

    /* See fault.h. A fault that is left out has its usual cost, which is in target.c. One that the
     * traits rule out, such as an unknown easing where there are no easings, costs nothing. */
    FaultCost costs[STATED_FAULT_COUNT];

    TargetNeeds needs;
    TargetPack pack;
    /* How surely a folder is one of the runtime's own. `engine` starts as 0, and is set only if the
     * folder says which engine version its pack needs. */
    FolderSign (*recognise_folder)(const char *folder, unsigned *engine);
    /* How much a file outside any pack reads like one of its own. Either function may be NULL. */
    Likeness (*recognise_content)(const ContentSigns *signs);
};

static inline bool target_folds_bone_case(const Target *target)
{
    return target->bone_names == BONE_NAMES_ANY_CASE || target->bone_names == BONE_NAMES_MERGED;
}

static inline bool target_has_one_curve_a_key(const Target *target)
{
    return target->curve_naming != NAMES_SPLINE_AND_EASING;
}

static inline bool target_has_axis_curves(const Target *target)
{
    return target->curve_naming == NAMES_CURVE_BY_AXIS ||
           target->curve_naming == NAMES_CURVE_BY_MODE;
}

static inline bool target_has_key_modes(const Target *target)
{
    return target->curve_naming == NAMES_CURVE_BY_MODE;
}

/* Whether a key that has a `pre` is always reached in a straight line. */
static inline bool target_straightens_jumps(const Target *target)
{
    return target_has_one_curve_a_key(target) && !target_has_axis_curves(target);
}

/* The targets that can be asked for by name. */
size_t target_count(void);
const Target *target_at(size_t index);
/* NULL, with an error that lists the names, if there is none. */
const Target *target_find(const char *name, Error *error);
/* The runtime that defines the format. It plays entities, and is the guess of last resort. */
const Target *target_reference(void);
const Target *target_for_new_files(void);
/* The one that plays projects. It plays no other file, and no other plays them, so it is not among
 * those of target_at. `model_format` is the project's, or NULL. */
const Target *target_for_projects(const char *model_format);
/* Whether a bone's rotation may be interpolated as a quaternion in such a project. */
bool target_allows_quaternions(const char *model_format);

/* The target itself if it is listed, and else the one that it is shown as. */
const Target *target_listed(const Target *target);
/* Whether a clip needs no conversion between the two. */
bool target_plays_like(const Target *a, const Target *b);
/* What asking for `given` means for a file in a folder of `place`, which may be NULL. The name of
 * an unlisted target is that of a listed one, so in its own folders the name means itself. */
const Target *target_given_at(const Target *given, const Target *place);

/* The result's `who` is never NULL. What only the newer version loses is a risk. */
FaultCost target_fault(const Target *target, Fault fault);
Cost target_cost(const Target *target, Fault fault);

/* Whether `catmullrom` counts only in lower case, in a rotation or else in another channel. */
bool target_needs_lower_case(const Target *target, bool in_rotation);

const Target *target_of_content(const ContentSigns *signs);
/* The runtime whose pack has this folder as its root, or NULL. */
const Target *target_of_pack(const char *folder);
/* The runtime whose own namespace is one of the path's folders, or NULL. `inner` is a folder that
 * must follow it, such as "compat/", or "". */
const Target *target_of_namespace(const char *path, const char *inner);
/* The target may be NULL, as the place of a loose file is. */
PackLayout target_layout(const Target *target);

/* Returns a help text or message with the listed targets' names in place of its mark:
 *   {names}           a, b or c
 *   {export names}    the same with the reference first
 *   {export flags}    --to b, --to a or --to c
 *   {easing names}    those that have easings
 *   {starter flags}   --target a or --target b, for those that can start a pack
 *   {starter choices} a|b
 *   {full titles}     A, B and C */
const char *target_fill_in(Arena *arena, const char *text);
/* Sets an error of bad input whose message is filled in so, and returns false. */
bool target_complain(Error *error, const char *text);

#endif
