/* Yes Steve Model, a Java mod that reads Bedrock's format more loosely. It is unlisted: its files
 * are played, named and exported as Bedrock's, but are not held to Bedrock's limits. */
#include "bedrock.h"

static FolderSign recognise_folder(const char *folder, unsigned *engine)
{
    *engine = 0;
    return folder_holds(folder, "ysm.json", file_is_regular) ? SIGN_OWN_FILE : SIGN_NONE;
}

const Target target_ysm = {
    PLAYS_AS_BEDROCK,
    .shown_as = &target_bedrock,
    .loosely_known = true,
    .harmless_file_member = "geckolib_format_version",
    /* It has a parser of its own, which may take more. */
    .costs = {[FAULT_MOLANG_SYNTAX] = {.cost = COST_RISK}},
    .pack = {.texture_list = "ysm.json"},
    .recognise_folder = recognise_folder,
};
