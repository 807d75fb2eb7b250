/* Every rule, in every target that it applies to: what trips it, a near miss, and its fix. */
#include "check/findings.h"
#include "support/files.h"

typedef enum { IN_NOTHING, IN_CLIPS, IN_CLIP, IN_BONES, IN_BONE, IN_CHANNEL, IN_LAST_KEY } Within;

typedef struct {
    const char *rule;
    const char *severities; /* for Moves, Bedrock and GeckoLib; - where the row is not tried */
    Within within;
    const char *trips; /* ^ is before the character that the finding points at */
    const char *near_miss;
    const char *fixed; /* NULL if it must be left alone */
    const char *says;  /* part of the message, or NULL */
} Row;

#define V "'format_version': '1.8.0'"
#define SMOOTH "'lerp_mode': 'catmullrom'"

static const Row ROWS[] = {
    {"syntax", "eee", IN_NOTHING, "{" V ",\n 'animations' ^{}}", "{" V ", 'animations': {}}", NULL,
     NULL},
    {"no-animations", "eee", IN_NOTHING, "^{" V "}", "{" V ", 'animations': {}}", NULL, NULL},
    {"loose-json", "eww", IN_CHANNEL, "[1, 2, 3^,]", "[1, 2, 3]", "[1, 2, 3]", NULL},
    {"loose-json", "eww", IN_CHANNEL, "[1, ^.5, 3]", "[1, 0.5, 3e0]", "[1, 0.5, 3]", NULL},
    {"comment", "w--", IN_CLIP, "^/* a */ 'face': 'glad'", "'face': '/* a */'", NULL, NULL},
    {"format-version", "-ew", IN_NOTHING, "^{'animations': {}}",
     "{'animations': {}, 'format_version': '1.10.0'}", "{" V ", 'animations': {}}", NULL},
    {"duplicate-member", "www", IN_CLIPS,
     "^'animation.a': {'loop': true}, 'animation.a': {'loop': true}",
     "'animation.a': {}, 'animation.A': {}", "'animation.a': {'loop': true}", NULL},
    {"duplicate-member", "www", IN_CLIPS, "^'animation.a': {'loop': true}, 'animation.a': {}",
     "'animation.a': {}, 'animation.b': {}", NULL, NULL},
    {"duplicate-member", "www", IN_CHANNEL, "{^'1': [1, 2, 3], '1': [1.0, 2, 3]}",
     "{'1': [1, 2, 3], '2': [1, 2, 3]}", "{'1': [1.0, 2, 3]}", NULL},
    {"duplicate-member", "w--", IN_BONES, "^'Head': {'scale': [2, 2, 2]}, 'head': {}",
     "'body': {}, 'head': {}", NULL, NULL},
    {"foreign-member", "-w-", IN_NOTHING,
     "{" V ", ^'geckolib_format_version': 2, 'animations': {}}",
     "{" V ", '$schema': 'x', 'animations': {}}", NULL, NULL},
    {"foreign-member", "-w-", IN_CLIP, "^'face': 'glad'", "'blend_weight': 1", NULL, NULL},
    {"foreign-member", "-w-", IN_BONE, "^'rotaton': [1, 2, 3]",
     "'relative_to': {'rotation': 'entity'}", NULL, "'rotation'"},
    {"foreign-member", "-w-", IN_LAST_KEY, "{'pre': [1, 2, 3], ^'easing': 'easeInQuad'}",
     "{'pre': [1, 2, 3], 'lerp_mode': 'linear'}", NULL, NULL},
    {"ignored-member", "w-w", IN_CLIP, "^'blend_weight': 1", "'author': 'me'", NULL, NULL},
    {"ignored-member", "w-w", IN_BONE, "^'rotaton': [1, 2, 3]", "'rotation': [1, 2, 3]", NULL,
     "'rotation'"},

    {"clip-not-object", "eee", IN_CLIPS, "'animation.a': ^[]", "'animation.a': {}", NULL, NULL},
    {"bones-not-object", "eee", IN_CLIP, "'loop': true, ^'bones': []", "'loop': true",
     "'loop': true", NULL},
    {"bones-not-object", "e--", IN_CLIPS, "'a': {^'bones': [{}]}, 'b': {}, 'c': {}",
     "'a': {'bones': {}}", NULL, "2 clips after it"},
    {"bone-not-object", "eee", IN_BONES, "^'head': [1, 2, 3]", "'head': {}", NULL, NULL},
    {"empty-bones", "-e-", IN_CLIP, "'loop': true, ^'bones': {}", "'bones': {'head': {}}",
     "'loop': true", NULL},
    {"clip-name", "-e-", IN_CLIPS, "^'walk': {}", "'animation.Mob_2.walk': {}", NULL, NULL},
    {"clip-name", "-e-", IN_CLIPS, "^'animation.mob.walk-fast': {}",
     "'animation.mob.walk_fast': {}", NULL, NULL},
    {"loop-not-true", "ww-", IN_CLIP, "^'loop': 'true'", "'loop': false", "'loop': true", NULL},
    {"loop-not-true", "w--", IN_CLIP, "^'loop': 'hold_on_last_frame'", "'loop': true", NULL, NULL},
    {"loop-not-true", "-ww", IN_CLIP, "^'loop': 1", "'loop': 'hold_on_last_frame'", "'loop': true",
     NULL},
    {"loop-not-true", "--w", IN_CLIP, "^'loop': 'forever'", "'loop': 'loop'", NULL, NULL},
    {"bad-length", "www", IN_CLIP, "^'animation_length': '1.5'", "'animation_length': 1.5",
     "'animation_length': 1.5", NULL},
    {"bad-length", "www", IN_CLIP, "^'animation_length': -1", "'animation_length': 0", NULL, NULL},
    {"key-past-end", "www", IN_CLIP,
     "'animation_length': 1, 'bones': {'head': {'scale': {^'1.01': [1, 1, 1], '2': [1, 1, 1]}}}",
     "'animation_length': 0.2083, 'bones': {'head': {'scale': {'0.20833': [1, 1, 1]}}}", NULL,
     NULL},
    {"loop-seam", "www", IN_CLIP,
     "'loop': true, 'bones': {'head': {'rotation': {'0': [0, 0, 0], ^'1': [0, 350, 0]}}}",
     "'loop': true, 'bones': {'head': {'rotation': {'0': [0, 0, 0], '1': [0, -360, 0]}}}", NULL,
     "10 degrees"},
    {"loop-seam", "www", IN_CLIP,
     "'loop': true, 'bones': {'head': {'position': {'0': [0, 0, 0], ^'1': [0, 360, 0]}}}",
     "'bones': {'head': {'position': {'0': [0, 0, 0], '1': [0, 360, 0]}}}", NULL, "360 pixels"},
    {"second-layer-bone", "w--", IN_BONES, "^'left_sleeve': {}", "'left_arm': {}", NULL, NULL},
    {"unknown-bone", "www", IN_BONES, "^'haed': {}", "'head': {}", NULL, "'head'"},
    {"unknown-bone", "www", IN_BONES, "^'rightArm': {}", "'right_arm': {}", "'right_arm': {}",
     NULL},
    {"unknown-bone", "ww-", IN_BONES, "^'rightArm': {}, 'right_arm': {}", "'RIGHT_ARM': {}", NULL,
     NULL},
    {"unknown-bone", "--w", IN_BONES, "^'Head': {}", "'head': {}", "'head': {}", NULL},
    {"unknown-bone", "w--", IN_BONES, "^'tail': {}", "'face_lids': {}", NULL, NULL},

    {"bad-time", "eee", IN_CHANNEL, "{^'soon': [1, 2, 3]}", "{'1e-1': [1, 2, 3]}", NULL, NULL},
    {"bad-time", "eee", IN_CHANNEL, "{^'0,5': [1, 2, 3]}", "{'0.5': [1, 2, 3]}",
     "{'0.5': [1, 2, 3]}", NULL},
    {"bad-time", "eee", IN_CHANNEL, "{^'0,5': [1, 2, 3], '0.5': [4, 5, 6]}", "{'0.5': [4, 5, 6]}",
     NULL, NULL},
    {"bad-time", "e--", IN_CHANNEL, "{^'vector': [1, 2, 3]}", "{'0': {'vector': [1, 2, 3]}}",
     "[1, 2, 3]", NULL},
    {"colliding-times", "eww", IN_CHANNEL, "{^'1': [1, 2, 3], '1.0': [4, 5, 6]}",
     "{'1': [1, 2, 3], '1.001': [4, 5, 6]}", NULL, NULL},
    {"colliding-times", "eww", IN_CHANNEL, "{^'1': [1, 2, 3], '1.0': [1, 2, 3]}",
     "{'1': [1, 2, 3], '10': [1, 2, 3]}", "{'1.0': [1, 2, 3]}", NULL},
    {"unsorted-times", "--e", IN_CHANNEL,
     "{'2': [2, 0, 0], ^'0': [0, 0, 0], '3': [3, 0, 0], '1': [1, 0, 0]}",
     "{'2': [2, 0, 0], '10': [0, 0, 0]}",
     "{'0': [0, 0, 0], '1': [1, 0, 0], '2': [2, 0, 0], '3': [3, 0, 0]}", "drops the clip"},
    {"bare-value", "e--", IN_BONE, "^'scale': 2", "'scale': {'0': {'post': 2}}",
     "'scale': [2, 2, 2]", NULL},
    {"bare-value", "e--", IN_BONE, "^'scale': 'q.size'", "'scale': ['2', 2, 2]", NULL, NULL},
    {"bare-value", "e-e", IN_CHANNEL, "{^'1': 2.50}", "{'1': [2, 2, 2]}",
     "{'1': [2.50, 2.50, 2.50]}", NULL},
    {"bare-value", "--e", IN_CHANNEL, "{'1': {^'post': 2}}", "2", "{'1': {'post': [2, 2, 2]}}",
     NULL},
    {"not-a-key", "eee", IN_CHANNEL, "{^'1': null}", "{'1': [0, 0, 0]}", NULL, NULL},
    {"not-a-key", "eee", IN_BONE, "^'scale': true", "'scale': [1, 1, 1]", NULL, NULL},
    {"bad-value", "ewe", IN_LAST_KEY, "^[1, 2]", "[1, 2, '3']", NULL, NULL},
    {"bad-value", "ewe", IN_LAST_KEY, "[1, ^null, 3]", "[1, 0, 3]", NULL, NULL},
    {"bad-value", "e-e", IN_LAST_KEY, "^[7]", "[7, 7, 7]", "[7, 7, 7]", NULL},
    {"bad-value", "-w-", IN_LAST_KEY, "^[]", "[7]", NULL, NULL},
    {"bad-value", "www", IN_LAST_KEY, "[1, 2, 3, ^4]", "[1, 2, 3]", NULL, NULL},
    {"bad-value", "--e", IN_LAST_KEY, "{'post': {'vector': ^[1, 2]}}",
     "{'post': {'vector': [1, 2, 3]}}", NULL, NULL},
    {"empty-key", "-we", IN_CHANNEL, "{^'1': {}}", "{'1': {'pre': [0, 0, 0]}}", NULL, NULL},

    {"unknown-easing", "w-w", IN_LAST_KEY, "{'vector': [1, 2, 3], 'easing': ^'easeOutBakc'}",
     "{'vector': [1, 2, 3], 'easing': 'EASEOUTBACK'}", NULL, "'easeOutBack'"},
    {"unknown-easing", "w-w", IN_LAST_KEY, "{'vector': [1, 2, 3], 'easing': ^'outQuad'}",
     "{'vector': [1, 2, 3], 'easing': 'linear'}", "{'vector': [1, 2, 3], 'easing': 'easeOutQuad'}",
     NULL},
    {"unknown-easing", "w--", IN_LAST_KEY, "{'post': [1, 2, 3], 'easing': ^'step'}",
     "{'post': [1, 2, 3], 'easing': 'ease_in_quad'}", NULL, NULL},
    {"unknown-easing", "--w", IN_LAST_KEY, "{'vector': [1, 2, 3], 'easing': ^'ease_in_quad'}",
     "{'vector': [1, 2, 3], 'easing': 'step'}", "{'vector': [1, 2, 3], 'easing': 'easeInQuad'}",
     NULL},
    {"unknown-lerp-mode", "wew", IN_CHANNEL, "{'0': {'post': [1, 2, 3], 'lerp_mode': ^'bezier'}}",
     "{'0': {'post': [1, 2, 3], 'lerp_mode': 'linear'}}", NULL, NULL},
    {"unknown-lerp-mode", "-e-", IN_CHANNEL,
     "{'0': {'post': [1, 2, 3], 'lerp_mode': ^'CatmullRom'}}",
     "{'0': {'post': [1, 2, 3], " SMOOTH "}}", "{'0': {'post': [1, 2, 3], " SMOOTH "}}", NULL},
    {"unknown-lerp-mode", "-e-", IN_CHANNEL,
     "{'0': {'post': [1, 2, 3], 'lerp_mode': ^'step'}, '1': [4, 5, 6]}", "{'0': [1, 2, 3]}",
     "{'0': {'post': [1, 2, 3]}, '1': {'pre': [1, 2, 3], 'post': [4, 5, 6]}}", NULL},
    {"unknown-lerp-mode", "w--", IN_CHANNEL,
     "{'0': {'post': [1, 2, 3], 'lerp_mode': ^'step'}, '1': {'post': [4, 5, 6]}}",
     "{'0': {'post': [1, 2, 3], 'lerp_mode': 'CatmullRom'}}",
     "{'0': {'post': [1, 2, 3], 'lerp_mode': 'step'}, '1': {'pre': [1, 2, 3], 'post': [4, 5, 6]}}",
     NULL},
    {"easing-on-first-key", "w--", IN_CHANNEL,
     "{'2': [0, 0, 0], '1': {'post': [1, 2, 3], ^'easing': 'easeInQuad'}}",
     "{'1': {'post': [1, 2, 3], 'easing': 'easeInQuad'}, '0': [0, 0, 0]}", NULL, NULL},
    {"easing-beside-post", "--w", IN_LAST_KEY, "{'post': [1, 2, 3], ^'easing': 'easeInQuad'}",
     "{'post': [1, 2, 3], 'easing': 'linear'}", "{'vector': [1, 2, 3], 'easing': 'easeInQuad'}",
     NULL},
    {"easing-beside-post", "--w", IN_LAST_KEY,
     "{'pre': [0, 0, 0], 'post': [1, 2, 3], ^'easing': 'easeInQuad'}",
     "{'pre': [0, 0, 0], 'post': [1, 2, 3]}", NULL, NULL},
    {"bad-easing-args", "--e", IN_LAST_KEY,
     "{'vector': [1, 2, 3], 'easing': 'step', 'easingArgs': ^[1]}",
     "{'vector': [1, 2, 3], 'easing': 'step', 'easingArgs': [2]}", NULL, NULL},
    {"bad-easing-args", "--e", IN_LAST_KEY,
     "{'vector': [1, 2, 3], 'easing': 'step', 'easingArgs': ^4}",
     "{'vector': [1, 2, 3], 'easing': 'easeInBack', 'easingArgs': [1]}",
     "{'vector': [1, 2, 3], 'easing': 'step', 'easingArgs': [4]}", NULL},
    {"bad-easing-args", "--e", IN_LAST_KEY, "{'vector': [1, 2, 3], 'easingArgs': [^'big']}",
     "{'vector': [1, 2, 3], 'easingArgs': []}", NULL, NULL},
    {"geckolib-versions", "--w", IN_LAST_KEY, "{'post': [1, 2, 3], ^" SMOOTH "}",
     "{'post': [1, 2, 3], 'lerp_mode': 'linear'}", "{'vector': [1, 2, 3], 'easing': 'catmullrom'}",
     NULL},
    {"geckolib-versions", "--w", IN_LAST_KEY, "{'vector': [1, 2, 3], ^" SMOOTH "}",
     "{'vector': [1, 2, 3], 'easing': 'catmullrom', " SMOOTH "}", "{'vector': [1, 2, 3]}", NULL},
    {"geckolib-versions", "--w", IN_LAST_KEY,
     "{'post': {'vector': [1, 2, 3], ^'easing': 'easeInQuad'}}", "{'post': {'vector': [1, 2, 3]}}",
     NULL, NULL},
    {"post-without-pre", "-w-", IN_CHANNEL, "{'0': [0, 0, 0], ^'1': {'post': [1, 2, 3]}}",
     "{'0': {'post': [9, 0, 0], " SMOOTH "}, '1': {'post': [1, 2, 3]}}",
     "{'0': [0, 0, 0], '1': {'pre': [1, 2, 3], 'post': [1, 2, 3]}}", NULL},
    {"molang-near-smooth", "-e-", IN_CHANNEL,
     "{'0': {'post': [0, 0, 0], " SMOOTH "}, '1': [0, 0, 0], ^'2': ['v.a', 0, 0]}",
     "{'0': {'post': [0, 0, 0], " SMOOTH "}, '1': [0, 0, 0], '2': [0, 0, 0], '3': ['v.a', 0, 0]}",
     NULL, NULL},
    {"molang-near-smooth", "-e-", IN_CHANNEL,
     "{^'0': ['v.a', 0, 0], '1': {'post': [0, 0, 0], " SMOOTH "}, '2': [0, 0, 0]}",
     "{'0': ['v.a', 0, 0], '1': [0, 0, 0], '2': {'post': [0, 0, 0], " SMOOTH "}, '3': [0, 0, 0]}",
     NULL, NULL},

    {"molang-ignored", "e--", IN_CHANNEL, "[0, ^'q.anim_time', 0]", "[0, '12.5', 0]", NULL, NULL},
    {"molang-syntax", "-ee", IN_CHANNEL, "[0, '1 + ^* 2', 0]", "[0, '1 + -2', 0]", NULL, NULL},
    {"molang-syntax", "-ee", IN_CHANNEL, "[0, '\\u0031 +\\t^) 2', 0]",
     "[0, 'ysm.head_yaw + ctrl.run', 0]", NULL, NULL},
    {"molang-syntax", "-e-", IN_CLIP, "'anim_time_update': 'q.anim_time ^$ 2'",
     "'anim_time_update': 'q.anim_time + 2'", NULL, NULL},
    {"molang-syntax", "-e-", IN_CLIP, "'timeline': {'0': ['v.a = 1;', 'v.a = ^;']}",
     "'timeline': {'0': ['/say a; b (', '@s mob:grow', 'v.a = 1;']}", NULL, NULL},
    {"unknown-function", "-ee", IN_CHANNEL, "[0, '2 * ^math.sine(1)', 0]",
     "[0, '2 * Math.Sin(1)', 0]", NULL, NULL},
    {"unknown-function", "-e-", IN_CHANNEL, "[0, '^math.to_deg(1)', 0]", "[0, 'math.sign(1)', 0]",
     NULL, NULL},
    {"unknown-function", "--e", IN_CHANNEL, "[0, '^math.sign(1)', 0]", "[0, 'math.to_deg(1)', 0]",
     NULL, NULL},
    {"mistyped-namespace", "-ww", IN_CHANNEL, "[0, '2 * ^qeury.anim_time', 0]",
     "[0, '2 * ysm.head_yaw + Query.anim_time', 0]", NULL, "'query'"},
    {"mistyped-namespace", "-ww", IN_CHANNEL, "[0, '^maths.sin(1)', 0]", "[0, 'ctrl.math', 0]",
     NULL, "'math'"},
    {"effect-time", "-ww", IN_CLIP,
     "'animation_length': 1, 'sound_effects': {^'1.5': {'effect': 'a'}}",
     "'animation_length': 1, 'sound_effects': {'1.0': {'effect': 'a'}}", NULL,
     "past the clip's end"},
    {"effect-time", "-ww", IN_CLIP, "'sound_effects': {^'0,5': {'effect': 'a'}}",
     "'sound_effects': {'0.5': {'effect': 'a'}}", NULL, "not a time"},
    {"duplicate-member", "eww", IN_CHANNEL, "{^'1': [1, 2, 3], '1': [4, 5, 6]}",
     "{'1': [1, 2, 3], '2': [4, 5, 6]}", NULL, NULL},
    {"no-return", "-w-", IN_CHANNEL, "[0, ^'t.a = 2; t.a * 3;', 0]",
     "[0, 't.a = 2; return t.a;', 0]", "[0, 't.a = 2; return t.a * 3;', 0]", NULL},
    {"no-return", "-w-", IN_CLIP, "'blend_weight': ^'v.a = 2;'", "'timeline': {'0': 'v.a = 2;'}",
     NULL, NULL},
};

