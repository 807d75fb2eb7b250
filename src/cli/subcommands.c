/* The list of subcommands. Help, completion and the reference all go through it. */
#include "cli.h"

#include "keybone/base/text.h"

extern const Subcommand LIST_SUBCOMMAND, SAMPLE_SUBCOMMAND, RENDER_SUBCOMMAND, RUN_SUBCOMMAND,
    MIRROR_SUBCOMMAND, EXPORT_SUBCOMMAND, EXTRACT_SUBCOMMAND, CHECK_SUBCOMMAND, DIFF_SUBCOMMAND,
    MERGE_FILE_SUBCOMMAND, GIT_SETUP_SUBCOMMAND, NEW_SUBCOMMAND, RENAME_SUBCOMMAND,
    CYCLE_SUBCOMMAND, SIMULATE_SUBCOMMAND, REFERENCE_SUBCOMMAND, COMPLETE_SUBCOMMAND;

const Subcommand *const SUBCOMMANDS[] = {&EDIT_SUBCOMMAND,
                                         &LIST_SUBCOMMAND,
                                         &SAMPLE_SUBCOMMAND,
                                         &RENDER_SUBCOMMAND,
                                         &RUN_SUBCOMMAND,
                                         &MIRROR_SUBCOMMAND,
                                         &EXPORT_SUBCOMMAND,
                                         &EXTRACT_SUBCOMMAND,
                                         &CHECK_SUBCOMMAND,
                                         &DIFF_SUBCOMMAND,
                                         &MERGE_FILE_SUBCOMMAND,
                                         &GIT_SETUP_SUBCOMMAND,
                                         &NEW_SUBCOMMAND,
                                         &RENAME_SUBCOMMAND,
                                         &CYCLE_SUBCOMMAND,
                                         &SIMULATE_SUBCOMMAND,
                                         &REFERENCE_SUBCOMMAND,
                                         &COMPLETE_SUBCOMMAND,
                                         NULL};

const Subcommand *subcommand_named(const char *name)
{
    const Subcommand *const *each = SUBCOMMANDS;
    while (*each && !text_equal(name, (*each)->name))
        each++;
    return *each;
}
