/* Puts a measured walk into words. */
#include "keybone/edit/gait.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"

#include <math.h>

/* One that crosses the seam of a loop is given as its two parts: "0.8..1 and 0..0.2". */
static void describe_stance(const Stance *stance, double seconds, Buffer *line)
{
    const double past_seam = number_round(stance->to - seconds, 4);
    buffer_printf(line, "%s..%s", number_text(stance->from).text,
                  number_text(past_seam > 0 ? seconds : stance->to).text);
    if (past_seam > 0)
        buffer_printf(line, " and 0..%s", number_text(past_seam).text);
}

static void describe_foot(const FootGait *foot, double seconds, Buffer *line)
{
    enum { LISTED_STANCES = 4, NOTED_DRAG = 2 /* pixels */ };
    if (foot->stances.count == 0) {
        buffer_printf(line, "%s never stands on the ground", foot->bone->name);
        if (isfinite(foot->lowest) && number_round(foot->lowest, 1) > 0)
            buffer_printf(line, ": it stays %s px above it", number_fixed(foot->lowest, 2).text);
        return;
    }
    buffer_printf(line, "%s slides %s px", foot->bone->name, number_fixed(foot->slide, 2).text);
    if (number_round(foot->lowest, 1) != 0)
        buffer_printf(line, " and %s %s px", foot->lowest < 0 ? "sinks" : "hovers",
                      number_fixed(fabs(foot->lowest), 2).text);
    for (size_t i = 0; i < foot->stances.count && i < LISTED_STANCES; i++) {
        buffer_add(line, i == 0 ? ", down at " : ", ");
        describe_stance(&foot->stances.items[i], seconds, line);
    }
    if (foot->stances.count > LISTED_STANCES)
        buffer_printf(line, " and %zu more", foot->stances.count - LISTED_STANCES);
    if (foot->drag > NOTED_DRAG)
        buffer_printf(line, "; it drags %s px between steps", number_fixed(foot->drag, 1).text);
}

void gait_note_speed(const Gait *gait, Strings *lines)
{
    Buffer line = {0};
    buffer_printf(&line, "the walk implies %s block%s a second",
                  number_text(gait->implied_speed).text, gait->implied_speed == 1 ? "" : "s");
    if (gait->speed != gait->implied_speed)
        buffer_printf(&line, "; the slides are measured at %s", number_text(gait->speed).text);
    ARRAY_PUSH(*lines, buffer_take(&line));
    for (size_t i = 0; i < gait->caveats.count; i++)
        strings_add(lines, gait->caveats.items[i]);
}

void gait_describe(const Gait *gait, Strings *lines)
{
    gait_note_speed(gait, lines);
    Buffer line = {0};
    ARRAY_EACH (const FootGait, foot, gait->feet) {
        describe_foot(foot, gait->seconds, &line);
        strings_add(lines, line.data);
        buffer_free(&line);
    }
}