static const char *file_around(Within within, const char *part)
{
    if (within >= IN_LAST_KEY)
        part = formatted("{'0': [0, 0, 0], '1': %s}", part);
    if (within >= IN_CHANNEL)
        part = formatted("'rotation': %s", part);
    if (within >= IN_BONE)
        part = formatted("'head': {%s}", part);
    if (within >= IN_BONES)
        part = formatted("'bones': {%s}", part);
    if (within >= IN_CLIP)
        part = formatted("'animation.a': {%s}", part);
    return within >= IN_CLIPS ? formatted("\n%s", file_of_clips(part)) : quoted(part);
}

static void expect_trip(const Row *row, TargetId target)
{
    const char *marked = file_around(row->within, row->trips);
    const char *mark = strchr(marked, '^');
    const Findings *findings = findings_in(target, replaced(marked, "^", ""));
    if (!expect_that(findings->list.count == 1 && count_of_rule(findings, row->rule) == 1,
                     "%s in %s gives:\n%s", row->rule, target_get(target)->name,
                     findings_text(findings)))
        return;
    const Finding *finding = findings->list.items;
    const char *line_end = memrchr(marked, '\n', (size_t)(mark - marked));
    expect_equal(finding->line, line_end ? 2 : 1);
    expect_equal(finding->column, line_end ? mark - line_end : mark - marked + 1);
    expect_equal(finding->severity,
                 row->severities[target] == 'e' ? SEVERITY_ERROR : SEVERITY_WARNING);
    expect_equal(finding->fixable, row->fixed != NULL);
    if (row->says)
        expect_contains(finding->message, row->says);
}

