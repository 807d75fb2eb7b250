/* add-emote and add-action, on packs on disk. */
#include "support/program.h"
#include "support/script.h"

#define CLIPS "pack/assets/punchy_moves/animations/mine.json"
#define COMPAT(name) "pack/assets/punchy_moves/compat/" name ".json"
#define NOD "{'bones': {'head': {'rotation': {'0': [0, 0, 0], '1': [9, 0, 0]}}}}"

static void put_pack(const char *clip)
{
    put_file("pack/pack.mcmeta", "{}");
    put_file(CLIPS, file_of_clips(formatted("'%s': " NOD, clip)));
}

static Run run_in_place(const char *script)
{
    return keybone(formatted("run " CLIPS " -i -c '%s'", script));
}

static void expect_clean(void)
{
    expect_contains(keybone("check pack --json").out, "\"findings\":[]");
}

TEST(a_note_tells_the_compat_file_from_the_open_one)
{
    put_pack("nod");
    expect_contains(run_in_place("add-emote; add-emote").err,
                    "nod is already an emote in compat/mine.json");
}

TEST(a_missing_compat_file_is_made)
{
    put_pack("slow_nod");
    expect_contains(keybone("run " CLIPS " --dry-run -c add-emote").out,
                    "+  \"format_version\": 2,");
    expect_equal(count_entries("pack/assets/punchy_moves"), 1);
    for (int round = 0; round < 2; round++) {
        expect_equal(run_in_place("add-emote; add-action idle").status, 0);
        expect_text(
            get_file(COMPAT("mine")),
            quoted(
                "{\n  'format_version': 2,\n  'emotes': {\n    'entries': [\n"
                "      { 'id': 'slow_nod', 'display_name': 'Slow Nod', 'animation': 'slow_nod' }\n"
                "    ]\n  },\n"
                "  'defaults': {\n    'animations': {\n      'idle': 'slow_nod'\n    }\n"
                "  }\n}\n"));
    }
    expect_clean();
}

#define V "{'format_version': 2, "
#define EMOTES(entries) V "'emotes': {'entries': [" entries "]}}"
#define OTHER "{ 'id': 'nod', 'animation': 'x' }"
#define ATTACK(value) V "'defaults': {'animations': {'attack': " value "}}}"

TEST(the_edit_is_minimal)
{
    static const struct {
        const char *before, *script, *after;
    } rows[] = {
        {EMOTES(OTHER), "add-emote \"A \\\"nod\\\"\"",
         EMOTES(OTHER ", { 'id': 'nod_2', 'display_name': 'A \\'nod\\'', 'animation': 'nod' }")},
        {EMOTES("{'animation': 'nod', 'display_name': 'N'}"), "add-emote; add-emote Yes",
         EMOTES("{'animation': 'nod', 'display_name': 'Yes'}")},
        {ATTACK("{'clip': 'x', 'speed': 2}"), "add-action! attack",
         ATTACK("{'clip': 'nod', 'speed': 2}")},
        {"\xEF\xBB\xBF" ATTACK("/* mine */ 'x'") "\r\n", "add-action! attack",
         "\xEF\xBB\xBF" ATTACK("/* mine */ 'nod'") "\r\n"},
        {V "'items': {}}", "add-action use minecraft:bow",
         V "'items': {'minecraft:bow': {'animations': {'use': 'nod'}}}}"},
        {V "'item_groups': {'AXE': {}}}", "add-action use AXE",
         V "'item_groups': {'AXE': {'animations': {'use': 'nod'}}}}"},
        {ATTACK("'x'"), "add-emote; undo", ATTACK("'x'")},
    };
    put_pack("nod");
    EACH_ROW (i, rows) {
        put_file(COMPAT("all"), quoted(rows[i].before));
        expect_equal(run_in_place(rows[i].script).status, 0);
        expect_text(get_file(COMPAT("all")), quoted(rows[i].after));
    }
}

TEST(a_refusal_names_its_cause_and_writes_nothing)
{
    static const struct {
        const char *compat, *script, *message;
        int status;
    } rows[] = {
        {ATTACK("'x'"), "add-action attack", "attack plays x, which would be replaced", 1},
        {ATTACK("[]"), "add-action! attack", "is neither a name nor an object", 1},
        {V "'emotes': 3}", "add-emote", "\"emotes\" is not an object", 1},
        {V "'emotes': {'entries': {}}}", "add-emote", "\"entries\" is not a list", 1},
        {V, "add-emote", "all.json:1:", 2},
        {ATTACK("'x'"), "add-action use shears", "an item such as minecraft:bow", 2},
        {ATTACK("'x'"), "target bedrock; add-emote", "Bedrock has no compat files", 1},
    };
    put_pack("nod");
    EACH_ROW (i, rows) {
        put_file(COMPAT("all"), quoted(rows[i].compat));
        expect_failure(run_in_place(rows[i].script), rows[i].status, rows[i].message);
        expect_text(get_file(COMPAT("all")), quoted(rows[i].compat));
    }
    put_file("loose.json", get_file(CLIPS));
    expect_failure(keybone("run loose.json -i -c add-emote"), 1, "loose.json is in no pack");
}

TEST(an_arms_action_names_both_twins)
{
    put_pack("jab_right_alt");
    expect_failure(run_in_place("add-action attack"), 1, "until mirror adds jab_left_alt");
    expect_equal(run_in_place("mirror; add-action attack empty_hand").status, 0);
    expect_contains(get_file(COMPAT("mine")), quoted("'attack': 'jab_alt'"));
    expect_clean();
}

TEST(a_file_in_the_old_layout_is_left_alone)
{
    put_pack("nod");
    put_file(COMPAT("mine"), quoted("{'default_animations': []}"));
    expect_equal(run_in_place("add-emote").status, 0);
    expect_text(get_file(COMPAT("mine")), quoted("{'default_animations': []}"));
    expect_contains(get_file(COMPAT("mine_2")), quoted("'animation': 'nod'"));
}

TEST(a_save_takes_the_compat_file_along_and_completion_reads_it)
{
    put_pack("nod");
    Session *session = session_on_file(CLIPS);
    expect_contains(attempt(session, "add-action wallking").notes, "did you mean 'walking'");
    Strings words = {0};
    command_complete(&(Interpreter){.session = session}, "add-action wal", &words);
    expect(words.count == 2 && strings_contain(&words, "wallking"));
    strings_free(&words);
    expect(get_file(COMPAT("mine")) == NULL);
    perform(session, "write");
    expect_contains(get_file(COMPAT("mine")), quoted("'wallking': 'nod'"));
}

TEST(a_folder_whose_name_only_ends_like_the_namespace_is_not_it)
{
#define NAMESPACE "my_punchy_moves/animations/pack/assets/punchy_moves"
    put_file(NAMESPACE "/animations/mine.json", file_of_clips("'nod': " NOD));
    expect_equal(keybone("run " NAMESPACE "/animations/mine.json -i -c add-emote").status, 0);
    expect_equal(count_entries("my_punchy_moves"), 1);
    expect_contains(get_file(NAMESPACE "/compat/mine.json"), "\"animation\": \"nod\"");
}
