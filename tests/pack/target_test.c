#include "keybone/pack/pack.h"
#include "support/files.h"
#include "support/script.h"

static const char MANIFEST[] = "{'format_version': 2, 'header': {'min_engine_version': [1, 18, "
                               "10]}, 'modules': [{'type': 'resources'}]}";

TEST(the_place_decides_the_target)
{
    static const struct {
        const char *neighbour, *path, *target;
    } rows[] = {
        {"a/assets/punchy_moves/animations/deep/y", "a/assets/punchy_moves/animations/deep/x.json",
         "moves"},
        {"b/manifest.json", "b/animations/x.json", "bedrock"},
        {"c/ysm.json", "c/animations/x.json", "ysm"},
        {"h/assets/zoo/geo/y", "h/assets/zoo/bedrock/pokemon/animations/newt/x.json", "cobblemon"},
        {"i/arms/guns/display/y", "i/arms/animations/x.json", "tacz"},
        {"j/assets/zoo/geo/y", "j/assets/zoo/player_animations/x.json", "pal"},
        /* A mod in a repository that is also a Bedrock pack. */
        {"k/manifest.json", "k/java/assets/mod/geckolib/animations/x.json", "geckolib"},
        {"d/assets/mod/geo/y", "d/assets/mod/animations/x.json", "geckolib"},
        {"e/assets/mod/geckolib/y", "e/assets/mod/geckolib/animations/x.json", "geckolib"},
        {"f/assets/mod/textures/y", "f/assets/mod/animations/x.json", NULL},
        {"g/mod/geo/y", "g/mod/animations/x.json", NULL},
    };
    EACH_ROW (i, rows) {
        put_file(rows[i].neighbour, quoted(MANIFEST));
        put_file(rows[i].path, "{}");
        const Target *target = pack_place_of(rows[i].path).runtime.target;
        expect_text(target ? target->name : NULL, rows[i].target);
    }
    expect_equal(pack_place_of("b/animations/new.json").runtime.engine, MOLANG_ENGINE(1, 18, 10));
}

TEST(a_folder_that_only_has_a_runtimes_name_does_not_decide)
{
    static const struct {
        const char *neighbour, *path, *target;
    } rows[] = {
        {"a/punchy_moves/rp/manifest.json", "a/punchy_moves/rp/animations/x.json", "bedrock"},
        {"b/punchy_moves/manifest.json", "b/punchy_moves/animations/x.json", "bedrock"},
        {"c/punchy_moves/assets/m/geo/y", "c/punchy_moves/assets/m/animations/x.json", "geckolib"},
        {"d/punchy_moves/y", "d/punchy_moves/notes/x.json", NULL},
        {"e/assets/no_punchy_moves/y", "e/assets/no_punchy_moves/animations/x.json", NULL},
        /* The real folder, copied out of its pack. */
        {"f/punchy_moves/y", "f/punchy_moves/animations/x.json", "moves"},
    };
    EACH_ROW (i, rows) {
        put_file(rows[i].neighbour, quoted(MANIFEST));
        put_file(rows[i].path, "{}");
        const Target *target = pack_place_of(rows[i].path).runtime.target;
        expect_text(target ? target->name : NULL, rows[i].target);
    }
    expect(pack_looks_like_animations("punchy_moves/animations/x.json", "{}", 2));
    expect(pack_looks_like_animations("assets/punchy_moves/animations/x.json", "{}", 2));
    expect(!pack_looks_like_animations("assets/no_punchy_moves/animations/x.json", "{}", 2));
}

