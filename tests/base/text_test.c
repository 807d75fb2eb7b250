#include "support/test.h"

static const char *escaped(const char *text)
{
    Buffer out = {0};
    text_escape(&out, text, strlen(text));
    return kept(&out);
}

TEST(no_control_character_is_shown)
{
    for (int code = 1; code < 0xA0; code = code == 0x1F ? 0x7F : code + 1) {
        const char *lead_byte = code < 0x80 ? "" : "\xC2";
        const char *shown = escaped(formatted("%s%c", lead_byte, code));
        expect_that(*shown == '\\', "U+%04X is not spelled out", (unsigned)code);
        for (; *shown; shown++)
            expect(*shown >= ' ' && *shown <= '~');
    }
    expect_text(escaped("a\x1b[2Jb"), "a\\x1b[2Jb");
}

TEST(invalid_utf8_is_spelled_out_and_any_script_is_kept)
{
    expect_text(escaped("\xFF"), "\\xff");
    expect_text(escaped("\xE6\x89"), "\\xe6\\x89");
    expect_text(escaped("\xC0\xAF"), "\\xc0\\xaf");
    expect_text(escaped("挥手 é 🦴"), "挥手 é 🦴");
}

TEST(globs_ignore_case)
{
    expect(text_matches_glob("LeftArm", "*arm"));
    expect(text_matches_glob("leg2", "LEG[0-3]"));
    expect(text_matches_glob("leg2", "leg?"));
    expect(!text_matches_glob("leg12", "leg?"));
    expect(!text_matches_glob("armor", "*arm"));
}
