/* Renaming in the packs of Java mods, and in one creature's files. */
#include "support/program.h"

#define KIND "p/assets/zoo/bedrock/pokemon/"
#define ZOO "p/assets/zoo/"
#define CLIPS(clip, bone) "{'animations': {'" clip "': {'bones': {'" bone "': {}}}}}"
#define RIG(id, bone)                                                                              \
    "{'minecraft:geometry': [{'description': {'identifier': 'geometry." id "'}, "                  \
    "'bones': [{'name': '" bone "'}]}]}"
#define RESOLVER(species, parts) "{'species': 'zoo:" species "', 'variations': [{" parts "}]}"
#define POSER(molang) "{'poses': {'stand': {'animations': ['" molang "']}}}"

static void put(const char *path, const char *text)
{
    put_file(path, quoted(text));
}

static void expect_file(const char *path, const char *text)
{
    expect_text(get_file(path), quoted(text));
}

TEST(a_clip_is_followed_into_every_form_of_a_poser)
{
    static const struct {
        const char *before, *after;
    } rows[] = {
        {"q.bedrock(`newt`, `bob`)", "q.bedrock(`newt`, `dip`)"},
        {"bedrock(newt, bob)", "bedrock(newt, dip)"},
        {"q.bedrock_primary(`newt`,`bob`, q.curve(`bob`))",
         "q.bedrock_primary(`newt`,`dip`, q.curve(`bob`))"},
        {"q.a ? query.bedrock_stateful(`newt`, `bob`) : q.bedrock_stateful(`yak`, `bob`)",
         "q.a ? query.bedrock_stateful(`newt`, `dip`) : q.bedrock_stateful(`yak`, `bob`)"},
        {"q.bedrock_quirk(`newt`, q.array(`bob2`, `bob`), 8)",
         "q.bedrock_quirk(`newt`, q.array(`bob2`, `dip`), 8)"},
        {"q.bedrock_primary_quirk(\\u0027newt\\u0027, \\u0027bob\\u0027)",
         "q.bedrock_primary_quirk(\\u0027newt\\u0027, \\u0027dip\\u0027)"},
    };
    EACH_ROW (i, rows) {
        put(KIND "animations/newt.animation.json", CLIPS("animation.newt.bob", "head"));
        put(KIND "posers/newt.json", formatted(POSER("%s"), rows[i].before));
        const Run run = keybone("rename p --clip animation.newt.bob --as animation.newt.dip -i");
        expect_contains(run.err, "the mod's code may name this clip too; search it for \"bob\"");
        expect_file(KIND "posers/newt.json", formatted(POSER("%s"), rows[i].after));
    }
}

TEST(a_name_that_a_poser_cannot_reach_is_refused_or_explained)
{
    put(KIND "animations/newt.animation.json", CLIPS("animation.newt.bob", "head"));
    const char *rename = "rename p --clip animation.newt.bob --as animation.eft.bob";
    expect_contains(keybone(rename).err, "only if its name starts with 'animation.newt.'");
    put(KIND "posers/newt.json", POSER("q.bedrock(`newt`, `bob`)"));
    expect_failure(keybone(rename), 1, "the new name must be animation.newt.NAME");
    put(KIND "posers/newt.json", "{'poses': ['q.bedrock(`newt`, `bob`)'");
    expect_failure(keybone(rename), 2, "posers/newt.json:1:");
}

TEST(a_poser_is_no_animation_file)
{
    put(KIND "posers/newt.json", "{'animations': {'cry': 'q.bedrock(`newt`, `cry`)'}}");
    expect_failure(keybone("rename p --clip cry --as call -i"), 1, "has no clip 'cry'");
}

#define BONE_POSER(bone)                                                                           \
    "{'rootBone': '" bone "', 'poses': {'head': {'transformedParts': [{'part': '" bone "'}], "     \
    "'animations': ['q.look(`" bone "`)', 'q.biped_walk(math.abs(1), 1, `leg`, `" bone "`)', "     \
    "'q.has_aspect(`head`) ? q.bedrock(`newt`, `head`)']}}}"

TEST(a_bone_is_followed_into_a_poser_only_where_a_bone_is_meant)
{
    put(KIND "animations/newt.animation.json", CLIPS("animation.newt.head", "head"));
    put(KIND "posers/newt.json", BONE_POSER("head"));
    const Run run = keybone("rename p --bone head --as skull -i");
    expect_equal(occurrences(run.err, "'head' stays, as it may not mean the bone"), 1);
    expect_file(KIND "posers/newt.json", BONE_POSER("skull"));
}

#define LINKED(bone)                                                                               \
    "{'parents': {'torso': '" bone "'}, 'animations': {'a': {'model': {'" bone "': {}}, "          \
    "'parents': {'" bone "': 'body'}, 'bones': {'" bone "': {}}}}}"

TEST(a_bone_is_followed_into_a_players_added_bones_and_links)
{
    put(ZOO "player_animations/a.json", LINKED("hub"));
    expect_equal(keybone("rename p --bone hub --as axle -i").status, 0);
    expect_file(ZOO "player_animations/a.json", LINKED("axle"));
}

