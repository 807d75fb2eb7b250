/* Finds the target of a folder or a file by asking every row, listed or not. */
#include "row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROW(name) &target_##name,

static const Target *const ALL[] = {TARGET_LIST(ROW, ROW, ROW)};

bool folder_holds(const char *folder, const char *name, bool (*test)(const char *path))
{
    char *path = path_join(folder, name);
    const bool found = test(path);
    free(path);
    return found;
}

bool folder_is_namespace(const char *folder)
{
    char *above = path_folder(folder);
    const bool in_assets = text_equal(path_name(above), "assets");
    free(above);
    return in_assets;
}

bool folder_is_in_namespace(const char *folder, const char *name)
{
    if (!text_equal(path_name(folder), name))
        return false;
    char *above = path_folder(folder);
    const bool in_namespace = folder_is_namespace(above);
    free(above);
    return in_namespace;
}

unsigned target_read_engine(Arena *arena, const JsonNode *version)
{
    double parts[3] = {0};
    const char *text = json_string(arena, version);
    const JsonNode *item = json_first(version);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (text) {
            char *end = NULL;
            parts[i] = (double)strtol(text, &end, 10);
            text = *end == '.' ? end + 1 : end;
        } else if (item) {
            json_number(item, &parts[i]);
            item = item->next;
        }
        parts[i] = fmin(fmax(parts[i], 0), 999);
    }
    return MOLANG_ENGINE((unsigned)parts[0], (unsigned)parts[1], (unsigned)parts[2]);
}

FolderClaim target_claim_folder(const char *folder)
{
    FolderClaim surest = {0};
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        FolderClaim claim = {.target = ALL[i]};
        if (ALL[i]->recognise_folder)
            claim.sign = ALL[i]->recognise_folder(folder, &claim.engine);
        if (claim.sign > surest.sign)
            surest = claim;
    }
    return surest;
}

const Target *target_of_content(const ContentSigns *signs)
{
    const Target *likeliest = target_reference();
    Likeness most = LIKENESS_NONE;
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        if (!ALL[i]->recognise_content)
            continue;
        const Likeness likeness = ALL[i]->recognise_content(signs);
        if (likeness > most) {
            most = likeness;
            likeliest = ALL[i];
        }
    }
    return likeliest;
}

const Target *target_of_pack(const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++)
        for (const char *const *mark = ALL[i]->pack.root_marks; mark && *mark; mark++)
            if (folder_holds(folder, *mark, file_exists))
                return ALL[i];
    return NULL;
}

/* The name must be a whole folder's: "not_NAME/" is some other mod's. */
static bool has_folder(const char *path, const char *name, const char *inner)
{
    for (const char *at = strstr(path, name); at; at = strstr(at + 1, name)) {
        const char *after = at + strlen(name);
        const bool starts_folder = at == path || at[-1] == '/';
        if (starts_folder && *after == '/' && text_starts_with(after + 1, inner))
            return true;
    }
    return false;
}

const Target *target_of_namespace(const char *path, const char *inner)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        const char *name = ALL[i]->pack.own_namespace;
        if (name && has_folder(path, name, inner))
            return ALL[i];
    }
    return NULL;
}
