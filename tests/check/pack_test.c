/* The rules that compare a pack's files: what trips each, and a near miss. */
#include "support/program.h"

#define MOVES "pack/assets/punchy_moves/"

static void put_json(const char *path, const char *text)
{
    put_file(path, quoted(text));
}

static void put_clips(const char *path, const char *clips)
{
    put_json(path, formatted("{'format_version': '1.8.0', 'animations': {%s}}", clips));
}

TEST(a_compat_files_names_are_looked_up_as_moves_does)
{
#define ACTION(value) "'empty_hand': {'animations': {'attack': " value "}}"
#define EMOTE(clip) "'emotes': {'entries': [{'id': 'x', 'face': 'glad', 'animation': '" clip "'}]}"
    static const struct {
        const char *compat, *clips, *finding; /* NULL if there is none */
    } rows[] = {
        {ACTION("'hit'"), "'hit': {}", NULL},
        {ACTION("{'clip': 'hit', 'mode': 'other'}"), "'hit_left': {}, 'hit_right': {}", NULL},
        {ACTION("'hit'"), "'hit_left': {}, 'hit': {}", NULL},
        {ACTION("{'variants': ['hit_alt']}"), "'hit_left_alt': {}, 'hit_alt_right': {}", NULL},
        {ACTION("{'new_slot': 'hit'}"), "'hit': {}", NULL},
        {EMOTE("bow"), "'bow': {}", NULL},
        {ACTION("'hit'"), "'hit_right': {}",
         "only for the right arm, so the other plays nothing; mirror adds it [missing-twin]"},
        {ACTION("{'variants': ['Hit']}"), "'hit': {}", "did you mean 'hit'? [undefined-clip]"},
        {EMOTE("bow"), "'bow_left': {}, 'bow_right': {}", "no clip is named 'bow'"},
        {"'default_animations': [{'type': 'idle', 'name': 'rest'}]", "", "no clip is named 'rest'"},
        {ACTION("'hit'"), "'hit': {}, 'kick': {}",
         "a.json:1:55: warning: no compat file names 'kick'"},
    };
    EACH_ROW (i, rows) {
        put_json(MOVES "compat/c.json", formatted("{%s}", rows[i].compat));
        put_clips(MOVES "animations/a.json", rows[i].clips);
        const Run run = keybone("check pack");
        expect_equal(run.status, 0);
        if (rows[i].finding)
            expect_contains(run.out, rows[i].finding);
        else
            expect_text(run.out, "");
    }
}

/* '-' sorts before '/', whichever order the folders are walked in. */
TEST(the_later_path_replaces_a_clip)
{
    put_clips(MOVES "animations/a/z.json", "'hit': {}");
    put_clips(MOVES "animations/a-b.json", "'Hit': {}");
    expect_text(keybone("check pack").out, "");
    put_clips(MOVES "animations/a-b.json", "'hit': {}");
    expect_contains(
        keybone("check pack").out,
        "a-b.json:1:44: warning: 'hit' never plays: assets/punchy_moves/animations/a/z.json");
    expect_text(keybone("check pack --ignore shadowed-clip").out, "");
}

TEST(a_file_that_moves_does_not_read_is_named)
{
    put_json("pack/pack.mcmeta", "{}");
    put_clips("pack/assets/other/animations/a.json", "'animation.a': {}");
    expect_text(keybone("check pack").out, "");
    put_clips(MOVES "animation/a.json", "'hit': {}");
    put_json(MOVES "emotes.json", "{'emotes': {}}");
    const char *said = keybone("check pack").out;
    expect_contains(said, "belongs under assets/punchy_moves/animations/ [wrong-folder]");
    expect_contains(said, "belongs under assets/punchy_moves/compat/ [wrong-folder]");
}

#define NOD "'nod': {'bones': {'head': {'rotation': [1, 0, 0]}}}"

TEST(another_mods_files_are_not_taken_for_moves_files)
{
    put_json("pack/pack.mcmeta", "{}");
    put_clips("pack/assets/circus/animations/best_moves.animation.json", NOD);
    put_clips("pack/assets/circus/animations/moves/a.json", "'animation.a.hit': {}");
    put_clips("pack/assets/removes/animations/a.json", NOD);
    put_json("pack/assets/circus/moves.json", "{'emotes': {}}");
    put_json("pack/data/circus/clown.json", "{'emotes': {}}");
    expect_text(keybone("check pack").out, "");
}

TEST(a_file_that_is_meant_for_moves_is_named_wherever_it_is)
{
    static const char *const paths[] = {"assets/punchy-moves/animations/a.json",
                                        "assets/PunchyMoves/animations/a.json",
                                        "data/punchy_moves/animations/a.json", "animations/a.json"};
    EACH_ROW (i, paths) {
        put_json(formatted("p%zu/pack.mcmeta", i), "{}");
        put_clips(formatted("p%zu/%s", i, paths[i]), NOD);
        expect_contains(keybone(formatted("check p%zu", i)).out, "[wrong-folder]");
    }
    put_clips(MOVES "animations/a.json", "'hit': {}");
    put_clips("pack/assets/mine/animations/b.json", NOD);
    expect_contains(keybone("check pack").out, "b.json:1:1: warning: Moves does not read");
}

TEST(an_add_on_gets_one_note_until_its_base_is_given)
{
    put_clips("base/animations/a.json", "'animation.cow.setup': {}");
    put_clips("pack/animations/a.json", "'animation.yak.graze': {}");
    put_json(
        "pack/entity/yak.json",
        "{'minecraft:client_entity': {'description': {'animations': {'a': 'animation.yak.graze', "
        "'b': 'animation.cow.setup', 'c': 'animation.gone', 'd': 'controller.animation.yak'}}}}");
    put_json("pack/animation_controllers/c.json",
             "{'animation_controllers': {'controller.animation.yak': {'states': {'default': "
             "{'animations': ['a', {'run': 1}]}}}}}");
    const char *alone = keybone("check pack").out;
    const char *based = keybone("check pack --base base").out;
    expect_contains(alone, "note: the pack does not define 2 names");
    expect_contains(alone,
                    "entity/yak.json uses this controller and has no animation called 'run'");
    expect_equal(occurrences(alone, "\n"), 2);
    expect_contains(based, "warning: no file defines 'animation.gone'");
    expect_equal(occurrences(based, "\n"), 2);
    expect_failure(keybone("check pack --base nowhere"), 2,
                   "--base needs a pack's folder, and nowhere is none");
}

#define CREATURES "mod/assets/zoo/bedrock/pokemon/"

TEST(a_poser_is_held_to_the_clips_of_the_groups_that_the_mod_has)
{
    put_clips(CREATURES "animations/newt/newt.animation.json", "'animation.newt.swim': {}");
    put_file(CREATURES "posers/newt.json",
             "{\"poses\": {\"a\": {\"animations\": [\"q.bedrock('newt', 'swim')\",\n"
             "  \"q.bedrock('newt', 'swin')\", \"bedrock(newt, swin)\",\n"
             "  \"q.bedrock_quirk('yak', 'blink')\"]}}}");
    const Run run = keybone("check mod");
    expect_text(run.out, CREATURES "posers/newt.json:2:3: warning: newt.animation.json has no clip "
                                   "'animation.newt.swin', so nothing plays; did you mean 'swim'? "
                                   "[undefined-clip]\n");
    expect_text(keybone("check mod --ignore undefined-clip").out, "");

    put_file(CREATURES "animations/newt/newt.animation.json", "{");
    expect_lacks(keybone("check mod").out, "undefined-clip");
}
