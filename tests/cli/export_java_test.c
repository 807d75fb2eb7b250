/* The text and the files of `export --to java` and `--to neoforge`. `make check-java` plays them.
 */
#include "keybone/base/file.h"
#include "support/program.h"

static void put_clips(const char *path, const char *clips)
{
    put_file(path, quoted(formatted("{'format_version': '1.8.0', 'animations': {%s}}", clips)));
}

static Run export_clip(const char *members, const char *flags)
{
    put_clips("newt.json", formatted("'animation.newt.nod': {%s}", members));
    return keybone(formatted("export newt.json --to java %s", flags));
}

/* The keys of an export as "TIME: X, Y, Z", with "~" after one that a spline arrives at. */
static const char *keys_of(Run run)
{
    require(run.status == 0, "%s", run.err);
    Buffer keys = {0};
    for (const char *at = run.out; (at = strstr(at, "new Keyframe(")); at++) {
        const char *time = strchr(at, '(') + 1;
        const char *value = strchr(time, '(') + 1;
        const bool is_smooth = text_starts_with(strstr(value, "tions."), "tions.CATMULLROM");
        buffer_add_listed(&keys, "; ",
                          formatted("%.*s: %.*s%s", (int)strcspn(time, ","), time,
                                    (int)strcspn(value, ")"), value, is_smooth ? "~" : ""));
    }
    return replaced(kept(&keys), "F", "");
}

static const char NOD[] = "'loop': true, 'animation_length': 1, 'bones': {'head': {'rotation': "
                          "{'0.0': [0, 0, 0], '0.25': [10.5, -20, 3]}, 'position': [1, 2, 3], "
                          "'scale': 2}}";

TEST(a_class_has_imports_and_a_chain_for_each_clip)
{
    const char *wanted =
        "import net.minecraft.client.animation.AnimationChannel;\n"
        "import net.minecraft.client.animation.AnimationDefinition;\n"
        "import net.minecraft.client.animation.Keyframe;\n"
        "import net.minecraft.client.animation.KeyframeAnimations;\n\n"
        "public final class NewtAnimation {\n"
        "    // 'animation.newt.nod'\n"
        "    public static final AnimationDefinition NEWT_NOD = "
        "AnimationDefinition.Builder.withLength(1.0F).looping()\n"
        "        .addAnimation('head', new AnimationChannel(AnimationChannel.Targets.POSITION,\n"
        "            new Keyframe(0.0F, KeyframeAnimations.posVec(1.0F, 2.0F, 3.0F), "
        "AnimationChannel.Interpolations.LINEAR)))\n";
    const Run run = export_clip(NOD, "");
    expect_contains(run.out, quoted(wanted));
    expect_contains(run.out, "(0.25F, KeyframeAnimations.degreeVec(10.5F, -20.0F, 3.0F)");
    expect_contains(run.out, "KeyframeAnimations.scaleVec(2.0F, 2.0F, 2.0F)");
    expect_contains(run.out, "\n        .build();\n");
}

