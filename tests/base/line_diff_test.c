#include "keybone/base/line_diff.h"
#include "support/test.h"

static const char *diff_of(const char *old_text, const char *new_text)
{
    Buffer before = {0};
    Buffer after = {0};
    Buffer diff = {0};
    buffer_add(&before, old_text);
    buffer_add(&after, new_text);
    line_diff("f.json", &before, &after, &diff);
    buffer_free(&before);
    buffer_free(&after);
    return kept(&diff);
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

/* Reads "-START[,COUNT]" or the same with '+', and gives the number of lines before it. */
static size_t read_range(const char *text, size_t *count)
{
    char *end = NULL;
    const size_t start = strtoul(text + 1, &end, 10);
    *count = *end == ',' ? strtoul(end + 1, NULL, 10) : 1;
    return *count ? start - 1 : start;
}

/* As `patch` does, but with no allowance for a wrong place, count or context. */
static const char *patched(const char *text, const char *diff)
{
    Buffer out = {0};
    size_t line = 0;
    for (const char *at = next_line(next_line(diff)); *at;) {
        size_t old_count = 0;
        size_t new_count = 0;
        require(text_starts_with(at, "@@ -"), "a hunk has the wrong length in\n%s", diff);
        for (const size_t start = read_range(at + 3, &old_count); line < start;
             line++, text = next_line(text))
            buffer_append(&out, text, (size_t)(next_line(text) - text));
        expect_equal(read_range(strchr(at, '+'), &new_count), occurrences(buffer_text(&out), "\n"));
        for (at = next_line(at); *at && old_count + new_count > 0;) {
            const char *end = next_line(at);
            const size_t length = (size_t)(end - at) - (*end == '\\' ? 2 : 1);
            if (*at != '+') {
                require(strncmp(text, at + 1, length) == 0, "the text does not match\n%s", diff);
                text += length;
                line++;
                old_count--;
            }
            if (*at != '-') {
                buffer_append(&out, at + 1, length);
                new_count--;
            }
            at = *end == '\\' ? next_line(end) : end;
        }
    }
    buffer_add(&out, text);
    return kept(&out);
}

TEST(one_changed_line_has_three_lines_of_context)
{
    const char *text = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    const char *diff = diff_of(text, replaced(text, "5", "five"));
    expect_text(diff, "--- f.json\n+++ f.json\n"
                      "@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+five\n 6\n 7\n 8\n");
    expect_text(diff_of(text, text), "");
}

/* The random test below would pass a diff that replaced every line. */
TEST(changes_share_a_hunk_only_if_their_contexts_touch)
{
    const char *text = "a\n1\n2\n3\n4\n5\n6\nb\n";
    const char *wider = replaced(text, "b", "7\nb");
    expect_text(strstr(diff_of(text, "1\n2\n3\n4\n5\n6\n"), "@@"),
                "@@ -1,8 +1,6 @@\n-a\n 1\n 2\n 3\n 4\n 5\n 6\n-b\n");
    expect_text(strstr(diff_of(wider, "1\n2\n3\n4\n5\n6\n7\n"), "@@"),
                "@@ -1,4 +1,3 @@\n-a\n 1\n 2\n 3\n@@ -6,4 +5,3 @@\n 5\n 6\n 7\n-b\n");
}

TEST(random_diffs_apply_back)
{
    static const char *const lines[] = {"a\n", "b\n", "c\r\n", "\n", "}\n", "-- d\n"};
    static const char *const endings[] = {"", "", "a", "end"};
    for (int round = 0; round < 400; round++) {
        Buffer texts[2] = {{0}};
        for (size_t count = random_below(40); count > 0; count--) {
            const char *line = RANDOM_ITEM(lines);
            for (size_t side = 0; side < 2; side++)
                buffer_add(&texts[side], random_below(12) ? line : "");
        }
        for (size_t side = 0; side < 2; side++)
            buffer_add(&texts[side], RANDOM_ITEM(endings));
        const char *before = kept(&texts[0]);
        const char *after = kept(&texts[1]);
        expect_text(patched(before, diff_of(before, after)), after);
    }
}