/* The newt has two rigs, of which one has another name. The yak borrows one of its clips. */
static void put_species(void)
{
    put(KIND "animations/newt.animation.json", CLIPS("animation.newt.bob", "head"));
    put(KIND "animations/yak.animation.json", CLIPS("animation.yak.bob", "head"));
    put(KIND "models/newt.geo.json", RIG("newt", "head"));
    put(KIND "models/eft.geo.json", RIG("eft", "head"));
    put(KIND "models/yak.geo.json", RIG("yak", "head"));
    put(KIND "posers/newt.json", POSER("q.look(`head`)', 'bedrock(newt, bob)"));
    put(KIND "posers/yak.json", POSER("q.look(`head`)', 'bedrock(yak, bob)', 'bedrock(newt, bob)"));
    put(KIND "resolvers/0.json", RESOLVER("newt", "'poser': 'zoo:newt', 'model': 'zoo:newt.geo'"));
    put(KIND "resolvers/1.json", RESOLVER("newt", "'model': 'zoo:eft.geo'"));
    put(KIND "resolvers/2.json", RESOLVER("yak", "'poser': 'zoo:yak', 'model': 'zoo:yak.geo'"));
}

TEST(only_takes_a_species_by_its_name_or_by_any_of_its_files)
{
    static const char *const rows[] = {"newt", "zoo:newt", KIND "animations/newt.animation.json",
                                       "assets/zoo/bedrock/pokemon/models/eft.geo.json"};
    EACH_ROW (i, rows) {
        put_species();
        const Run run = keybone(formatted("rename p --bone head --as skull -i --only %s", rows[i]));
        expect_contains(run.err, "changed 4 files");
        expect_contains(run.err, "posers/yak.json");
        expect_file(KIND "models/eft.geo.json", RIG("eft", "skull"));
        expect_contains(get_file(KIND "posers/newt.json"), "skull");
        expect_lacks(get_file(KIND "posers/yak.json"), "skull");
    }
    expect_failure(keybone("rename p --bone head --as skull --only nwet"), 2, "mean 'newt'");
}

TEST(a_borrowed_clip_follows_even_with_only)
{
    put_species();
    keybone("rename p --clip animation.newt.bob --as animation.newt.dip --only newt -i");
    expect_contains(get_file(KIND "posers/yak.json"), "(yak, bob)\", \"bedrock(newt, dip)");
}

TEST(only_keeps_apart_the_creatures_of_a_mod_with_no_links)
{
    put(ZOO "animations/newt_animations.json", CLIPS("idle", "head"));
    put(ZOO "animations/yak.json", "{'animations': {'idle': {}, 'rest': {}}}");
    put(ZOO "geo/newt.geo.json", RIG("a", "head"));
    put(ZOO "geo/newt_baby.geo.json", RIG("a", "head"));
    put(ZOO "geo/yak.geo.json", RIG("a", "head"));
    expect_contains(keybone("rename p --clip idle --as rest --only newt -i").err, "changed 1 file");
    expect_file(ZOO "animations/newt_animations.json", CLIPS("rest", "head"));
    const Run run =
        keybone("rename p --bone head --as skull -i --only " ZOO "animations/newt_animations.json");
    expect_contains(run.err, "newt_baby.geo.json");
    expect_file(ZOO "geo/newt.geo.json", RIG("a", "skull"));
    expect_file(ZOO "geo/yak.geo.json", RIG("a", "head"));
}

TEST(only_drops_the_same_words_from_a_name_as_the_search_for_a_rig)
{
    put(ZOO "animations/fire_newt_anims.json", CLIPS("idle", "head"));
    put(ZOO "animations/fire.json", CLIPS("idle", "head"));
    keybone("rename p --clip idle --as rest --only fire_newt -i");
    expect_file(ZOO "animations/fire_newt_anims.json", CLIPS("rest", "head"));
    expect_file(ZOO "animations/fire.json", CLIPS("idle", "head"));
}

#define ENTITY(name)                                                                               \
    "{'minecraft:client_entity': {'description': {'identifier': 'zoo:" name "', 'geometry': "      \
    "{'default': 'geometry." name "'}, 'animations': {'a': 'animation." name "', 'b': "            \
    "'animation.look'}}}}"

TEST(only_leaves_a_file_that_entities_share_and_says_so)
{
    put("p/manifest.json", "{'modules': [{'type': 'resources'}], 'header': {}}");
    put("p/entity/a.json", ENTITY("newt"));
    put("p/entity/b.json", ENTITY("yak"));
    put("p/models/c.json", RIG("newt", "head"));
    put("p/models/d.json", RIG("yak", "head"));
    put("p/models/heir.json", "{'geometry.heir:geometry.newt': {'bones': [{'name': 'head'}]}}");
    put("p/animations/e.json", CLIPS("animation.newt", "head"));
    put("p/animations/common.json", CLIPS("animation.look", "head"));
    const Run run = keybone("rename p --bone head --as skull --only newt -i");
    expect_contains(run.err, "changed 2 files");
    expect_contains(run.err, "other creatures use too (add --only FILE to rename it there too): "
                             "p/animations/common.json");
    expect_contains(run.err, "p/models/heir.json");
    expect_lacks(run.err, "code");
    expect_file("p/models/c.json", RIG("newt", "skull"));
    expect_file("p/animations/e.json", CLIPS("animation.newt", "skull"));
}

TEST(the_commands_for_one_file_say_what_keeps_the_old_name)
{
    put_species();
    const char *run = "run " KIND "animations/newt.animation.json -c";
    const Run clip = keybone(formatted("%s 'rename animation.newt.dip'", run));
    expect_contains(clip.err, "the posers newt.json, yak.json");
    expect_contains(clip.err, "the mod's code may name this clip");
    expect_contains(keybone(formatted("%s 'rename-bone head skull'", run)).err, "posers newt.json");
    put(KIND "posers/newt.json", POSER("bedrock(newt, bob)"));
    expect_contains(keybone(formatted("%s 'rename-bone head skull'", run)).err, "poser yak.json");
}
