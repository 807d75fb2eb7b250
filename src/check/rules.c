/* The one table of rules. Errors are only for what the runtime drops or rejects. Fixes are made in
 * this order, so one that may uncover another comes first. */
#include "checker.h"

#include "keybone/text.h"

static const Rule RULES[] = {
    {"syntax", "eee", SCOPE_NONE, NULL, APPLIES_ALWAYS,
     "The file is not JSON, and none of it loads", NULL},
    {"no-animations", "eee", SCOPE_NONE, NULL, APPLIES_ALWAYS,
     "The file has no 'animations' object, and none of it loads", NULL},
    {"loose-json", "eww", SCOPE_FILE, look_loose_json, APPLIES_ALWAYS,
     "A trailing comma or a number such as .5 is not JSON, and may cost the whole file",
     "Writes it strictly"},
    {"comment", "w--", SCOPE_FILE, look_comment, APPLIES_ALWAYS,
     "Moves is not known to accept comments, and a syntax error costs the whole file", NULL},
    {"format-version", "-ew", SCOPE_FILE, look_format_version, SOFT_IN_OTHER_MODS,
     "Bedrock and GeckoLib 5.5 need a format_version", "Adds 1.8.0"},
    {"duplicate-member", "www", SCOPE_FILE, look_duplicate_clip, APPLIES_ALWAYS,
     "Of two members with one name, only the later counts",
     "Removes the earlier if both say the same"},
    {"duplicate-member", "www", SCOPE_CLIP, look_duplicate_member, APPLIES_ALWAYS, NULL, NULL},
    {"foreign-member", "-w-", SCOPE_FILE, look_foreign_in_file, SOFT_IN_OTHER_MODS,
     "The member is not part of Bedrock's format, so it has no effect there at best", NULL},
    {"foreign-member", "-w-", SCOPE_CLIP, look_foreign_member, SOFT_IN_OTHER_MODS, NULL, NULL},
    {"ignored-member", "w-w", SCOPE_CLIP, look_ignored_member, APPLIES_ALWAYS,
     "A member of Bedrock's, or a mistyped one, does nothing in this target", NULL},

    {"clip-not-object", "eee", SCOPE_CLIP, look_clip_not_object, APPLIES_ALWAYS,
     "The clip is dropped", NULL},
    {"bones-not-object", "eee", SCOPE_CLIP, look_bones_not_object, APPLIES_ALWAYS,
     "The clip is dropped; in Moves, so is every clip after it",
     "Removes a 'bones' that holds nothing"},
    {"bone-not-object", "eee", SCOPE_CLIP, look_bone_not_object, APPLIES_ALWAYS,
     "The bone is dropped", NULL},
    {"empty-bones", "-e-", SCOPE_CLIP, look_empty_bones, SOFT_IN_OTHER_MODS,
     "An empty 'bones' makes the whole file fail to load", "Removes it"},
    {"clip-name", "-e-", SCOPE_CLIP, look_clip_name, SOFT_UNLESS_CERTAIN,
     "Bedrock takes only names like animation.mob.walk, of letters, digits, _ and .", NULL},
    {"loop-not-true", "www", SCOPE_CLIP, look_loop_not_true, APPLIES_ALWAYS,
     "The target does not know this 'loop', so the clip may play only once",
     "Writes true where that was meant"},
    {"bad-length", "www", SCOPE_CLIP, look_bad_length, APPLIES_ALWAYS,
     "The length is not a number of seconds", "Takes a number out of its quotes"},
    {"key-past-end", "www", SCOPE_CLIP, look_key_past_end, SOFT_IN_OTHER_MODS,
     "A key after the clip's end is never reached", NULL},
    {"effect-time", "-ww", SCOPE_CLIP, look_effect_time, SOFT_IN_OTHER_MODS,
     "An effect whose time is not a number, or is past the clip's end, is not played", NULL},
    {"loop-seam", "www", SCOPE_CLIP, look_loop_seam, SOFT_IN_OTHER_MODS,
     "The loop's last pose is not its first, so it jumps each time round; a whole turn is fine",
     NULL},
    {"second-layer-bone", "w--", SCOPE_BONE, look_second_layer, APPLIES_ALWAYS,
     "The skin's second layer follows its part, and keys on it do nothing", NULL},
    {"unknown-bone", "www", SCOPE_BONE, look_unknown_bone, SOFT_IN_OTHER_MODS,
     "The rig has no such bone, so its keys move nothing",
     "Renames it if only the case or the underscores differ"},

    {"bad-time", "eee", SCOPE_CHANNEL, look_bad_time, APPLIES_ALWAYS,
     "A key's time is not a number, so the key is dropped or misplaced",
     "Mends a decimal comma, and unwraps a lone vector"},
    {"colliding-times", "eww", SCOPE_CHANNEL, look_colliding_times, APPLIES_ALWAYS,
     "Of two keys at one time, the one written first is lost", "Removes it if both say the same"},
    {"unsorted-times", "--e", SCOPE_CHANNEL, look_unsorted_times, APPLIES_ALWAYS,
     "GeckoLib 4 plays keys in file order, and 5.5 drops the channel", "Sorts them"},
    {"bare-value", "e-e", SCOPE_CHANNEL, look_bare_value, APPLIES_ALWAYS,
     "One number in place of three: Moves drops the key or channel, GeckoLib 4 the clip",
     "Writes it three times"},
    {"not-a-key", "eee", SCOPE_CHANNEL, look_not_a_key, APPLIES_ALWAYS,
     "A key or channel that is null, true or false is dropped", NULL},
    {"bad-value", "ewe", SCOPE_KEY, look_bad_value, APPLIES_ALWAYS,
     "The value is not three numbers, and what is missing plays as the default",
     "Writes a lone number three times"},
    {"empty-key", "-we", SCOPE_KEY, look_empty_key, APPLIES_ALWAYS,
     "A key has no value; GeckoLib 4 drops the clip", NULL},

    {"unknown-easing", "w-w", SCOPE_KEY, look_unknown_easing, APPLIES_ALWAYS,
     "An easing that the target does not know plays as linear",
     "Mends its spelling if only separators or 'ease' are amiss"},
    {"unknown-lerp-mode", "wew", SCOPE_KEY, look_unknown_lerp_mode, SOFT_IN_OTHER_MODS,
     "Moves and GeckoLib play it as linear, and Bedrock does not allow it",
     "Writes a step as a 'pre' on the next key; mends letter case"},
    {"easing-on-first-key", "w--", SCOPE_KEY, look_easing_on_first_key, APPLIES_ALWAYS,
     "An easing shapes the way to its key, so on the first it is never used", NULL},
    {"easing-beside-post", "--w", SCOPE_KEY, look_easing_beside_post, APPLIES_ALWAYS,
     "GeckoLib ignores an easing beside 'post'", "Renames 'post' to 'vector' if there is no 'pre'"},
    {"bad-easing-args", "--e", SCOPE_KEY, look_bad_easing_args, APPLIES_ALWAYS,
     "easingArgs must be a list of numbers, and 'step' needs at least 2",
     "Puts a lone number in a list"},
    {"geckolib-versions", "--w", SCOPE_KEY, look_geckolib_versions, APPLIES_ALWAYS,
     "GeckoLib 4 and 5.5 play the key differently",
     "Writes it as 'vector' and 'easing', which both play as 4 does"},
    {"post-without-pre", "-w-", SCOPE_KEY, look_post_without_pre, SOFT_IN_OTHER_MODS,
     "After a linear key, Bedrock moves toward the default and then jumps to 'post'",
     "Adds a 'pre' equal to 'post'"},
    {"molang-near-smooth", "-e-", SCOPE_KEY, look_molang_near_smooth, SOFT_UNLESS_CERTAIN,
     "Bedrock rejects Molang in a catmullrom key, the key before it or the two after", NULL},

    {"molang-ignored", "e--", SCOPE_MOLANG, look_molang_ignored, APPLIES_ALWAYS,
     "Moves does not evaluate Molang, and plays the default in its place", NULL},
    {"molang-syntax", "-ee", SCOPE_MOLANG, look_molang_syntax, APPLIES_ALWAYS,
     "The Molang does not parse; in Bedrock the whole file fails to load", NULL},
    {"unknown-function", "-ee", SCOPE_MOLANG, look_unknown_function, SOFT_IN_OTHER_MODS,
     "The target has no such math function", NULL},
    {"mistyped-namespace", "-ww", SCOPE_MOLANG, look_mistyped_namespace, SOFT_IN_OTHER_MODS,
     "A name begins with what is almost query, variable or math, so the game does not know it",
     NULL},
    {"no-return", "-w-", SCOPE_MOLANG, look_no_return, SOFT_IN_OTHER_MODS,
     "Statements without a 'return' give 0",
     "Returns the last statement, unless it is an assignment"},

    {"undefined-clip", "ww-", SCOPE_PACK, NULL, APPLIES_ALWAYS,
     "A compat file, an entity or a controller names a clip that no file defines, so nothing plays",
     NULL},
    {"missing-twin", "w--", SCOPE_PACK, NULL, APPLIES_ALWAYS,
     "An action has a clip for one arm only, and Moves does not mirror it", NULL},
    {"unused-clip", "w--", SCOPE_PACK, NULL, APPLIES_ALWAYS, "No compat file names the clip", NULL},
    {"shadowed-clip", "w--", SCOPE_PACK, NULL, APPLIES_ALWAYS,
     "A file whose path sorts later has a clip of the same name, which replaces this one", NULL},
    {"wrong-folder", "w--", SCOPE_PACK, NULL, APPLIES_ALWAYS,
     "The file is outside the folder that Moves reads such files from", NULL},
};

size_t check_rule_count(void)
{
    return COUNT_OF(RULES);
}

const Rule *check_rule_at(size_t index)
{
    return &RULES[index];
}

const Rule *check_find_rule(const char *name, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (text_equal(name, RULES[i].name))
            return &RULES[i];
        suggestion_offer(&suggestion, RULES[i].name);
    }
    error_set(error, ERROR_INPUT, "there is no rule '%s'%s", name,
              suggestion.best ? suggestion_text(&suggestion).text
                              : "; 'keybone check --rules' lists them");
    return NULL;
}

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}
