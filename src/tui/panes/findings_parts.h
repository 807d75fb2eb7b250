/* What findings.c shares with findings_commands.c. Other files use findings.h. */
#ifndef KEYBONE_TUI_FINDINGS_PARTS_H
#define KEYBONE_TUI_FINDINGS_PARTS_H

#include "findings.h"

#include "keybone/check/cache.h"

/* Each key describes what a result was worked out for, and is NULL until it first is. */
typedef struct {
    Findings marks; /* the open clip's, with every repeat, for the other panes to point at */
    char *marks_key;
    /* What the open panel lists: the file's findings and then its pack's. They keep their strings
     * in `cache` and `pack`. */
    Findings findings;
    char *findings_key;
    CheckCache *cache;
    char *cache_key;
    Findings pack;
    char *pack_key;
    char *fix_motion; /* how fixing the chosen finding would change the motion, or NULL */
    char *fix_key;

    size_t chosen; /* an index into the findings, or 0 if there are none */
    bool visited;  /* the cursor has been taken to the chosen one */
} FindingsPanel;

NEVER_NULL FindingsPanel *findings_panel(const Editor *editor);
/* Runs the rules again if anything that they depend on has changed. */
void findings_refresh(Editor *editor);
bool finding_is_in_open_clip(const Editor *editor, const Finding *finding);

#endif
