#include "merging.h"
#include "support/script.h"

/* In place of a result: the merge has one conflict, whose description holds this. */
#define CONFLICT(words) "conflict: " words

typedef struct {
    const char *base, *ours, *theirs, *result;
} Case;

static void expect_conflict(MergeResult result, const char *words)
{
    expect_equal(result.conflicts, 1);
    expect_contains(result.reasons, words);
}

/* Whether there is a conflict must not depend on which side is which. */
static void expect_case(const Case *row, const char *(*wrap)(const char *))
{
    const MergeResult result = merged(wrap(row->base), wrap(row->ours), wrap(row->theirs));
    const MergeResult swapped = merged(wrap(row->base), wrap(row->theirs), wrap(row->ours));
    if (text_starts_with(row->result, CONFLICT("")))
        expect_conflict(result, row->result + strlen(CONFLICT("")));
    else
        expect_text(result.text, wrap(row->result));
    expect_equal(swapped.conflicts, result.conflicts);
}

TEST(keys_merge_by_time_side_and_axis)
{
    static const Case cases[] = {
        {"{'0': 1, '2': 2}", "{'0': 1, '1.5': 3, '2': 2}", "{'0': 1, '0.5': 4, '2': 2, '3': 5}",
         "{'0': 1, '0.5': 4, '1.5': 3, '2': 2, '3': 5}"},
        {"{'0.5': [0, 0, 0]}", "{'0.5': [1, 0, 0]}", "{'0.50': [0.0, 2, 0]}", "{'0.5': [1, 2, 0]}"},
        {"{'0': 1}", "{'0': 1, '1.0': 2}", "{'0': 1, '1': 2.0}", "{'0': 1, '1.0': 2}"},
        {"{'0': 1, '1': 2, '2': 3}", "{'1': 2, '2': 3}", "{'0': 1, '1': 2}", "{'1': 2}"},
        {"{'2': 1, '1': 2}", "{'1': 2, '2': 1}", "{'2': 1, '1': 2, '1.5': 3}",
         "{'1': 2, '1.5': 3, '2': 1}"},
        {"{'2': 1, '1': 2}", "{'2': 5, '1': 2}", "{'1': 2, '2': 1}", "{'1': 2, '2': 5}"},
        {"{'1': 0}", "{'1': [1, 0, 0]}", "{'1': [0, 0, 'q.x']}", "{'1': [1, 0, 'q.x']}"},
        {"{'1': [0, 0, 0]}", "{'1': {'pre': [1, 0, 0], 'post': [0, 0, 0]}}",
         "{'1': {'pre': [0, 0, 0], 'post': [2, 0, 0]}}",
         "{'1': {'pre': [1, 0, 0], 'post': [2, 0, 0]}}"},
        {"{'1': [0, 0, 0]}", "{'1': [0, 7, 0]}",
         "{'1': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}}",
         "{'1': {'post': [0, 7, 0], 'lerp_mode': 'catmullrom'}}"},
        {"{'1': {'post': [0, 0, 0], 'lerp_mode': 'catmullrom'}}", "{'1': [0, 0, 0]}",
         "{'1': {'post': [0, 7, 0], 'lerp_mode': 'catmullrom'}}", "{'1': [0, 7, 0]}"},
        {"{'1': [0, 0, 0]}", "{'1': {'vector': [0, 0, 0], 'easing': 'easeInQuad'}}",
         "{'1': [3, 0, 0]}", "{'1': {'vector': [3, 0, 0], 'easing': 'easeInQuad'}}"},
        {"[0, 0, 0]", "[1, 0, 0]", "[0, 0, 3]", "[1, 0, 3]"},
        {"[1, 0, 0]", "{'0.0': [1, 0, 0], '1.0': [5, 0, 0]}", "[1, 0, 3]",
         "{'0.0': [1, 0, 3], '1.0': [5, 0, 0]}"},
        {"1", "{'0': 1, '1': 5}", "{'0.0': 1, '0.5': 7}", "{'0': 1, '0.5': 7, '1': 5}"},
        {"[1, 0, 0]", "{'0': [1, 0, 0], '1': [5, 0, 0], '2': [1, 0, 0]}", "[2, 0, 0]",
         CONFLICT("changed a constant")},
        {"{'1': [0, 0, 0]}", "{'1': [1, 0, 0]}", "{'1': [2, 0, 0]}",
         CONFLICT("a, head rotation at 1: both sides changed")},
        {"{'0': 1}", "{'0': 1, '1': [1, 0, 0]}", "{'0': 1, '1': [0, 2, 0]}",
         CONFLICT("at 1: both sides added")},
        {"{'0': 1, '1': 2}", "{'0': 1}", "{'0': 1, '1': 3}", CONFLICT("at 1: one side deleted")},
    };
    EACH_ROW (i, cases)
        expect_case(&cases[i], file_of_rotation);
}