TEST(keys_are_written_as_the_game_needs_them)
{
#define SMOOTH(x) "{'post': [" #x ", 0, 0], 'lerp_mode': 'catmullrom'}"
    static const struct {
        const char *target, *keys, *wanted;
    } rows[] = {{"bedrock", "'0.0': [0, 0, 0], '0.5': {'pre': [1, 0, 0], 'post': [9, 0, 0]}",
                 "0.0: 0.0, 0.0, 0.0; 0.49999997: 1.0, 0.0, 0.0; 0.5: 9.0, 0.0, 0.0"},
                /* The game would go on to 40. */
                {"bedrock", "'0.0': [0, 0, 0], '4.0': [40, 0, 0]",
                 "0.0: 0.0, 0.0, 0.0; 1.0: 10.0, 0.0, 0.0"},
                {"bedrock", "'0.0': ['q.anim_time * 8', 0, 'v.lean']",
                 "0.0: 0.0, 0.0, 5.0; 1.0: 8.0, 0.0, 5.0"},
                {"bedrock", "'0.0': " SMOOTH(0) ", '0.3': " SMOOTH(30) ", '1.0': " SMOOTH(5),
                 "0.0: 0.0, 0.0, 0.0; 0.3: 30.0, 0.0, 0.0~; 1.0: 5.0, 0.0, 0.0~"},
                {"geckolib", "'0.0': [0, 0, 0], '1.0': {'vector': [8, 0, 0], 'easing': 'linear'}",
                 "0.0: 0.0, 0.0, 0.0; 1.0: 8.0, 0.0, 0.0"}};
    EACH_ROW (i, rows) {
        const char *clip =
            formatted("'animation_length': 1, 'bones': {'a': {'rotation': {%s}}}", rows[i].keys);
        const char *flags = formatted("--target %s --var v.lean=5", rows[i].target);
        expect_text(keys_of(export_clip(clip, flags)), rows[i].wanted);
    }
    const char *wrapping = keys_of(export_clip(
        "'loop': true, 'bones': {'a': {'rotation': {'0.0': " SMOOTH(0) ", '0.3': " SMOOTH(
            30) ", '0.6': " SMOOTH(-30) ", '1.0': " SMOOTH(0) "}}}",
        ""));
    expect_lacks(wrapping, "~");
    expect_contains(wrapping, "; 0.3: 30.0, 0.0, 0.0;");
    expect(occurrences(wrapping, ";") > 10);
}

TEST(a_loop_never_has_the_length_0)
{
    const Run run = export_clip("'loop': true, 'bones': {'a': {'scale': 2}}", "");
    expect_contains(run.out, "withLength(0.0F)\n");
}

TEST(what_cannot_be_baked_is_refused_and_nothing_is_written)
{
    static const struct {
        const char *bones, *flags, *message;
    } rows[] = {{"'a': {'scale': 'q.anim_time'}", "", "give one with --length"},
                {"'a': {'scale': 'q.health'}", "",
                 "a scale: it has to be baked, and its Molang needs query.health"},
                {"'a': {'scale': 'math.random(0, 1)'}", "", "give --seed"},
                {"'a': {'scale': '1 +'}", "", "its Molang is broken"},
                {"'a': {'scale': 'v.s = 2; return 1;'}, 'b': {'scale': 'v.s'}", "--var v.s=1",
                 "b scale: it reads variable.s, which another channel sets"},
                {"'a': {'rotation': [16777217, 0, 0]}", "", "off by 1 degree"}};
    EACH_ROW (i, rows) {
        expect_failure(export_clip(formatted("'bones': {%s}", rows[i].bones),
                                   formatted("-o out/A.java %s", rows[i].flags)),
                       1, rows[i].message);
        expect(!file_exists("out"));
    }
}

TEST(what_the_game_lacks_is_named)
{
    put_file("newt.geo.json",
             quoted("{'minecraft:geometry': [{'description': {'identifier': 'geometry.newt'}, "
                    "'bones': [{'name': 'head'}, {'name': 'tail'}]}]}"));
    const Run run = export_clip(
        "'loop': 'hold_on_last_frame', 'animation_length': 1, 'anim_time_update': 'q.x', "
        "'blend_weight': 0.5, 'start_delay': '1', 'override_previous_animation': true, "
        "'sound_effects': {'0.1': {'effect': 'a'}, '0.2': {'effect': 'b'}}, 'particle_effects': "
        "{'0.1': {'effect': 'c'}}, 'timeline': {'0.1': 'v.a = 1;'}, 'bones': {'Head': "
        "{'relative_to': {'rotation': 'entity'}, 'rotation': ['-this', 0, 0]}, 'tail': {'scale': "
        "2}}",
        "--rig newt.geo.json");
    static const char *const notes[] = {"dropped a sound effect (2 times)",
                                        "dropped a particle effect",
                                        "dropped an entry of the timeline",
                                        "has no hold",
                                        "cannot drive the clock",
                                        "blend weight",
                                        "delays are left out of 'animation.newt.nod'",
                                        "not overridden",
                                        "'this' was baked",
                                        "not with the entity",
                                        "the rig has no bone spelled Head\n"};
    EACH_ROW (i, notes)
        expect_contains(run.err, notes[i]);
    expect_lacks(export_clip(NOD, "--rig newt.geo.json").err, "left out");
}

