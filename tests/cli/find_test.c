/* Finding bones, effects and Molang in a pack, and renaming an effect throughout it. */
#include "support/program.h"

#define CLIPS(sound)                                                                               \
    "{'animations': {\n"                                                                           \
    "'animation.a.bark': {'bones': {'Head': {'scale': 'Q.Is_Baby + 1'}, 'head2': {}},\n"           \
    "  'sound_effects': {'0.0': [{'effect': 'pant', 'locator': 'yap'}, {'effect': '" sound         \
    "'}]}},\n"                                                                                     \
    "'animation.a.run': {'anim_time_update': 'query.is_baby+1',\n"                                 \
    "  'timeline': {'0.0': ['v.seq.x = 1;', '" sound ";']}, 'bones': {'yap': {}}}}}"
#define ENTITY(sounds)                                                                             \
    "{'minecraft:client_entity': {'description': {'sound_effects': {" sounds "}}}}"
#define CONTROLLER(sound)                                                                          \
    "{'animation_controllers': {'c': {'states': {'yap': {'sound_effects': [{'effect': '" sound     \
    "'}]}}}}}"

static void put_pack(void)
{
    put_file("p/animations/a.json", quoted(CLIPS("yap")));
    put_file("p/entity/a.json", quoted(ENTITY("'yap': {'effect': 'yap'}")));
    put_file("p/animation_controllers/a.json", quoted(CONTROLLER("yap")));
}

TEST(each_clip_is_listed_once_at_its_first_match)
{
    static const struct {
        const char *flags, *found;
    } rows[] = {
        {"--bone head", "@2:32: animation.a.bark: Head\n"},
        {"--bone HEAD*", "@2:32: animation.a.bark: Head (and 1 more)\n"},
        {"--effect yap", "@3:78: animation.a.bark: yap\n@5:40: animation.a.run: yap;\n"},
        {"--effect p*", "@3:40: animation.a.bark: pant\n"},
        {"--molang 'q.is_baby + 1'",
         "@2:50: animation.a.bark: Q.Is_Baby + 1\n@4:41: animation.a.run: query.is_baby+1\n"},
        {"--molang variable.seq.x", "@5:24: animation.a.run: v.seq.x = 1;\n"},
    };
    put_pack();
    EACH_ROW (i, rows) {
        const Run run = keybone(formatted("find p %s", rows[i].flags));
        expect_equal(run.status, 0);
        expect_text(run.out, replaced(rows[i].found, "@", "p/animations/a.json:"));
    }
}

TEST(a_near_miss_gets_a_hint)
{
    put_pack();
    expect_failure(keybone("find p --bone haed"), 1, "no clip uses 'haed'; did you mean 'Head'?");
    expect_failure(keybone("find p --effect ant"), 1, "'*ant*' finds names such as 'pant'");
}

TEST(find_searches_a_folders_projects_and_the_others_say_once_that_they_do_not)
{
    static const char *const others[] = {"run p p/m --each * -c 'loop on' --dry-run",
                                         "mirror p --dry-run",
                                         "export p --to bedrock --dry-run",
                                         "diff p p",
                                         "rename p --effect thud --as bump",
                                         "check p",
                                         "check p --json"};
    put_pack();
    const Run without_project = keybone("check p");
    put_file("p/m/m.bbmodel",
             quoted("{'meta': {'format_version': '5.0', 'model_format': 'free'}, 'outliner': [], "
                    "'animations': [{'name': 'nod', 'animators': {'effects': {'type': 'effect', "
                    "'keyframes': [{'channel': 'sound', 'time': 0, 'data_points': [{'effect': "
                    "'thud'}]}]}}}]}"));
    const Run found = keybone("find p --effect thud");
    expect_contains(found.out, "p/m/m.bbmodel:1:");
    expect_contains(found.out, ": nod: thud\n");
    expect_text(found.err, "");
    EACH_ROW (i, others) {
        const char *said = keybone(others[i]).err;
        expect_contains(said, "projects are passed over; name them, as in p/m/m.bbmodel");
        expect(!strstr(strstr(said, "passed over;") + 1, "passed over;"));
    }
    const Run checked = keybone("check p");
    expect_equal(checked.status, without_project.status);
    expect_text(checked.out, without_project.out);
    put_file("p/.keybone.json", quoted("{'paths': [{'match': 'm/**', 'exclude': true}]}"));
    expect_text(keybone("diff p p").err, "");
    expect_equal(keybone("find p --effect thud").status, 1);
}

TEST(json_has_every_match)
{
    put_pack();
    expect_text(keybone("find p --bone h* --json").out,
                quoted("{'clips':[{'file':'p/animations/a.json','line':2,'column':32,"
                       "'clip':'animation.a.bark','matches':[{'line':2,'column':32,'text':'Head'},"
                       "{'line':2,'column':68,'text':'head2'}]}]}\n"));
}

TEST(the_exit_code_tells_nothing_found_from_a_fault)
{
    put_pack();
    expect_failure(keybone("find p --molang q.x"), 1, "no clip uses 'q.x'");
    expect_failure(keybone("find p"), 2, "needs one of");
    expect_failure(keybone("find p --bone a --effect b"), 2, "one thing at a time");
    put_file("p/animations/0.json", "{\"animations\": {");
    const Run run = keybone("find p --bone yap");
    expect_failure(run, 2, "0.json:1:");
    expect_contains(run.out, "animation.a.run");
}

TEST(an_effect_is_renamed_in_clips_controllers_and_entities)
{
    put_pack();
    expect_failure(keybone("rename p --effect ya --as woof -i"), 1, "has no effect 'ya'");
    expect_equal(keybone("rename p --effect yap --as woof -i").status, 0);
    expect_text(get_file("p/animations/a.json"), quoted(CLIPS("woof")));
    expect_text(get_file("p/entity/a.json"), quoted(ENTITY("'woof': {'effect': 'yap'}")));
    expect_text(get_file("p/animation_controllers/a.json"), quoted(CONTROLLER("woof")));
}

TEST(an_entity_that_has_both_effects_keeps_them)
{
    put_pack();
    put_file("p/entity/a.json", quoted(ENTITY("'yap': 'a', 'woof': 'b'")));
    expect_contains(keybone("rename p --effect yap --as woof -i").err, "already has an effect");
    expect_text(get_file("p/animations/a.json"), quoted(CLIPS("woof")));
    expect_text(get_file("p/entity/a.json"), quoted(ENTITY("'yap': 'a', 'woof': 'b'")));
}

TEST(the_command_renames_an_effect_in_one_clip)
{
    put_pack();
    expect_text(keybone("run p/animations/a.json --each * -c 'rename-effect yap woof'").out,
                quoted(CLIPS("woof")));
    expect_contains(keybone("run p --each * -c 'rename-effect pant huff' -i").err, "passed over 1");
}
