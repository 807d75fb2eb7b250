/* What findings.c shares with findings_commands.c. Other files use findings.h. */
#ifndef KEYBONE_TUI_FINDINGS_PARTS_H
#define KEYBONE_TUI_FINDINGS_PARTS_H

#include "findings.h"

typedef struct {
    Findings findings;
    char *cache_key; /* describes what the findings were found for; NULL before the first check */
    size_t chosen;   /* an index into the findings, or 0 if there are none */
    bool visited;    /* the cursor has been taken to the chosen one */
} FindingsPanel;

NEVER_NULL FindingsPanel *findings_panel(const Editor *editor);
/* Runs the rules again if anything that they depend on has changed. */
void findings_refresh(Editor *editor);
bool finding_is_in_open_clip(const Editor *editor, const Finding *finding);

#endif
