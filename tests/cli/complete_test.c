#include "support/program.h"
#include "support/script.h"

#include <stdlib.h>

TEST(a_line_is_completed_from_the_tables_and_from_its_files)
{
    static const char *const cases[][2] = {
        {"keybone ren", "rename\nrender\n"},
        {"keybone export a.json --to gec", "geckolib\ngeckolib5\n"},
        {"keybone list a.json --target mov", "moves\n"},
        {"keybone mirror --ch", "--check\n"},
        {"keybone list --ch", ""},
        {"keybone a.json --clip ", "mod:jump\nwalk fast\n"},
        {"keybone render \"p q\" --clip=w", "--clip=walk fast\n--clip=wave\n"},
        {"keybone sample a.json --clip \"walk f", "walk fast\n"},
        {"keybone rename p\\ q --bone ", "head\n"},
        {"keybone sample a.json --clip=x ", ""},
        {"keybone ~/b.json --clip wav", "wave\n"},
        {"keybone $HOME/b.json --clip wav", "wave\n"},
        {"keybone p\\ q --entity ", "cat\nmod:cat\n"},
        {"keybone a.json --rig bed", "bedrock-player\n"},
        {"keybone a.json --rig ", ""},
    };
    setenv("HOME", "p q", 1);
    put_file("p q/entity/c.json",
             quoted("{'minecraft:client_entity': {'description': {'identifier': 'mod:cat'}}}"));
    put_file("a.json", file_of_clips("'walk fast': {}, 'mod:jump': {}, 'bad\\u001b': {}"));
    put_file("p q/b.json", file_of_clips("'walk fast': {}, 'wave': {'bones': {'head': {}}}"));
    EACH_ROW (i, cases)
        expect_text(keybone(formatted("complete -- '%s'", cases[i][0])).out, cases[i][1]);
}

TEST(the_prompt_completes_each_kind_of_argument)
{
    static const char *const cases[][2] = {{"stret", "stretch"},
                                           {"select right_l", "right_leg"},
                                           {"select head rot", "rotation"},
                                           {"ease OutBack", "easeInOutBack easeOutBack"},
                                           {"loop on; clip ", "a"},
                                           {"ignore loop-s", "loop-seam loop-start"},
                                           {"property blend", "blend_weight"},
                                           {"var v", "variable.k"},
                                           {"write! fol", "folder/"},
                                           {"open folder/", "folder/a"},
                                           {"open ~/", "~/a"},
                                           {"lerp c", "catmullrom"}};
    const Interpreter interpreter = {
        .session = session_on_text(TARGET_MOVES, file_of_rotation("['v.k', 0, 0]"))};
    put_file("folder/a", "");
    setenv("HOME", "folder", 1);
    EACH_ROW (i, cases) {
        Strings words = {0};
        Buffer joined = {0};
        command_complete(&interpreter, cases[i][0], &words);
        strings_sort(&words);
        for (size_t j = 0; j < words.count; j++)
            buffer_add_listed(&joined, " ", words.items[j]);
        expect_text(kept(&joined), cases[i][1]);
        strings_free(&words);
    }
}

TEST(every_listed_target_is_offered_and_nothing_else)
{
    Strings names = {0};
    for (size_t i = 0; i < target_count(); i++)
        strings_add(&names, target_at(i)->name);
    strings_sort(&names);
    Buffer lines = {0};
    for (size_t i = 0; i < names.count; i++)
        buffer_printf(&lines, "%s\n", names.items[i]);
    strings_free(&names);
    const char *targets = kept(&lines);
    expect_text(keybone("complete -- 'keybone cycle a.csv --to '").out, targets);
    expect_text(keybone("complete -- 'keybone export a.json --to '").out,
                replaced(targets, "moves\n", "java\nmoves\nneoforge\n"));
}