static void expect_clean(TargetId target, const char *text)
{
    expect_text(findings_text(findings_in(target, text)), "");
}

static void expect_near_miss(const Row *row, TargetId target)
{
    expect_clean(target, file_around(row->within, row->near_miss));
}

static void expect_fix(const Row *row, TargetId target)
{
    const char *text = replaced(file_around(row->within, row->trips), "^", "");
    const char *fixed = fixed_text(target, text, NULL);
    expect_text(fixed, row->fixed ? file_around(row->within, row->fixed) : text);
    expect_text(fixed_text(target, text, row->rule), fixed);
    expect_text(fixed_text(target, fixed, NULL), fixed);
    if (row->fixed)
        expect_clean(target, fixed);
}

static void try_rows(void (*attempt_row)(const Row *row, TargetId target))
{
    EACH_ROW (i, ROWS)
        for (TargetId target = 0; target < TARGET_COUNT; target++)
            if (ROWS[i].severities[target] != '-')
                attempt_row(&ROWS[i], target);
}

TEST(each_rule_trips_at_its_place)
{
    try_rows(expect_trip);
}

TEST(near_misses_give_no_finding)
{
    try_rows(expect_near_miss);
}

TEST(fixes_are_exact_and_stable)
{
    try_rows(expect_fix);
}

