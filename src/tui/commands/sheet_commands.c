/* Commands that share out the screen between the dopesheet, the curves and the preview. */
#include "../messages.h"
#include "../panes/divider.h"
#include "groups.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/term/terminal.h"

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

static const Command ROWS[] = {
    {"preview-width", "PERCENT|wider|narrower|auto", "Move the divider beside the preview",
     show_preview_width, NULL, KEEPS_PLAYING | WORKS_ON_STAGE},
};

const CommandGroup SHEET_COMMANDS = {"Dopesheet", ROWS, COUNT_OF(ROWS)};
