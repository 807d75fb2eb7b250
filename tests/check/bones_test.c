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

TEST(many_missing_bones_are_one_finding_whose_places_can_be_listed)
{
    put_rig(ZOO "geo/newt.geo.json", "geometry.newt", "tailTip");
    put_file(ZOO "animations/newt.animation.json",
             file_of_clips("'swim': {'bones': {'fin': {}, 'gill': {}, 'tail_tip': {}}}, "
                           "'rest': {'bones': {'hull': {}}},\n"
                           "'bask': {'bones': {'fin': {}, 'crest': {}, 'wart': {}}}"));
    const Run run = keybone("check mod");
    expect_equal(occurrences(run.out, "\n"), 2);
    expect_contains(run.out, "the rig (newt) lacks 4 keyed bones");
    expect_contains(run.out, "an older or another model. The bones: fin, gill, crest, wart. "
                             "The clips: swim, bask [unknown-bone]");
    expect_contains(run.out, "did you mean 'tailTip'?");

    expect_equal(occurrences(keybone("check mod --rule unknown-bone").out, "has no bone"), 6);
    const char *json = keybone("check mod --json").out;
    expect_contains(json, "\"repeats\":4,\"others\":[");
    expect_equal(occurrences(json, "\"bone\":\"fin\""), 2);
    expect_equal(occurrences(json, "\"line\":2,"), 3);
}

TEST(only_a_near_miss_is_offered_as_the_bone_that_was_meant)
{
    static const struct {
        const char *in_rig, *keyed;
        bool is_offered;
    } rows[] = {
        {"eye_right", "eyelid_right", false},
        {"RightHand", "RightHA1", false},
        {"tail2", "tail3", false},
        {"finger_left", "figner_left", true},
        {"fin_left", "fin_left2", true},
        {"whisker_right", "wisker_rigth", true},
    };
    EACH_ROW (i, rows) {
        put_rig(ZOO "geo/newt.geo.json", "geometry.newt", rows[i].in_rig);
        put_file(ZOO "animations/newt.animation.json", clips_keying(rows[i].keyed));
        const Run run = keybone("check mod");
        expect_contains(run.out, "has no bone");
        expect_equal(occurrences(run.out, "did you mean"), rows[i].is_offered);
    }
}

TEST(the_bones_that_bedrock_adds_to_its_dragon_are_known)
{
    put_file("a.json", file_of_clips("'animation.a': {'bones': {'neck5': {}, 'tail12': {}}}"));
    put_rig("dragon.geo.json", "geometry.dragon", "neck");
    put_rig("newt.geo.json", "geometry.newt", "neck");
    static const char check[] = "check a.json --rule unknown-bone";
    expect_text(keybone(formatted("%s --target bedrock --rig dragon.geo.json", check)).out, "");
    expect_contains(keybone(formatted("%s --target bedrock --rig newt.geo.json", check)).out,
                    "'tail12'");
    expect_contains(keybone(formatted("%s --target geckolib --rig dragon.geo.json", check)).out,
                    "'tail12'");
}
