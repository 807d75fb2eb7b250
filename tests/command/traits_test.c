/* A command is known by its row, however it is spelled. */
#include "support/script.h"

TEST(every_spelling_of_a_command_has_its_traits)
{
    static const struct {
        const char *line;
        bool saves, alone, bare;
    } rows[] = {
        {"write", true, true, true},           {"  w ", true, true, true},
        {"write!", true, false, false},        {"w\tcopy.json", true, true, false},
        {"write; delete", true, false, false}, {"times 2 write", false, true, false},
        {"writer", false, false, false},       {"", false, false, false},
    };
    EACH_ROW (i, rows) {
        const FirstCommand first = command_first(&(Interpreter){0}, rows[i].line);
        expect(((first.traits & WORKS_IN_TINY_WINDOW) != 0) == rows[i].saves);
        expect(first.alone == rows[i].alone);
        expect(first.bare == rows[i].bare);
    }
}