static char letter_of(const Rule *rule, const Target *target)
{
    if (!rule_applies(rule, target))
        return '-';
    return rule_severity(rule, target) == SEVERITY_ERROR ? 'e' : 'w';
}

TEST(every_rule_has_a_row_for_each_target_and_for_its_fix)
{
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        for (TargetId target = 0; target < TARGET_COUNT; target++) {
            /* Those about packs have their own tests. */
            bool tried = letter_of(rule, target_get(target)) == '-' || rule->scope == SCOPE_PACK;
            bool fixed = tried || !rule->fix;
            for (const Row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
                const bool own = text_equal(row->rule, rule->name);
                tried = tried ||
                        (own && row->severities[target] == letter_of(rule, target_get(target)));
                fixed = fixed || (own && row->fixed);
            }
            expect_that(tried && fixed, "%s lacks a row for %s", rule->name,
                        target_get(target)->name);
        }
    }
}

TEST(every_rule_is_in_the_manual_with_its_severities)
{
    const char *manual =
        get_file(formatted("%s/doc/checking.md", path_from_environment("KEYBONE_SOURCE")));
    size_t rules = 0;
    require(manual, "there is no doc/checking.md");
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        const char *line = formatted("| `%s` |", rule->name);
        for (TargetId target = 0; target < TARGET_COUNT; target++) {
            const char letter = letter_of(rule, target_get(target));
            line = letter == '-' ? formatted("%s  |", line)
                                 : formatted("%s %c |", line, to_upper(letter));
        }
        expect_that(strstr(manual, line) != NULL, "the manual lacks %s", line);
        rules += rule->effect ? 1 : 0;
    }
    expect_equal(occurrences(manual, "\n| `"), rules);
}

