/* Renaming across a pack. */
#include "support/program.h"

#define MOVES "p/assets/punchy_moves/"
#define CLIPS(clip, bone)                                                                          \
    "{'animations': {'" clip "': {'bones': {'" bone "': {}, 'tail': {}}}, 'animation.b': {}}}"
#define ENTITY(clip)                                                                               \
    "{'minecraft:client_entity': {'description': {'animations': {'animation.a': '" clip "'}}}}"
#define RIG(bone)                                                                                  \
    "{'geometry.a': {'bones': [{'name': '" bone "'}, {'name': 'ear', 'parent': '" bone "'}]}}"
#define PARTS(bone) "{'render_controllers': {'head': {'part_visibility': [{'" bone "': true}]}}}"

static void put_pack(void)
{
    put_file("p/animations/a.json", quoted(CLIPS("animation.a", "Head")));
    put_file("p/entity/a.json", quoted(ENTITY("animation.a")));
    put_file("p/models/a.json", quoted(RIG("head")));
    put_file("p/render_controllers/a.json", quoted(PARTS("head")));
}

TEST(a_clip_is_renamed_where_it_is_named_once_the_diff_is_taken)
{
    put_pack();
    expect_contains(keybone("rename p --clip animation.a --as animation.c").out,
                    quoted("\n+" ENTITY("animation.c")));
    expect_text(get_file("p/entity/a.json"), quoted(ENTITY("animation.a")));
    expect_equal(keybone("rename p --clip animation.a --as animation.c -i").status, 0);
    expect_text(get_file("p/entity/a.json"), quoted(ENTITY("animation.c")));
    expect_text(get_file("p/animations/a.json"), quoted(CLIPS("animation.c", "Head")));
}

TEST(a_bone_is_renamed_in_clips_rigs_controllers_and_molang)
{
    put_pack();
    put_file("p/entity/b.json", "[\"q.bone_origin('HEAD').x\", \"v.a == 'head'\"]");
    expect_equal(keybone("rename p --bone head --as skull -i").status, 0);
    expect_text(get_file("p/animations/a.json"), quoted(CLIPS("animation.a", "skull")));
    expect_text(get_file("p/models/a.json"), quoted(RIG("skull")));
    expect_text(get_file("p/render_controllers/a.json"), quoted(PARTS("skull")));
    expect_text(get_file("p/entity/b.json"), "[\"q.bone_origin('skull').x\", \"v.a == 'head'\"]");
}

TEST(a_refused_rename_changes_no_file)
{
    static const struct {
        const char *flags;
        int status;
        const char *message;
    } rows[] = {
        {"--bone head --as ear", 1, "already"},
        {"--bone fin --as wing", 1, "'fin'"},
        {"--clip animation.a --as animation.b", 1, "already"},
        {"--clip animation.a --as walk", 1, "takes only names like"},
        {"--bone tail --as end", 2, "z.json:1:"},
    };
    put_pack();
    put_file("p/z.json", "{\"tail\"");
    EACH_ROW (i, rows) {
        expect_failure(keybone(formatted("rename p %s -i", rows[i].flags)), rows[i].status,
                       rows[i].message);
        expect_text(get_file("p/animations/a.json"), quoted(CLIPS("animation.a", "Head")));
    }
}

TEST(both_arms_of_a_moves_action_follow_its_name)
{
    put_file(MOVES "animations/a.json",
             quoted("{'animations': {'hit_left': {}, 'hit_right': {}}}"));
    put_file(MOVES "compat/a.json",
             quoted("{'defaults': {'animations': {'hit': {'id': 'hit', 'clip': 'hit'}}}}"));
    expect_contains(keybone("rename p --clip hit_left --as jab -i").err,
                    "reaches the clip as 'hit'");
    put_file(MOVES "animations/b.json", quoted(CLIPS("nod", "head")));
    expect_contains(keybone("rename p --bone head --as skull -i").err, "would move nothing");
    expect_equal(keybone("rename p --clip hit --as jab -i").status, 0);
    expect_text(get_file(MOVES "animations/a.json"),
                quoted("{'animations': {'jab_left': {}, 'jab_right': {}}}"));
    expect_text(get_file(MOVES "compat/a.json"),
                quoted("{'defaults': {'animations': {'hit': {'id': 'hit', 'clip': 'jab'}}}}"));
}

TEST(for_one_file_the_message_names_a_command_that_does_the_job)
{
    put_file("a.json", quoted(CLIPS("animation.a", "head")));
    expect_contains(keybone("rename a.json --bone head --as skull").err,
                    "run FILE --clip CLIP -c 'rename-bone OLD NEW'");
    expect_contains(keybone("rename a.json --clip animation.a --as animation.b").err,
                    "run FILE --clip OLD -c 'rename NEW'");
    put_file("script", "rename-bone head skull");
    expect_text(keybone("run a.json --clip animation.a -f script").out,
                quoted(CLIPS("animation.a", "skull")));
}
