/* A grid of cards, one for each easing, with its curve as the target plays it. A target without
 * easings has the curve baked into keys, so there each card also says how many keys that takes.
 * Beside the grid, the preview plays the way to the key with the chosen easing. */
#include "easing_picker.h"

#include "../cursor.h"
#include "../layout.h"
#include "../overlay.h"
#include "../panes/preview.h"
#include "../styles.h"
#include "../trial.h"
#include "../widgets/chooser.h"
#include "../widgets/plot.h"
#include "common.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

#include <math.h>
#include <stdlib.h>

/* The items are the easings in their own order, and then one that takes the easing away. If the key
 * has a baked easing, a last one sets its keys free. */
enum { NO_EASING_ITEM = EASING_COUNT, FREE_ITEM };

/* A card has room for the longest name, and a wide one for a count of keys too. */
enum { NARROW_CARD_WIDTH = 17, WIDE_CARD_WIDTH = 26 };
enum { CARD_HEIGHT = 5, TALL_CARD_HEIGHT = 7, TALL_GRID_HEIGHT = 36 };

/* A family is the in, out and in-out forms of one easing. */
enum { FAMILY_SIZE = 3 };

typedef struct {
    Editor *editor;
    Chooser chooser;
    const BakedCurve *baked; /* what the cursor's key has, or NULL */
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

static void draw_curve(const EasingPicker *picker, size_t item, Area area, Style style)
{
    EasingCurve curve = {.ease = picker->editor->session->document->runtime.target->ease};
    if (!curve.ease)
        curve.ease = easing_standard;
    if (item == FREE_ITEM)
        curve = (EasingCurve){picker->baked->ease, picker->baked->easing};
    else if (item != NO_EASING_ITEM)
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
    draw_curve(picker, item, graph, chosen ? STYLE_KEY : STYLE_PLAIN);
    overlay_draw_marker(card, 0, chosen);
    const Style name_style = chosen ? STYLE_CURSOR : STYLE_STRONG;
    const int x = area_text(card, 1, 0, name_style, picker->chooser.names.items[item]);
    if (target->ease || item >= EASING_COUNT)
        return;
    const size_t keys = count_baked_keys(picker, editor->session, item);
    if (keys != NOT_FOUND)
        area_printf(card, x, 0, STYLE_DIM, " %zu key%s", keys, text_plural(keys));
}

/* A row holds one or two whole families, unless the screen is too narrow even for one. */
static int column_count(Area grid, int card_width)
{
    const int fitting = grid.width / card_width;
    if (fitting >= 2 * FAMILY_SIZE)
        return 2 * FAMILY_SIZE;
    return min_int(fitting, FAMILY_SIZE);
}

static int least_card_width(const Editor *editor)
{
    return editor->session->document->runtime.target->ease ? NARROW_CARD_WIDTH : WIDE_CARD_WIDTH;
}

static void draw_grid(Editor *editor, EasingPicker *picker, Area grid)
{
    Chooser *chooser = &picker->chooser;
    const int height = grid.height >= TALL_GRID_HEIGHT ? TALL_CARD_HEIGHT : CARD_HEIGHT;
    const int fitting = column_count(grid, least_card_width(editor));
    size_t place = chooser_scroll(chooser, fitting, grid.height / height);
    const int columns = chooser->columns;
    const int width = grid.width / columns;
    for (int i = 0; i < columns * chooser->rows && place < chooser->shown.count; i++, place++) {
        const Area card = area_part(grid, i % columns * width, i / columns * height, width, height);
        draw_card(editor, picker, card, chooser->shown.items[place], place == chooser->chosen);
    }
}

/* The preview keeps its usual width, as far as that leaves room for the cards. */
static int preview_width(const Editor *editor, Area screen)
{
    enum { LEAST_GRID_WIDTH = 2 * WIDE_CARD_WIDTH, LEAST_PREVIEW_WIDTH = 22 };
    const int most = screen.width - LEAST_GRID_WIDTH;
    if (most < LEAST_PREVIEW_WIDTH)
        return 0;
    return min_int(max_int(layout_preview(editor, screen).width, LEAST_PREVIEW_WIDTH), most);
}

static void draw(Editor *editor, void *state, Area screen)
{
    EasingPicker *picker = state;
    Session *session = editor->session;
    Area grid = overlay_clear_body(screen);
    const Area preview = area_cut_right(&grid, preview_width(editor, screen));
    draw_grid(editor, picker, grid);
    preview_draw(editor, preview, session->document, session_clip(session), editor->cursor->time);

    const Target *target = editor->session->document->runtime.target;
    Buffer hint = {0};
    if (chooser_item(&picker->chooser) == FREE_ITEM)
        buffer_add(&hint, "Enter keeps the motion, as keys to edit one by one");
    else if (picker->baked)
        buffer_printf(&hint, "Enter replaces the baked %s", easing_name(picker->baked->easing));
    else if (target->ease)
        buffer_add(&hint, "Type to filter, arrows choose, Enter applies, Esc backs out");
    else
        buffer_printf(&hint, "%s has no easings, so Enter bakes the curve into keys",
                      target->title);
    chooser_draw_footer(&picker->chooser, layout_footer(screen), "easing: ", hint.data);
    buffer_free(&hint);
}

/* The command is left empty if no easing passes the filter. */
static void add_command(const Chooser *chooser, Buffer *command)
{
    const size_t item = chooser_item(chooser);
    if (item == NO_EASING_ITEM)
        buffer_add(command, "ease none");
    else if (item == FREE_ITEM)
        buffer_add(command, "ease free");
    else if (item != NOT_FOUND)
        buffer_printf(command, "ease %s", chooser->names.items[item]);
}

static void apply_chosen_easing(Editor *editor, const Chooser *chooser)
{
    Buffer command = {0};
    add_command(chooser, &command);
    if (command.length > 0)
        overlay_close_and_run(editor, command.data);
    buffer_free(&command);
}

static void try_chosen_easing(Editor *editor, const Chooser *chooser)
{
    Buffer command = {0};
    add_command(chooser, &command);
    if (command.length > 0)
        trial_show(editor, command.data);
    buffer_free(&command);
}

/* An easing shapes the way to a key, so the range starts at the key before the first that is
 * selected. It is no range if the selection has no such way. */
static Times eased_range(Session *session)
{
    const Clip *clip = session_clip(session);
    Selection selection = {0};
    selection_copy(&selection, &session->selection);
    if (selection.whole_clip)
        selection_list_channels(&selection, clip);
    Times range = {TIMES_RANGE, HUGE_VAL, 0};
    ARRAY_EACH (const SelectedChannel, selected, selection.channels) {
        const Bone *bone = clip_find_bone(clip, selected->bone);
        if (!bone)
            continue;
        const Channel *channel = channel_folded(clip, &bone->channels[selected->kind]);
        size_t first = 0;
        size_t end = 0;
        times_find_keys(selection.times, channel, &first, &end);
        if (first == end || end < 2)
            continue;
        const Key *keys = channel->keys;
        range.from = fmin(range.from, keys[first > 0 ? first - 1 : 0].time);
        range.to = fmax(range.to, keys[end - 1].time);
    }
    selection_free(&selection);
    return range.to > range.from ? range : (Times){.kind = TIMES_ALL};
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    EasingPicker *picker = state;
    switch (press) {
    case PRESS_ESCAPE:
        editor_close_overlay(editor);
        break;
    case PRESS_ENTER:
        apply_chosen_easing(editor, &picker->chooser);
        break;
    default:
        chooser_handle(&picker->chooser, press);
        try_chosen_easing(editor, &picker->chooser);
    }
}

static void release(void *state)
{
    EasingPicker *picker = state;
    trial_end(picker->editor);
    chooser_free(&picker->chooser);
    free(picker);
}

/* The choice starts on the easing that the cursor's key has. */
void easing_picker_open(Editor *editor)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    const Key *key = cursor_key(editor);
    EasingPicker *picker = mem_alloc(1, sizeof *picker);
    picker->editor = editor;
    const BakedEasing *baked = key ? cursor_baked_easing(editor) : NULL;
    Easing present = key ? key->curve.easing : (Easing){0};
    if (baked) {
        picker->baked = baked->curve;
        present = baked->curve->easing;
    }
    size_t chosen = 0;
    for (size_t i = 0; i < EASING_COUNT; i++) {
        const char *name = easing_name(easing_at(i));
        strings_add(&picker->chooser.names, name);
        if (text_equal(easing_name(present), name))
            chosen = i;
    }
    strings_add(&picker->chooser.names, "none (linear)");
    if (baked)
        strings_add(&picker->chooser.names, "free the keys");
    chooser_refilter(&picker->chooser, chosen);
    editor_open_overlay(editor, &kind, picker);
    try_chosen_easing(editor, &picker->chooser);
    trial_play(editor, eased_range(editor->session));
}