TEST(what_one_target_drops_is_no_fault_in_another)
{
    expect_clean(TARGET_BEDROCK, file_around(IN_CHANNEL, "{'1': 2, '0': 'v.a'} // late\n"));
    expect_clean(TARGET_MOVES, quoted("{'animations': {'Big Wave': {'bones': {}}}}"));
    expect_clean(TARGET_MOVES, file_around(IN_CHANNEL, "{'1': {'post': [1, 2, 3]}, '0': {}}"));
    expect_clean(TARGET_GECKOLIB, file_around(IN_CHANNEL, "{'vector': ['v.a', 2, 3]}"));
}

TEST(two_fixes_never_make_one_name_twice)
{
    static const struct {
        Within within;
        const char *before, *after;
    } rows[] = {
        {IN_BONES, "'rightArm': {'scale': [2, 2, 2]}, 'right-arm': {}",
         "'right_arm': {'scale': [2, 2, 2]}, 'right-arm': {}"},
        {IN_CHANNEL, "{'0,5': [1, 2, 3], '0,50': [4, 5, 6]}",
         "{'0.5': [1, 2, 3], '0,50': [4, 5, 6]}"},
    };
    EACH_ROW (i, rows)
        for (TargetId target = 0; target < TARGET_COUNT; target++)
            expect_text(fixed_text(target, file_around(rows[i].within, rows[i].before), NULL),
                        file_around(rows[i].within, rows[i].after));
}

TEST(a_fix_may_uncover_another)
{
    expect_text(
        fixed_text(TARGET_GECKOLIB, file_around(IN_CHANNEL, "{'1': 2, '0,5': [.5],}"), NULL),
        file_around(IN_CHANNEL, "{'0.5': [0.5, 0.5, 0.5], '1': [2, 2, 2]}"));
}

TEST(a_finding_keeps_its_place_after_an_edit_to_an_earlier_clip)
{
    Session *session =
        session_on_text(TARGET_BEDROCK, file_of_clips("'animation.a': {}, 'Bad Name': {}"));
    const char *text = perform(session, "loop on");
    Findings findings = {0};
    check_document(session->document, NULL, (CheckOptions){0}, &findings);
    const size_t offset = findings.list.count == 1 ? findings.list.items[0].offset : 0;
    findings_free(&findings);
    expect_equal(offset, (size_t)(strstr(text, "\"Bad Name") - text));
}