TEST(clips_bones_effects_and_foreign_members_merge)
{
#define BONES(bones) "{'bones': {" bones "}}"
#define WALK(first) BONES("'b': {'scale': {'0': " first ", '1': 2, '2': 3}}")
    static const Case cases[] = {
        {"'a': {}", "'a': {'loop': true}", "'a': {'x': {'y': 1}}",
         "'a': {'loop': true, 'x': {'y': 1}}"},
        {"'a': {'x': {'y': 1, 'z': 1}}", "'a': {'x': {'y': 2, 'z': 1}}", "'a': {'x': {'y': 1}}",
         "'a': {'x': {'y': 2}}"},
        {"'a': {}", "'a': {'timeline': {'1': 'x'}}", "'a': {'timeline': {'0.5': 'y'}}",
         "'a': {'timeline': {'0.5': 'y', '1': 'x'}}"},
        {"'a': {'sound_effects': {'1': {'effect': 'x'}}}",
         "'a': {'sound_effects': {'1': {'effect': 'y'}}}",
         "'a': {'sound_effects': {'1.0': {'effect': 'x', 'locator': 'l'}}}",
         "'a': {'sound_effects': {'1': {'effect': 'y', 'locator': 'l'}}}"},
        {"'a': {}", "'a': " BONES("'b': {'scale': 1}"), "'a': " BONES("'b': {'position': 2}"),
         "'a': " BONES("'b': {'scale': 1, 'position': 2}")},
        /* Deleting a bone's last key deletes the bone, but is still only an edit to that key. */
        {"'a': " BONES("'b': {'scale': {'0': 1}}"), "'a': {}",
         "'a': " BONES("'b': {'scale': {'0': 1, '1': 2}}"),
         "'a': " BONES("'b': {'scale': {'1': 2}}")},
        {"'a': " BONES("'b': {'scale': {'0': 1, '1': 2}}"),
         "'a': " BONES("'b': {'scale': {'1': 2}}"), "'a': " BONES("'b': {'scale': {'0': 1}}"),
         "'a': {}"},
        {"'a': " WALK("1"), "'a': " BONES(""), "'a': " WALK("5"),
         CONFLICT("a, b: one side deleted")},
        {"'a': " WALK("1"), "'z': " WALK("1"), "'a': " WALK("5"), "'z': " WALK("5")},
        {"'a': " WALK("1"), "'a': " WALK("[1, 5, 1]"), "'z': " WALK("[7, 1, 1]"),
         "'z': " WALK("[7, 5, 1]")},
        {"'a': " WALK("1"), "'y': " WALK("1"), "'z': " WALK("1"), CONFLICT("both sides renamed")},
        {"'a': " WALK("1"), "'y': " WALK("1") ", 'z': " WALK("1"), "'a': " WALK("5"),
         CONFLICT("a: one side deleted")},
        {"'a': " WALK("1"), "'z': " WALK("1"), "'a': " WALK("1") ", 'z': {}",
         CONFLICT("z: both sides added")},
        {"'a': " WALK("1"), "'a': " BONES("'c': {'scale': {'0': 1, '1': 2, '2': 3}}"),
         "'a': " WALK("5"), "'a': " BONES("'c': {'scale': {'0': 5, '1': 2, '2': 3}}")},
        {"'a': 1, 'a': 2", "'a': 2", "'a': 1, 'a': 3", "'a': 3"},
        {"'a': {'x': [1]}", "'a': {'x': [1, 2]}", "'a': {'x': [0, 1]}",
         CONFLICT("a, x: both sides changed")},
    };
    EACH_ROW (i, cases)
        expect_case(&cases[i], file_of_clips);
}

static const char *tall(const char *keys)
{
    return quoted(
        formatted("{\n 'animations': {'a': {'bones': {'b': {'scale': {\n%s\n }}}}}\n}\n", keys));
}

