/* Commands that say which rows the dopesheet shows, and how it shares the screen with the curves
 * and the preview. */
#include "../messages.h"
#include "../pane.h"
#include "../panes/curves.h"
#include "../panes/divider.h"
#include "../rows.h"
#include "groups.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

/* In the order of CurvesBeside. */
#define BESIDE_CHOICES "auto|on|off"

/* The settings file runs before the first frame, when the canvas has no size yet. */
static Area screen_size(void)
{
    Area screen = {0};
    terminal_size(&screen.width, &screen.height);
    return screen;
}

static bool step_preview_width(const Call *call, bool wider)
{
    enum { STEP_COLUMNS = 4 };
    const Area screen = screen_size();
    if (divider_preview_width(call->host, screen) == 0)
        return REFUSE(call->error, "the window is too narrow for a preview");
    if (!divider_move(call->host, screen, wider ? STEP_COLUMNS : -STEP_COLUMNS))
        return REFUSE(call->error, "the preview cannot be %s", wider ? "wider" : "narrower");
    return true;
}

static bool set_preview_width(const Call *call)
{
    enum { LEAST_PERCENT = 10, MOST_PERCENT = 90 };
    const char *word = call->arguments[0];
    const bool wider = text_equal_folded(word, "wider");
    if (wider || text_equal_folded(word, "narrower"))
        return step_preview_width(call, wider);
    if (text_equal_folded(word, "auto")) {
        divider_set_share(call->host, 0);
        return true;
    }
    double percent = 0;
    if (!number_parse(word, &percent) || percent < LEAST_PERCENT || percent > MOST_PERCENT)
        return BAD_INPUT(call->error, "'%s' is not a number from %d to %d, wider, narrower or auto",
                         word, LEAST_PERCENT, MOST_PERCENT);
    divider_set_share(call->host, percent / 100);
    return true;
}

static bool show_preview_width(const Call *call)
{
    if (!set_preview_width(call))
        return false;
    const Area screen = screen_size();
    editor_say(call->host, "the preview has %d of %d columns",
               divider_preview_width(call->host, screen), screen.width);
    return true;
}

/* With no argument it shows all if any bone is folded away, and else folds. */
static bool show_all_bones(const Call *call)
{
    Editor *editor = call->host;
    Rows *rows = editor->rows;
    bool show_all = rows_show_all(rows) && !rows->keyed_only && rows->folded_count == 0;
    if (!call_switch(call, &show_all))
        return false;
    rows_set_show_all(rows, show_all);
    rows_build(editor);
    if (rows->folded_count == 0)
        editor_say(editor, "showing every bone");
    else
        editor_say(editor, "folding away the bones that have no keys");
    return true;
}

static bool show_curves_beside(const Call *call)
{
    Editor *editor = call->host;
    const Area screen = screen_size();
    CurvesBeside beside = curves_are_beside(editor, screen) ? CURVES_BESIDE_OFF : CURVES_BESIDE_ON;
    if (call->count > 0) {
        const size_t choice = call_choice(call, 0, BESIDE_CHOICES);
        if (choice == NOT_FOUND)
            return false;
        beside = (CurvesBeside)choice;
    }
    curves_set_beside(editor, beside);
    if (beside != CURVES_BESIDE_ON)
        return true;
    pane_of(editor, &CURVES_PANE)->open = false;
    if (!curves_fit_beside(screen))
        editor_say(editor, "the curves will show below the dopesheet when the window is taller");
    return true;
}

static const Command ROWS[] = {
    {"all-bones", "[on|off]", "Show every bone, or fold away those without keys again",
     show_all_bones, NULL, KEEPS_PLAYING},
    {"curves-beside", "[" BESIDE_CHOICES "]", "Show the curves and the dopesheet together",
     show_curves_beside, NULL, KEEPS_PLAYING},
    {"preview-width", "PERCENT|wider|narrower|auto",
     "Move the divider, to resize the split with the preview", show_preview_width, NULL,
     KEEPS_PLAYING | WORKS_ON_STAGE},
};

const CommandGroup SHEET_COMMANDS = {"Dopesheet", ROWS, COUNT_OF(ROWS)};
