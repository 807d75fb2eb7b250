/* Text that is too long for its area. */
#include "support/test.h"

#include "keybone/base/text.h"
#include "keybone/term/canvas.h"

/* `expected` has a '|' after each line. This frees the canvas. */
static void expect_canvas(Canvas *canvas, const char *expected)
{
    Buffer text = {0};
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            utf8_encode(&text, canvas->cells[y * canvas->width + x].code);
        buffer_add_char(&text, '|');
    }
    expect_text(buffer_text(&text), expected);
    buffer_free(&text);
    canvas_free(canvas);
}

TEST(a_sentence_gets_an_ellipsis_only_if_it_is_cut)
{
    Canvas canvas = {.unicode = true};
    const Area area = canvas_begin(&canvas, 8, 3);
    area_sentence(area, 1, 0, CANVAS_PLAIN, "one two");
    area_sentence(area, 1, 1, CANVAS_PLAIN, "one two!");
    area_sentence(area, 9, 2, CANVAS_PLAIN, "outside");
    expect_canvas(&canvas, " one two| one tw…|        |");
}

TEST(without_unicode_the_ellipsis_is_three_dots)
{
    Canvas canvas = {0};
    area_sentence(canvas_begin(&canvas, 8, 1), 0, 0, CANVAS_PLAIN, "one two three");
    expect_canvas(&canvas, "one t...|");
}

TEST(a_paragraph_wraps_at_spaces_and_counts_its_lines)
{
    Canvas canvas = {0};
    const int lines = area_paragraph(canvas_begin(&canvas, 8, 3), CANVAS_PLAIN, "one two three");
    expect_equal(lines, 2);
    expect_canvas(&canvas, "one two |three   |        |");
}

TEST(a_paragraph_that_has_too_few_lines_is_cut_on_its_last)
{
    Canvas canvas = {.unicode = true};
    const Area area = canvas_begin(&canvas, 8, 2);
    const int lines = area_paragraph(area, CANVAS_PLAIN, "one two three four five");
    expect_equal(lines, 2);
    expect_canvas(&canvas, "one two |three f…|");
}
