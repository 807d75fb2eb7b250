/* Which rig a clip's bones are held to, and how the findings about a loop's end are weighed. */
#include "support/program.h"
#include "support/script.h"

#define ZOO "mod/assets/zoo/"
#define CREATURES ZOO "bedrock/pokemon/"

static void put_rig(const char *path, const char *id, const char *last_bone)
{
    put_file(path, geometry_file(id, formatted("{'name': 'hull'}, {'name': '%s'}", last_bone)));
}

static const char *clips_keying(const char *bone)
{
    return file_of_clips(formatted("'animation.newt.a': {'bones': {'hull': {}, '%s': {}}}, "
                                   "'animation.newt.b': {'bones': {'%s': {}}}",
                                   bone, bone));
}

TEST(a_bone_of_another_creature_is_reported_once)
{
    put_rig(ZOO "geo/newt.geo.json", "geometry.newt", "chest");
    put_rig(ZOO "geo/yak.geo.json", "geometry.yak", "crest");
    put_file(ZOO "animations/newt.animation.json", clips_keying("crest"));
    const Run run = keybone("check mod");
    expect_equal(occurrences(run.out, "\n"), 1);
    expect_contains(run.out,
                    "warning: the rig (newt) has no bone 'crest', so its keys move nothing; "
                    "did you mean 'chest'? (and 1 more like it)");
}

TEST(a_missing_chain_is_one_finding)
{
    put_rig(ZOO "geo/newt.geo.json", "geometry.newt", "tail");
    put_file(
        ZOO "animations/newt.animation.json",
        file_of_clips("'a': {'bones': {'tail1': {}, 'tail2': {}, 'tail3': {}, 'tail10': {}}}"));
    const Run run = keybone("check mod");
    expect_equal(occurrences(run.out, "\n"), 1);
    expect_contains(run.out, "'tail1', and lacks others that are numbered like it");
}

TEST(a_bone_that_only_a_variant_has_is_a_note)
{
    put_rig(ZOO "geo/newt.geo.json", "geometry.newt", "fin");
    put_rig(ZOO "geo/newt_baby.geo.json", "geometry.newt_baby", "gill");
    put_file(ZOO "animations/newt.animation.json", clips_keying("gill"));
    const Run run = keybone("check mod");
    expect_contains(run.out,
                    "note: the rig (newt) has no bone 'gill', so its keys move only newt_baby");
    expect_contains(run.err, "0 warnings, 1 note");
}

TEST(a_bone_needs_only_one_of_the_rigs_that_a_resolver_names)
{
    put_rig(CREATURES "models/newt/newt_male.geo.json", "geometry.newt_male", "crest");
    put_rig(CREATURES "models/newt/newt_female.geo.json", "geometry.newt_female", "fin");
    put_rig(CREATURES "models/yak/yak.geo.json", "geometry.yak", "horn");
    put_file(CREATURES "resolvers/newt/newt.json",
             quoted("{'species': 'zoo:newt', 'order': 0, 'variations': ["
                    "{'aspects': [], 'poser': 'zoo:newt', 'model': 'zoo:newt_male.geo'},"
                    "{'aspects': ['female'], 'model': 'zoo:newt_female.geo'}]}"));
    static const char *const known[] = {"crest", "fin", "root_part"};
    EACH_ROW (i, known) {
        put_file(CREATURES "animations/newt/newt.animation.json", clips_keying(known[i]));
        expect_text(keybone("check mod").out, "");
    }
    put_file(CREATURES "animations/newt/newt.animation.json", clips_keying("horn"));
    expect_contains(keybone("check mod").out, "has no bone 'horn'");
    put_file(CREATURES "animations/newt/newt.animation.json", clips_keying("sound_effects"));
    expect_contains(keybone("check mod").out, "\"sound_effects\" is among the bones");
}

static void put_entity(const char *name, const char *clip)
{
    put_file(
        formatted("pack/entity/%s.json", name),
        quoted(formatted("{'minecraft:client_entity': {'description': {'identifier': 'x:%s', "
                         "'geometry': {'default': 'geometry.%s'}, 'animations': {'a': '%s'}}}}",
                         name, name, clip)));
}

TEST(a_bone_needs_only_one_of_the_entities_that_play_the_clip)
{
    put_file("pack/manifest.json", quoted("{'format_version': 2, 'header': {}}"));
    put_rig("pack/models/entity/newt.geo.json", "geometry.newt", "fin");
    put_rig("pack/models/entity/yak.geo.json", "geometry.yak", "horn");
    put_file("pack/animations/newt.animation.json",
             file_of_clips("'animation.a': {'bones': {'hull': {}, 'fin': {}, 'horn': {}}}, "
                           "'animation.b': {'loop': true}"));
    put_entity("newt", "animation.a");
    put_entity("yak", "animation.a");
    expect_text(keybone("check pack").out, "");
    put_entity("yak", "animation.b");
    expect_contains(keybone("check pack").out, "the rig (newt) has no bone 'horn'");

    /* A geometry that the pack lacks may have any bone. */
    put_entity("cow", "animation.a");
    expect_text(keybone("check pack").out, "");
}

TEST(a_loops_end_is_weighed_by_what_shows)
{
    static const char *const rows[][3] = {
        {"bedrock", "'0': [0, 0, 0], '1': [9, 0, 0]", "warning: head rotation jumps by 9"},
        {"bedrock", "'0': [0, 0, 0], '1': [2, 0, 0]", "note: head rotation jumps by 2"},
        /* It turns 15 degrees in a sixtieth of a second. */
        {"bedrock", "'0': [0, 0, 0], '0.1': [90, 0, 0], '1': [9, 0, 0]", "note: head rotation"},
        {"geckolib", "'0': [0, 0, 0], '1': [9, 0, 0]", "note: head rotation jumps by 9"},
        {"bedrock", "'0': [0, 0, 0], '1': [0, 0, 0], '1.1': [9, 0, 0]", "note: the key at 1.1"},
        {"bedrock", "'0': [0, 0, 0], '2': [90, 0, 0]", "warning: the key at 2"},
    };
    EACH_ROW (i, rows) {
        put_file("a.json",
                 file_of_clips(formatted("'animation.a': {'loop': true, 'animation_length': 1, "
                                         "'bones': {'head': {'rotation': {%s}}}}",
                                         rows[i][1])));
        expect_contains(keybone(formatted("check a.json --target %s", rows[i][0])).out, rows[i][2]);
    }
}
