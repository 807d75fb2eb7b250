/* What the rules about a whole pack see, and how they report. */
#ifndef KEYBONE_CHECK_PACK_CHECK_H
#define KEYBONE_CHECK_PACK_CHECK_H

#include "keybone/check/check.h"

typedef struct {
    const char *path;
    const char *within; /* the path from the pack's folder */
    const char *text;
    const JsonNode *root;
    bool in_base; /* it supplies names, and is not itself checked */
    bool has_clips;
} PackFile;

typedef struct {
    const Target *target;
    Arena arena;
    ARRAY(PackFile) files; /* the base's first; each pack's in the order of their paths' text */
    bool has_base;
    Findings *findings;
} PackCheck;

/* Gives NULL for a file of the base. */
PRINTF_LIKE(5, 6)
Finding *pack_report(PackCheck *pack, const char *rule, const PackFile *file, const JsonNode *node,
                     const char *format, ...);

void look_at_compat_pack(PackCheck *pack);
void look_at_entity_pack(PackCheck *pack);

#endif