TEST(comments_merge_apart_from_their_keys)
{
    static const Case cases[] = {
        {"  '0': 1,\n  '1': 2", "  '0': 5,\n  '1': 2",
         "  // up\n  '0': 1, // low\n  '1': 2 // high",
         "  // up\n  '0': 5, // low\n  '1': 2 // high"},
        {"  '0': 1 // low", "  '0': 1, // low\n  '2': 3",
         "  '0': 1, // low\n  // new\n  '1': 2 // mid",
         "  '0': 1, // low\n  // new\n  '1': 2, // mid\n  '2': 3"},
        {"  '0': 1,\n  '1': 2,\n  '2': 3", "  '0': 1,\n  '2': 3",
         "  '0': 1,\n  // fall\n  '1': 2,\n  '2': 3", "  '0': 1,\n  // fall\n  '2': 3"},
        {"  '0': 1,", "  '0': 2,", "  '0': 1,\n  '1': 3\n  // end",
         "  '0': 2,\n  '1': 3,\n  // end"},
        {"  '0': 1 // a", "  '0': 1 // b", "  '0': 1 // c", CONFLICT("its comment")},
        {"  '0': 1,\n  '1': 2", "  '0': 1", "  '0': 1,\n  '1': 2 // keep",
         CONFLICT("one side deleted")},
    };
    EACH_ROW (i, cases)
        expect_case(&cases[i], tall);
}

TEST(markers_hold_only_the_lines_in_dispute_and_the_commas_that_depend_on_them)
{
    const char *base = tall("  '0': 1,\n  '1': 2,\n  '2': 3,\n  '3': 4,\n  '4': 5");
    expect_text(
        merged(base, tall("  '0': 6,\n  '2': 3,\n  '3': 4,\n  '4': 7"),
               tall("  '0': 1,\n  '1': 8,\n  '2': 9,\n  '3': 4"))
            .text,
        tall("  '0': 6,\n"
             "<<<<<<< ours (a, b scale at 1: one side deleted it and the other changed it)\n"
             "=======\n  '1': 8,\n>>>>>>> theirs\n"
             "  '2': 9,\n"
             "<<<<<<< ours (a, b scale at 4: one side deleted it and the other changed it)\n"
             "  '3': 4,\n  '4': 7\n=======\n  '3': 4\n>>>>>>> theirs"));
}

TEST(their_changes_take_our_layout_line_ends_and_byte_order_mark)
{
    const char *ours =
        formatted("\xEF\xBB\xBF%s", replaced(tall("  '0': [2, 0, 0]"), "\n", "\r\n"));
    const char *theirs =
        quoted("{'animations':{'a':{'bones':{'b':{'scale':{'0':[1,0,3],/*c*/'1':[4,5,6]}}}}}}");
    expect_text(merged(tall("  '0': [1, 0, 0]"), ours, theirs).text,
                replaced(ours, "[2, 0, 0]", quoted("[2, 0, 3],\r\n  /*c*/\r\n  '1': [4, 5, 6]")));
}

TEST(a_file_that_both_sides_added_has_an_empty_base)
{
    expect_text(merged("", file_of_clips("'a': {}"), file_of_clips("'b': {}")).text,
                file_of_clips("'a': {}, 'b': {}"));
    expect_conflict(merged("", file_of_clips("'a': {'x': 1}"), file_of_clips("'a': {'y': 1}")),
                    "a: both sides added it");
}

TEST(other_files_merge_by_members_or_by_lines_and_lose_neither_side)
{
    static const Case cases[] = {
        {"{'a': 1}", "{'a': 1, 'b': 2}", "{'a': 1, 'c': 3}", "{'a': 1, 'b': 2, 'c': 3}"},
        {"[\n1,\n2,\n3\n]", "[\n7,\n2,\n3\n]", "[\n1,\n2,\n9\n]", "[\n7,\n2,\n9\n]"},
        {"a\nb\nc\n", "A\nb\nc\n", "a\nb\nc\nd", "A\nb\nc\nd"},
        {"a\nb\nc\n", "a\nx\nc\n", "a\ny\nc\n",
         "a\n<<<<<<< ours (both sides changed these lines)\nx\n=======\ny\n>>>>>>> theirs\nc\n"},
        {"{'animations': {}}", "{'animations': {'a': {}}}", "{'b': 1}",
         CONFLICT("different kinds")},
    };
    EACH_ROW (i, cases)
        expect_case(&cases[i], quoted);
}