TEST(a_name_stays_text)
{
    static const struct {
        const char *json, *java;
    } rows[] = {{"a\\\"b", "a\\\"b"},
                {"\\\\u0022); //", "\\\\u0022); //"},
                {"a\\r\\n*/", "a\\015\\012*/"},
                {"\\u0000", "\\000"},
                {"é🐍", "\\u00e9\\ud83d\\udc0d"}};
    EACH_ROW (i, rows) {
        put_clips("a.json", formatted("'%s': {'bones': {'%s': {'scale': [2, 2, 2]}}}", rows[i].json,
                                      rows[i].json));
        const Run run = keybone("export a.json --to java");
        expect_contains(run.out, formatted("    // \"%s\"\n    public", rows[i].java));
        expect_contains(run.out, formatted(".addAnimation(\"%s\", new", rows[i].java));
    }
}

TEST(clips_get_legal_names_of_their_own)
{
    static const struct {
        const char *clip, *field, *file;
    } rows[] = {{"class", "CLASS", "class"},
                {"2nd", "CLIP_2ND", "2nd"},
                {"_", "CLIP", "clip"},
                {"bigJump", "BIG_JUMP", "big_jump"},
                {"big jump", "BIG_JUMP_3", "big_jump_3"},
                {"big_jump_2", "BIG_JUMP_2", "big_jump_2"},
                {"走", "U8D70", "u8d70"},
                {"../../up", "UP", "up"},
                {"nul", "NUL", "nul_"}};
    Buffer clips = {0};
    EACH_ROW (i, rows)
        buffer_add_listed(&clips, ", ",
                          formatted("'%s': {'animation_length': %zu}", rows[i].clip, i + 1));
    put_clips("a.json", kept(&clips));
    const Run code = keybone("export a.json --to java");
    expect_equal(keybone("export a.json --to neoforge -o out").status, 0);
    expect_equal(count_entries("out"), 9);
    EACH_ROW (i, rows) {
        expect_contains(code.out, formatted(" %s = AnimationDefinition.Builder.withLength(%zu.0F)",
                                            rows[i].field, i + 1));
        expect_contains(get_file(formatted("out/%s.json", rows[i].file)),
                        formatted("\"length\": %zu.0,", i + 1));
    }
    const Run one = keybone("export a.json --to java --clip 'big jump'");
    expect_contains(one.out, " BIG_JUMP_3 = ");
    expect_equal(occurrences(one.out, ".build()"), 1);
    expect_failure(keybone("export a.json --to java --clip missing"), 2, "missing");
}

TEST(the_class_is_named_after_its_file)
{
    static const struct {
        const char *path, *wanted;
    } rows[] = {{"src/client/java/zoo/newts/Moves.java", "package zoo.newts;\n"},
                {"Moves.java", "\npublic final class Moves {"},
                {"code.txt", "\npublic final class NewtAnimation {"},
                {"my-newt.java", "\nfinal class MyNewtAnimation {"},
                {"int.java", "\nfinal class IntAnimation {"},
                {"Keyframe.java", "\nfinal class KeyframeAnimation {"}};
    EACH_ROW (i, rows) {
        expect_equal(export_clip(NOD, formatted("-o %s", rows[i].path)).status, 0);
        expect_contains(get_file(rows[i].path), rows[i].wanted);
    }
    expect_contains(export_clip(NOD, "-o folder/ --json").out,
                    "\"paths\":[\"folder/NewtAnimation.java\"]");
}

