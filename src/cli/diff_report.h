/* Spells the differences between two files, as lines or as JSON. */
#ifndef KEYBONE_CLI_DIFF_REPORT_H
#define KEYBONE_CLI_DIFF_REPORT_H

#include "keybone/check/diff.h"

/* The word for it in a report, such as "added". */
const char *diff_kind_name(DiffKind kind);
/* With `details`, the keys of a clip that has a summary are listed too. */
void diff_report_add_lines(Buffer *out, const Diff *diff, bool details);
/* Adds the member "differences" to a --json report, and returns the report. */
cJSON *diff_report_add_json(cJSON *report, const Diff *diff);

#endif