static const char *walk(void)
{
    return file_of_clips(
        "'a': {'animation_length': 2, 'bones': {"
        "'left_arm': {'rotation': {'0.0': [0, 5, 0], '0.33': [10, 6, 0], '1.0': [40, 7, 0], '1.4': "
        "[9, 9, 9], '2.0': [0, 8, 0]}}, "
        "'right_arm': {'rotation': {'0.0': [1, 2, 3], '0.72': [4, 5, 6], '2.0': [7, 8, 9]}}, "
        "'body': {'position': [1, 2, 3]}}}");
}

TEST(keys_that_were_made_for_another_timing_or_side_are_never_mixed_in)
{
    static const char *const wholes[][2] = {
        {"stretch 2", "retimed"}, {"stretch 0.8333", "retimed"},
        {"move 0.25", "retimed"}, {"reverse", "retimed"},
        {"snap 10", "retimed"},   {"stretch 2; offset 1 1 1", "retimed"},
        {"flip", "mirrored"}};
    static const char *const edits[] = {
        "select left_arm rotation 1; set _ _ 3", "select left_arm rotation 0; set _ _ 3",
        "select left_arm rotation 1; delete",    "select right_arm rotation 0.5; key 1 1 1",
        "select head rotation 0.5; key 1 1 1",   "select head rotation 0.5; add-effect sound step"};
    EACH_ROW (i, wholes) {
        const char *ours = edited(TARGET_BEDROCK, walk(), wholes[i][0]);
        for (size_t j = 0; j < COUNT_OF(edits); j++) {
            const char *theirs = edited(TARGET_BEDROCK, walk(), edits[j]);
            const MergeResult result = merged(walk(), ours, theirs);
            expect_conflict(result, formatted("a: one side %s", wholes[i][1]));
            expect(same_json(result.ours, ours) && same_json(result.theirs, theirs));
            expect_equal(merged(walk(), theirs, ours).conflicts, 1);
        }
        expect_text(merged(walk(), ours, edited(TARGET_BEDROCK, walk(), "loop on")).text,
                    edited(TARGET_BEDROCK, ours, "loop on"));
    }
}

TEST(a_stretched_clip_of_molang_conflicts_with_a_new_key_but_a_new_length_does_not)
{
    const char *base = file_of_clips("'a': {'animation_length': 2, 'bones': {'b': {'rotation': "
                                     "['math.sin(q.anim_time * 180)', 0, 0]}}}");
    const char *theirs = edited(TARGET_BEDROCK, base, "select c rotation 1; key 1 2 3");
    expect_conflict(merged(base, edited(TARGET_BEDROCK, base, "stretch 2"), theirs), "retimed");
    expect_equal(merged(base, edited(TARGET_BEDROCK, base, "length 4"), theirs).conflicts, 0);
}

TEST(an_edit_to_one_of_two_equal_legs_is_no_mirror)
{
    const char *base =
        file_of_bones("'leg0': {'scale': {'0': [1, 1, 1]}}, 'leg1': {'scale': {'0': [1, 1, 1]}}");
    const char *ours = edited(TARGET_BEDROCK, base, "select leg0 scale 1; key 2 2 2");
    const char *edit = "select leg1 scale 1; key 3 3 3";
    expect_text(merged(base, ours, edited(TARGET_BEDROCK, base, edit)).text,
                edited(TARGET_BEDROCK, ours, edit));
}

TEST(a_smooth_key_that_is_no_longer_first_gets_its_pre)
{
    const char *ours = file_of_rotation("{'1': {'post': [1, 2, 3], 'lerp_mode': 'catmullrom'}}");
    const char *theirs = file_of_rotation("{'0': [7, 8, 9], '1': [1, 2, 3]}");
    expect_text(
        merged_for(target_reference(), file_of_rotation("{'1': [1, 2, 3]}"), ours, theirs).text,
        file_of_rotation("{'0': [7, 8, 9], '1': {'pre': [1, 2, 3], 'post': [1, 2, 3], 'lerp_mode': "
                         "'catmullrom'}}"));
}

