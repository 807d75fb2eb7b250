/* A grid of the easings, each drawn as the target plays it. */
#include "easing_picker.h"

#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "../widgets/plot.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <stdlib.h>

enum { CARD_WIDTH = 26, CARD_HEIGHT = 5, ITEM_COUNT = EASING_COUNT + 1 };

typedef struct {
    Chooser chooser;
    bool costed[ITEM_COUNT];
    size_t costs[ITEM_COUNT];
} Picker;

typedef struct {
    double (*ease)(Easing easing, double u);
    Easing easing;
} Shape;

static Easing easing_of(size_t item)
{
    return item < EASING_COUNT ? easing_at(item) : (Easing){0};
}

static double shape_at(const void *context, double u)
{
    const Shape *shape = context;
    return shape->ease(shape->easing, u);
}

static void draw_card(Editor *editor, Picker *picker, Area card, size_t item, bool chosen)
{
    const Target *target = editor->session->document->runtime.target;
    const Shape shape = {target->ease ? target->ease : easing_standard, easing_of(item)};
    const Area graph = area_part(card, 2, 1, card.width - 4, card.height - 1);
    Plot plot = {shape_at, &shape, false, 0, 1};
    plot_measure(&plot, graph.width);
    plot_draw(graph, &plot, chosen ? STYLE_KEY : STYLE_PLAIN);
    area_put(card, 0, 0, chosen ? '>' : ' ', STYLE_KEY);
    const int x = area_text(card, 1, 0, chosen ? STYLE_CURSOR : STYLE_STRONG,
                            picker->chooser.names.items[item]);
    if (target->ease || item == EASING_COUNT)
        return;
    if (!picker->costed[item])
        picker->costs[item] = key_op_ease_cost(editor->session, shape.easing);
    picker->costed[item] = true;
    if (picker->costs[item] != NOT_FOUND)
        area_printf(card, x, 0, STYLE_DIM, " %zu key%s", picker->costs[item],
                    text_plural(picker->costs[item]));
}

static void draw(Editor *editor, void *state, Area screen)
{
    Picker *picker = state;
    Chooser *chooser = &picker->chooser;
    const Area grid = area_part(screen, 0, 1, screen.width, screen.height - 3);
    /* Whole families share a row. */
    const int fitting = grid.width / CARD_WIDTH;
    const int columns = fitting >= 6 ? 6 : min_int(fitting, 3);
    const int height = grid.height >= 36 ? CARD_HEIGHT + 2 : CARD_HEIGHT;
    area_fill(grid, ' ', STYLE_PLAIN);
    size_t place = chooser_scroll(chooser, columns, grid.height / height);
    for (int i = 0; i < chooser->columns * chooser->rows && place < chooser->shown.count;
         i++, place++) {
        const int width = grid.width / chooser->columns;
        draw_card(editor, picker,
                  area_part(grid, i % chooser->columns * width, i / chooser->columns * height,
                            width, height),
                  chooser->shown.items[place], place == chooser->chosen);
    }
    const Target *target = editor->session->document->runtime.target;
    Buffer hint = {0};
    if (target->ease)
        buffer_add(&hint, "Type to filter, arrows choose, Enter applies, Esc backs out");
    else
        buffer_printf(&hint, "%s has no easings, so Enter bakes the curve into keys",
                      target->title);
    chooser_draw_footer(chooser, layout_footer(screen), "easing: ", hint.data);
    buffer_free(&hint);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    Chooser *chooser = &((Picker *)state)->chooser;
    if (press == PRESS_ESCAPE) {
        editor_close_overlay(editor);
    } else if (press != PRESS_ENTER) {
        chooser_handle(chooser, press);
    } else if (chooser_item(chooser) != NOT_FOUND) {
        Buffer command = {0};
        buffer_printf(&command, "ease %s",
                      chooser_item(chooser) < EASING_COUNT
                          ? chooser->names.items[chooser_item(chooser)]
                          : "none");
        editor_close_overlay(editor);
        editor_run(editor, command.data);
        buffer_free(&command);
    }
}

static void release(void *state)
{
    chooser_free(&((Picker *)state)->chooser);
    free(state);
}

void easing_picker_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    const Key *key = cursor_key(editor);
    Picker *picker = mem_alloc(1, sizeof *picker);
    size_t current = 0;
    for (size_t i = 0; i < EASING_COUNT; i++) {
        strings_add(&picker->chooser.names, easing_name(easing_at(i)));
        current = key && text_equal(easing_name(key->curve.easing), easing_name(easing_at(i)))
                      ? i
                      : current;
    }
    strings_add(&picker->chooser.names, "none (linear)");
    chooser_refilter(&picker->chooser, current);
    editor_open_overlay(editor, &kind, picker);
}
