/* What a rule sees, and how it reports. A rule fixes where it finds: when `report_fixable` is
 * true, it goes on to make its change in checker->edit. */
#ifndef KEYBONE_CHECK_CHECKER_H
#define KEYBONE_CHECK_CHECKER_H

#include "keybone/check.h"

struct Checker {
    Session *session;
    Document *document;
    const Target *target;
    Findings *findings;
    const Rule *rule;
    Arena scratch;

    const JsonNode *root; /* for SCOPE_FILE: down to the clips' names */
    const Clip *clip;
    const Bone *bone;
    const Channel *channel;
    const Key *key;
    const JsonNode *molang_node;
    const Molang *molang;
    bool molang_is_value; /* else it is a script, whose result is not used */

    JsonEdit *edit;    /* NULL unless fixing */
    size_t fix_offset; /* the one finding to fix, or NOT_FOUND for all of the rule's */
    size_t fixed;
    Strings said;
};

PRINTF_LIKE(3, 4) Finding *report(Checker *checker, const char *at, const char *format, ...);
PRINTF_LIKE(4, 5)
bool report_fixable(Checker *checker, bool fixable, const char *at, const char *format, ...);
/* Whether this has not been asked before, for things that are reported once. */
bool first_time(Checker *checker, const char *what);
/* Where a finding about a member or an item points. */
const char *start_of(const JsonNode *node);
const char *text_of(Checker *checker, const JsonNode *node);

typedef void Look(Checker *checker);

/* text_rules.c */
Look look_comment, look_loose_json, look_format_version, look_duplicate_clip, look_duplicate_member,
    look_foreign_in_file, look_foreign_member, look_ignored_member;
/* clip_rules.c */
Look look_clip_not_object, look_bones_not_object, look_bone_not_object, look_empty_bones,
    look_clip_name, look_loop_not_true, look_bad_length, look_key_past_end, look_effect_time,
    look_loop_seam, look_second_layer, look_unknown_bone;
/* key_rules.c */
Look look_bad_time, look_colliding_times, look_unsorted_times, look_bare_value, look_not_a_key,
    look_bad_value, look_empty_key, look_post_without_pre, look_molang_near_smooth;
/* curve_rules.c */
Look look_unknown_easing, look_unknown_lerp_mode, look_easing_on_first_key, look_easing_beside_post,
    look_bad_easing_args, look_geckolib_versions;
/* molang_rules.c */
Look look_molang_ignored, look_molang_syntax, look_unknown_function, look_mistyped_namespace,
    look_no_return;

#endif