TEST(an_edit_that_spans_keys_conflicts_only_with_edits_inside_it)
{
#define ARM "select left_arm rotation "
    /* What both start from, the two edits, and the conflict if there is one. */
    static const char *const cases[][4] = {
        {"", "stretch 2", "select body position; set 5 _ _", NULL},
        {"", ARM "1; move 0.1", ARM "0.33; set 3 _ _", NULL},
        {"", ARM "1; move 0.1", "select right_arm rotation 1.05; key 1 1 1", NULL},
        {"", ARM "1; move 0.1", ARM "1; delete", "moved keys"},
        {"", ARM "1; move 0.1", ARM "1; move -0.1", "moved keys"},
        {"", ARM "1; move 0.1", ARM "1.05; key 1 1 1", "moved keys"},
        {"", "select * * 0.2..1.5; move 0.1", "select head scale 0.5; key 2 2 2", "retimed"},
        {"", ARM "1; ease easeInQuad", ARM "0.33; set 3 _ _", "baked an easing"},
        {"", ARM "1; ease easeInQuad", ARM "1.4; set 3 _ _", NULL},
        {"", ARM "1; ease easeInQuad", ARM "1.4; ease easeOutCubic", NULL},
        {ARM "1; ease easeInQuad", ARM "1; ease easeOutBack", ARM "1; set 50 _ _",
         "baked an easing"},
        {ARM "1; ease easeInQuad", ARM "0.33; set _ 30 _", ARM "1; set 50 _ _", "baked an easing"},
        {"", ARM "1; lerp step", ARM "1; set 3 _ _", "made a step"},
        {ARM "1; lerp step", ARM "1; set _ 3 _", ARM "1; set 3 _ _", NULL},
    };
    EACH_ROW (i, cases) {
        const char *base = edited(TARGET_BEDROCK, walk(), cases[i][0]);
        const char *ours = edited(TARGET_BEDROCK, base, cases[i][1]);
        const char *theirs = edited(TARGET_BEDROCK, base, cases[i][2]);
        const MergeResult result = merged(base, ours, theirs);
        if (cases[i][3]) {
            expect_conflict(result, cases[i][3]);
            expect(same_json(result.ours, ours) && same_json(result.theirs, theirs));
        } else {
            expect_text(result.text, edited(TARGET_BEDROCK, ours, cases[i][2]));
        }
    }
}

TEST(a_bone_that_was_renamed_and_retimed_conflicts_with_an_edit_on_the_old_timing)
{
#define RENAME "; rename-bone left_arm wing"
    static const char *const retimings[] = {
        "stretch 2" RENAME, "stretch 2; rename-bone right_arm fin" RENAME,
        ARM "; stretch 0.5" RENAME, ARM "0.3..1.5; move 0.1" RENAME, ARM "1; move 0.1" RENAME};
    static const char *const edits[] = {ARM "1; set _ _ 3", ARM "0; set _ _ 3", ARM "1; delete",
                                        ARM "1.05; key 1 1 1"};
    EACH_ROW (i, retimings) {
        const char *ours = edited(TARGET_BEDROCK, walk(), retimings[i]);
        for (size_t j = 0; j < COUNT_OF(edits); j++) {
            const char *theirs = edited(TARGET_BEDROCK, walk(), edits[j]);
            const MergeResult result = merged(walk(), ours, theirs);
            expect_conflict(result, "retimed");
            expect(same_json(result.ours, ours) && same_json(result.theirs, theirs));
            expect_conflict(merged(walk(), theirs, ours), "retimed");
        }
    }
}

TEST(a_rename_hides_no_retiming_of_the_clip_and_blocks_no_other_bone)
{
    const char *both =
        edited(TARGET_BEDROCK, walk(), "stretch 2; rename-bone right_arm fin" RENAME);
    const char *sound = edited(TARGET_BEDROCK, walk(), "goto 0.5; add-effect sound step");
    expect_conflict(merged(walk(), both, sound), "retimed the clip");
    const char *one = edited(TARGET_BEDROCK, walk(), ARM "; stretch 0.5" RENAME);
    const char *edit = "select right_arm rotation 0.72; set 1 _ _";
    expect_text(merged(walk(), one, edited(TARGET_BEDROCK, walk(), edit)).text,
                edited(TARGET_BEDROCK, one, edit));
}

static const char *project(const char *members)
{
    const char *text =
        formatted("{'meta':{'format_version':'5.0','model_format':'free'},%s}", members);
    /* #N stands for a uuid. */
    return quoted(strchr(text, '#') ? replaced(text, "#", "00000000-0000-0000-0000-00000000000")
                                    : text);
}

