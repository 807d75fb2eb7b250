/* A grid of cards, one for each easing, with its curve as the target plays it. A target without
 * easings has the curve baked into keys, so there each card also says how many keys that takes. */
#include "easing_picker.h"

#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../styles.h"
#include "../widgets/chooser.h"
#include "../widgets/plot.h"
#include "common.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <stdlib.h>

/* The items are the easings in their own order, and then one that takes the easing away. */
enum { NO_EASING_ITEM = EASING_COUNT };

enum { LEAST_CARD_WIDTH = 26, CARD_HEIGHT = 5, TALL_CARD_HEIGHT = 7, TALL_GRID_HEIGHT = 36 };

/* A family is the in, out and in-out forms of one easing. */
enum { FAMILY_SIZE = 3 };

typedef struct {
    Chooser chooser;
    /* Counting the keys means baking, so it is done once, when a card first comes into view. */
    bool counted[EASING_COUNT];
    size_t baked_keys[EASING_COUNT]; /* NOT_FOUND if the curve cannot be baked */
} EasingPicker;

typedef struct {
    double (*ease)(Easing easing, double u);
    Easing easing;
} EasingCurve;

static double curve_at(const void *context, double u)
{
    const EasingCurve *curve = context;
    return curve->ease(curve->easing, u);
}

static void draw_curve(const Target *target, size_t item, Area area, Style style)
{
    EasingCurve curve = {.ease = target->ease};
    if (!curve.ease)
        curve.ease = easing_standard;
    if (item != NO_EASING_ITEM)
        curve.easing = easing_at(item);
    Plot plot = {.at = curve_at, .context = &curve, .low = 0, .high = 1};
    plot_measure(&plot, area.width);
    plot_draw(area, &plot, style);
}

static size_t count_baked_keys(EasingPicker *picker, Session *session, size_t item)
{
    if (!picker->counted[item]) {
        picker->baked_keys[item] = key_op_ease_cost(session, easing_at(item));
        picker->counted[item] = true;
    }
    return picker->baked_keys[item];
}

static void draw_card(Editor *editor, EasingPicker *picker, Area card, size_t item, bool chosen)
{
    const Target *target = editor->session->document->runtime.target;
    const Area graph = area_part(card, 2, 1, card.width - 4, card.height - 1);
    draw_curve(target, item, graph, chosen ? STYLE_KEY : STYLE_PLAIN);
    overlay_draw_marker(card, 0, chosen);
    const Style name_style = chosen ? STYLE_CURSOR : STYLE_STRONG;
    const int x = area_text(card, 1, 0, name_style, picker->chooser.names.items[item]);
    if (target->ease || item == NO_EASING_ITEM)
        return;
    const size_t keys = count_baked_keys(picker, editor->session, item);
    if (keys != NOT_FOUND)
        area_printf(card, x, 0, STYLE_DIM, " %zu key%s", keys, text_plural(keys));
}

/* A row holds one or two whole families, unless the screen is too narrow even for one. */
static int column_count(Area grid)
{
    const int fitting = grid.width / LEAST_CARD_WIDTH;
    if (fitting >= 2 * FAMILY_SIZE)
        return 2 * FAMILY_SIZE;
    return min_int(fitting, FAMILY_SIZE);
}

static void draw_grid(Editor *editor, EasingPicker *picker, Area grid)
{
    Chooser *chooser = &picker->chooser;
    const int height = grid.height >= TALL_GRID_HEIGHT ? TALL_CARD_HEIGHT : CARD_HEIGHT;
    size_t place = chooser_scroll(chooser, column_count(grid), grid.height / height);
    const int columns = chooser->columns;
    const int width = grid.width / columns;
    for (int i = 0; i < columns * chooser->rows && place < chooser->shown.count; i++, place++) {
        const Area card = area_part(grid, i % columns * width, i / columns * height, width, height);
        draw_card(editor, picker, card, chooser->shown.items[place], place == chooser->chosen);
    }
}

static void draw(Editor *editor, void *state, Area screen)
{
    EasingPicker *picker = state;
    draw_grid(editor, picker, overlay_clear_body(screen));

    const Target *target = editor->session->document->runtime.target;
    Buffer hint = {0};
    if (target->ease)
        buffer_add(&hint, "Type to filter, arrows choose, Enter applies, Esc backs out");
    else
        buffer_printf(&hint, "%s has no easings, so Enter bakes the curve into keys",
                      target->title);
    chooser_draw_footer(&picker->chooser, layout_footer(screen), "easing: ", hint.data);
    buffer_free(&hint);
}

static void apply_chosen_easing(Editor *editor, const Chooser *chooser)
{
    const size_t item = chooser_item(chooser);
    if (item == NOT_FOUND)
        return;
    const char *name = item == NO_EASING_ITEM ? "none" : chooser->names.items[item];
    Buffer command = {0};
    buffer_printf(&command, "ease %s", name);
    overlay_close_and_run(editor, command.data);
    buffer_free(&command);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    EasingPicker *picker = state;
    if (press == PRESS_ESCAPE)
        editor_close_overlay(editor);
    else if (press == PRESS_ENTER)
        apply_chosen_easing(editor, &picker->chooser);
    else
        chooser_handle(&picker->chooser, press);
}

static void release(void *state)
{
    EasingPicker *picker = state;
    chooser_free(&picker->chooser);
    free(picker);
}

/* The choice starts on the easing that the cursor's key has. */
void easing_picker_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    const Key *key = cursor_key(editor);
    EasingPicker *picker = mem_alloc(1, sizeof *picker);
    size_t chosen = 0;
    for (size_t i = 0; i < EASING_COUNT; i++) {
        const char *name = easing_name(easing_at(i));
        strings_add(&picker->chooser.names, name);
        if (key && text_equal(easing_name(key->curve.easing), name))
            chosen = i;
    }
    strings_add(&picker->chooser.names, "none (linear)");
    chooser_refilter(&picker->chooser, chosen);
    editor_open_overlay(editor, &kind, picker);
}
