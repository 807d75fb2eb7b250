/* Scripts and tables as other programs save them. */
#include "support/program.h"
#include "support/script.h"

#include <stdio.h>

static void put_bytes(const char *path, const char *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    require(file, "the file could not be made");
    expect_equal(fwrite(bytes, 1, length, file), length);
    expect_equal(fclose(file), 0);
}

typedef enum { LOW_BYTE_FIRST, HIGH_BYTE_FIRST } ByteOrder;

/* `units` is a u"" literal, which the compiler encodes. */
static void put_utf16(const char *path, const uint16_t *units, ByteOrder order)
{
    Buffer bytes = {0};
    for (; *units; units++) {
        const char low = (char)(*units & 0xFF);
        const char high = (char)(*units >> 8);
        if (order == LOW_BYTE_FIRST)
            buffer_append(&bytes, (char[]){low, high}, 2);
        else
            buffer_append(&bytes, (char[]){high, low}, 2);
    }
    put_bytes(path, bytes.data, bytes.length);
    buffer_free(&bytes);
}

static Run run_script(void)
{
    put_file("a.json", file_of_rotation("[1, 2, 3]"));
    return keybone("run a.json -f script");
}

static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};

TEST(a_script_reads_alike_with_any_line_end)
{
    EACH_ROW (i, LINE_ENDS) {
        put_file("script", replaced("# first|set 7 _ _ # x||set _ 8 _|", "|", LINE_ENDS[i]));
        expect_contains(run_script().out, "[7, 8, 3]");
        put_file("script", replaced("# first|set 7 _ _||  nonsense|", "|", LINE_ENDS[i]));
        const Run run = run_script();
        expect_equal(run.status, 2);
        expect_contains(run.err, "script:4:3: there is no command 'nonsense'");
    }
}

TEST(commands_in_memory_end_at_any_line_end)
{
    EACH_ROW (i, LINE_ENDS)
        expect_contains(edited(TARGET_BEDROCK, file_of_rotation("[1, 2, 3]"),
                               replaced("# first|set 7 _ _|set _ 8 _", "|", LINE_ENDS[i])),
                        "[7, 8, 3]");
}

TEST(a_fault_in_a_table_has_its_line_with_any_line_end)
{
    EACH_ROW (i, LINE_ENDS) {
        put_file("t.csv", replaced("a,b|1,2|3,4x|", "|", LINE_ENDS[i]));
        expect_contains(keybone("cycle t.csv --name animation.c --rate 1").err,
                        "t.csv:3:3: cell B3: '4x' is not a number");
    }
}

TEST(utf16_reads_in_both_byte_orders)
{
    static const ByteOrder orders[] = {LOW_BYTE_FIRST, HIGH_BYTE_FIRST};
    EACH_ROW (i, orders) {
        put_utf16("script", u"\uFEFF# \u010D\r\nnew t\u00EAte\u982D\r\n", orders[i]);
        expect_contains(run_script().out, "t\u00EAte\u982D\"");
        put_utf16("t.csv", u"\uFEFFt\u00EAte\tb\r\n17\u00B0\t2\r\n3\t4\r\n", orders[i]);
        const Run run = keybone("cycle t.csv --name animation.c --rate 1");
        expect_contains(run.out, "\"t\u00EAte\"");
        expect_contains(run.out, "17");
    }
}

TEST(a_character_beyond_the_bmp_is_never_dropped)
{
    put_utf16("script", u"\uFEFFnew a\U0001F600\r\n", LOW_BYTE_FIRST);
    const Run run = run_script();
#ifdef STANDALONE
    expect_contains(run.err, "script:1:6: this UTF-16 is damaged, or has a character above U+FFFF");
#else
    expect_contains(run.out, "a\U0001F600\"");
#endif
}

TEST(what_is_not_text_is_refused)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *message;
    } rows[] = {
        {"\xFF\xFE#\0\n\0#", 7, "script:2:1: this UTF-16 is damaged"},
        {"\xFF\xFE#\0\x00\xDC", 6, "script:1:2: this UTF-16 is damaged"},
        {"#\0\n\0", 4, "script: this is not text, or is UTF-16 with no byte order mark"},
    };
    EACH_ROW (i, rows) {
        put_bytes("script", rows[i].bytes, rows[i].length);
        const Run run = run_script();
        expect_equal(run.status, 2);
        expect_contains(run.err, rows[i].message);
    }
}

TEST(a_table_in_a_windows_code_page_keeps_its_numbers)
{
    put_file("t.csv", "a;b\r\n17\xB0;2\r\n3;4\r\n");
    expect_contains(keybone("cycle t.csv --name animation.c --rate 1").out, "17");
}