TEST(projects_merge_by_uuid_outside_their_clips_and_by_time_within)
{
#define CLIP(name, keys)                                                                           \
    "'animations':[{'uuid':'#9','name':'" name                                                     \
    "','animators':{'#1':{'name':'b','keyframes':[" keys "]}}}]"
#define KEY(uuid, time, point)                                                                     \
    "{'channel':'scale','data_points':[" point "],'uuid':'" uuid "','time':" time "}"
#define GROUPS(first, second, rest)                                                                \
    "'outliner':[{'uuid':'#1','children':[" first "]},{'uuid':'#2','children':[" second "]}" rest  \
    "]"
#define PAINTED(texture, textures)                                                                 \
    "'elements':[{'uuid':'#3','faces':{'up':{'texture':" texture                                   \
    "}}}],'textures':[{'uuid':'#4'}" textures "]"
    static const Case cases[] = {
        {"'elements':[{'uuid':'#1','from':[0,0,0]}]",
         "'elements':[{'uuid':'#1','from':[1,0,0]},{'uuid':'#2'}]",
         "'elements':[{'uuid':'#3'},{'uuid':'#1','from':[0,0,0],'color':2}]",
         "'elements':[{'uuid':'#3'},{'uuid':'#1','from':[1,0,0],'color':2},{'uuid':'#2'}]"},
        {GROUPS("", "", ""), GROUPS("'#3'", "", ""), GROUPS("'#4'", "", ""),
         GROUPS("'#3','#4'", "", "")},
        {GROUPS("", "", ",'#3'"), GROUPS("'#3'", "", ""), GROUPS("", "'#3'", ""),
         CONFLICT("same part")},
        {PAINTED("0", ""), PAINTED("0", ",{'uuid':'#5'}"), PAINTED("0", ",{'uuid':'#6'}"),
         PAINTED("0", ",{'uuid':'#5'},{'uuid':'#6'}")},
        {PAINTED("0", ""), PAINTED("0", ",{'uuid':'#5'}"), PAINTED("1", ",{'uuid':'#6'}"),
         CONFLICT("renumbered")},
        {"'selected':0", "'selected':1", "'selected':2", "'selected':1"},
        {CLIP("a", KEY("#2", "1", "{'x':1,'y':1}")), CLIP("z", KEY("#2", "1", "{'x':2,'y':1}")),
         CLIP("a", KEY("#3", "1.0", "{'x':'1','y':'3'}")),
         CLIP("z", KEY("#3", "1.0", "{'x':2,'y':'3'}"))},
        {CLIP("a", ""), CLIP("a", KEY("#2", "1", "{'x':1}")),
         CLIP("a", KEY("#3", "1", "{'x':'1'}")), CLIP("a", KEY("#2", "1", "{'x':1}"))},
        {CLIP("a", KEY("#2", "1", "{'x':1,'y':1}")), CLIP("a", KEY("#2", "1", "{'x':1,'y':2}")),
         CLIP("a", KEY("#2", "1", "{'x':5,'y':1},{'x':1,'y':1}")),
         CLIP("a", KEY("#2", "1", "{'x':5,'y':2},{'x':1,'y':2}"))},
        {CLIP("a", ""), CLIP("a", KEY("#2", "1", "{'x':1}")), CLIP("a", KEY("#3", "1", "{'x':2}")),
         CONFLICT("a, b scale at 1: both sides added")},
    };
    EACH_ROW (i, cases)
        expect_case(&cases[i], project);

    const char *old = replaced(project(CLIP("a", "")), "5.0", "4.10");
    expect_conflict(merged(old, project(CLIP("a", "")), replaced(old, "\"a\"", "\"z\"")),
                    "other signs");
}

TEST(a_conflict_in_a_long_line_gets_lines_of_its_own)
{
    const char *base = project(
        formatted("'x':'%0300d'," CLIP("a", KEY("#2", "1", "{'x':1}")) ",'y':'%0300d'", 0, 0));
    const char *marked = merged(base, replaced(base, "{\"x\":1}", "{\"x\":2}"),
                                replaced(base, "{\"x\":1}", "{\"x\":3}"))
                             .text;
    expect_contains(marked, quoted("'keyframes':[\n<<<<<<< ours (a, b scale at 1: both sides "
                                   "changed it)\n{'channel':'scale','data_points':[{'x':2}]"));
    expect_contains(marked, quoted("'time':1}\n>>>>>>> theirs\n]}}}],'y'"));
}