TEST(a_package_can_be_given)
{
    static const char *const illegal[] = {"", "a.", ".a", "a..b", "a.int", "a.1b", "a;b", "a-b"};
    expect_contains(export_clip(NOD, "--package zoo.newts").out, "\npackage zoo.newts;\n");
    expect_equal(export_clip(NOD, "--package zoo -o src/main/java/pond/A.java").status, 0);
    expect_contains(get_file("src/main/java/pond/A.java"), "\npackage zoo;\n");
    EACH_ROW (i, illegal)
        expect_failure(export_clip(NOD, formatted("--package=%s", illegal[i])), 2,
                       "--package needs a name");
    expect_failure(export_clip(NOD, "--package zoo --to neoforge"), 2, "only for --to java");
}

TEST(neoforge_gets_one_file_for_each_clip)
{
    put_clips("a.json", "'nod': {'loop': true, 'bones': {'head': {'position': {'0.0': [1, 2, 3], "
                        "'1.5': [0, 0, 0]}}}}");
    const char *wanted =
        "{'length':1.5,'loop':true,'animations':[{'bone':'head','target':'minecraft:position',"
        "'keyframes':[{'timestamp':0,'target':[1,2,3],'interpolation':'minecraft:linear'},"
        "{'timestamp':1.5,'target':[0,0,0],'interpolation':'minecraft:linear'}]}]}\n";
    expect_text(keybone("export a.json --to neoforge --minify").out, quoted(wanted));
    expect_failure(keybone("export a.json --to neoforge -o a.json"), 2, "would replace its source");
    expect_failure(keybone("export a.json --to neoforge -i"), 2, "give -o in place of -i");
    put_clips("b.json", "'nod': {}, 'wag': {}");
    expect_failure(keybone("export b.json --to neoforge"), 2, "there are 2; give -o FOLDER");
    expect_contains(keybone("export b.json --to neoforge -o out --dry-run").out,
                    "+  \"loop\": false");
    expect(!file_exists("out"));
}

TEST(a_folder_gives_a_class_or_a_subfolder_for_each_file)
{
    put_clips("pack/land/newt.animation.json", "'walk': {}, 'idle': {}");
    put_clips("pack/water/newt.animation.json", "'swim': {}, 'idle': {}");
    expect_equal(keybone("export pack --to java -o code").status, 0);
    expect_contains(get_file("code/NewtAnimation.java"), " WALK = ");
    expect_contains(get_file("code/NewtAnimation_2.java"), "class NewtAnimation_2 {");
    expect_equal(keybone("export pack --to neoforge --clip sw* -o json").status, 0);
    expect(file_exists("json/newt_2/swim.json"));
    expect_equal(count_entries("json"), 1);
    expect_equal(count_entries("json/newt_2"), 1);
    for (int run = 0; run < 2; run++)
        expect_equal(keybone("export pack --to neoforge -o pack/a").status, 0);
    expect_equal(count_entries("pack/a"), 2);
}

TEST(the_export_command_writes_both_forms)
{
    put_clips("a.json", "'walk': {}, 'idle': {}");
    put_file("json/other.txt", "");
    const Run run = keybone("run a.json -i -c 'export java Newt.java; export neoforge json'");
    require(run.status == 0, "%s", run.err);
    expect_contains(get_file("Newt.java"), "public final class Newt {");
    expect(file_exists("json/walk.json") && file_exists("json/idle.json"));
    expect_failure(keybone("run a.json -c 'export neoforge missing'"), 2,
                   "missing is not a folder");
}

TEST(a_long_channel_is_spread_over_methods)
{
    Buffer keys = {0};
    for (int i = 0; i < 4000; i++)
        buffer_add_listed(&keys, ", ", formatted("'%.2f': [%d, 0, 0]", i / 100.0, i % 2));
    const Run run = export_clip(formatted("'bones': {'a': {'rotation': {%s}}}", kept(&keys)), "");
    expect_equal(occurrences(run.out, "new Keyframe("), 4000);
    expect_equal(occurrences(run.out, "static Keyframe[] keys()"), 3);
    expect_contains(run.out, "NEWT_NOD = Part4.build();");
}