TEST(a_mods_build_files_tell_its_library)
{
    static const struct {
        const char *file, *text, *folder, *target;
    } rows[] = {
        {"gradle.properties", "a=1\r\ngeckolib_version=5.5.3\r\n", "geckolib/animations",
         "geckolib5"},
        {"gradle/libs.versions.toml", "GeckoLib = \"26.1:5.10\"", "geckolib/animations",
         "geckolib5"},
        {"common/src/main/resources/fabric.mod.json", "\"geckolib\": \">=6.0\"",
         "geckolib/animations", "geckolib5"},
        {"gradle.properties", "geckolib_version=1.21.5:5.4.5\nmod=5.5", "geckolib/animations",
         "geckolib"},
        {"gradle.properties", "geckolib_version_range=[5.2,6.0)", "geckolib/animations",
         "geckolib"},
        {"gradle.properties", "geckolib_version_range=[5.5,6.0)", "geckolib/animations",
         "geckolib5"},
        {"common/src/main/resources/fabric.mod.json", "\"geckolib\": \">=5.1 <6.0\"",
         "geckolib/animations", "geckolib"},
        {"gradle.properties", "# geckolib_version=5.5", "geckolib/animations", "geckolib"},
        {"gradle.properties", "", "geckolib/animations", "geckolib"},
        {"gradle.properties", "azurelib_version=3.0.1", "animations", "geckolib"},
        {"gradle.properties", "minecraft_version=1.21", "animations", NULL},
    };
    EACH_ROW (i, rows) {
        put_file(formatted("%zu/%s", i, rows[i].file), rows[i].text);
        const char *path =
            formatted("%zu/common/src/main/resources/assets/zoo/%s/x.json", i, rows[i].folder);
        put_file(path, "{}");
        const Target *target = pack_place_of(path).runtime.target;
        expect_text(target ? target->name : NULL, rows[i].target);
    }
}

TEST(another_kind_of_manifest_says_nothing)
{
    put_file("manifest.json", quoted("{'name': 'A web page', 'header': 'Welcome'}"));
    expect(pack_place_of("x.json").runtime.target == NULL);
}

TEST(a_loose_file_is_judged_by_its_content)
{
    const char *const rows[][2] = {
        {file_of_bones("'fin': {'scale': {'0': {'vector': [1, 1, 1]}, '1': {'post': [1, 1, 1], "
                       "'easing': 'easeInQuad'}}}"),
         "moves"},
        {file_of_rotation("{'0': {'vector': [1, 1, 1], 'easing': 'easeInQuad'}}"), "geckolib"},
        {file_of_rotation("{'0': {'post': ['1.5', 0, 0], 'lerp_mode': 'catmullrom'}}"), "moves"},
        {file_of_rotation("['q.life_time', 0, 0]"), "bedrock"},
        {file_of_bones("'head': {'scale': [1, 1, 1]}, 'fin': {'scale': [1, 1, 1]}"), "bedrock"},
        {file_of_clips("'animation.a': {'bones': {'head': {'scale': [1, 1, 1]}}}"), "bedrock"},
        {file_of_clips("'a': {}"), "bedrock"},
        {file_of_bones("'fin': {'scale': [1, 'pal.skip', 1]}"), "pal"},
        {file_of_bones("'fin': {'scale': {'1': {'pre': [1, 1, 1], 'post': [2, 2, 2], 'easingX': "
                       "'easeInQuad'}}}"),
         "pal"},
    };
    EACH_ROW (i, rows)
        expect_text(pack_guess_target(rows[i][0], strlen(rows[i][0]), NULL)->name, rows[i][1]);
    expect_text(session_on_file("new.json")->document->runtime.target->name, "moves");
}

TEST(every_target_states_what_each_fault_costs)
{
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        for (Fault fault = 0; fault < STATED_FAULT_COUNT; fault++)
            expect_that(target_cost(target, fault) != COST_UNSTATED,
                        "%s does not state the cost of fault %d", target->name, (int)fault);
        const bool versions_differ = target_cost(target, FAULT_VERSIONS_DIFFER) != COST_NOTHING;
        expect(versions_differ == (target->newer_version != NULL));
    }
}

TEST(a_targets_costs_agree_with_its_traits)
{
    for (size_t i = 0; i < target_count(); i++) {
        const Target *target = target_at(i);
        const bool minds_easings = target_cost(target, FAULT_UNKNOWN_EASING) != COST_NOTHING ||
                                   target_cost(target, FAULT_EASING_ON_FIRST_KEY) != COST_NOTHING;
        expect_that(target->ease || !minds_easings,
                    "%s has no easings, so their faults must cost nothing", target->name);
        const bool minds_molang = target_cost(target, FAULT_ANY_MOLANG) != COST_NOTHING;
        expect_that(minds_molang != target->molang,
                    "in %s, Molang must cost something exactly if it is not evaluated",
                    target->name);
    }
}
