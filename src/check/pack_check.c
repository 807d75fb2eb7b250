/* Reads a pack's files for the rules that compare them. */
#include "pack_check.h"

#include "checker.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Down to the clips' names. */
enum { CLIP_LEVEL = 2 };

Finding *pack_report(PackCheck *pack, const char *rule, const PackFile *file, const JsonNode *node,
                     const char *format, ...)
{
    if (file->in_base)
        return NULL;
    Findings *findings = pack->findings;
    Buffer message = {0};
    TextPlace place = {0};
    Error unused;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    text_advance(
        &place, file->text,
        (size_t)((node->kind == JSON_STRING ? node->start : node->member_start) - file->text));
    ARRAY_PUSH(findings->list,
               (Finding){.rule = check_find_rule(rule, &unused),
                         .severity = SEVERITY_WARNING,
                         .file = arena_strdup(&findings->arena, file->path),
                         .line = place.line,
                         .column = place.column,
                         .message = buffer_move_to_arena(&message, &findings->arena),
                         .channel = CHANNEL_COUNT,
                         .time = (double)NAN});
    return &findings->list.items[findings->list.count - 1];
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A file that is not JSON is left out; if it is an animation file, its own check says so. */
static void read_files(PackCheck *pack, const char *folder, bool in_base)
{
    Strings paths = {0};
    folder_find_json(folder, "", &paths);
    array_sort(paths.items, paths.count, sizeof *paths.items, compare_paths);
    for (size_t i = 0; i < paths.count; i++) {
        PackFile file = {.path = arena_strdup(&pack->arena, paths.items[i]), .in_base = in_base};
        Buffer text = {0};
        Error ignored;
        file.within = file.path + strlen(folder);
        file.within += strspn(file.within, "/");
        if (!text_starts_with(file.within, "models/") && file_read(file.path, &text, &ignored)) {
            file.text = arena_strndup(&pack->arena, buffer_text(&text), text.length);
            file.has_clips = pack_looks_like_animations(file.path, file.text, text.length);
            file.root = json_parse(&pack->arena, file.path, file.text, text.length,
                                   file.has_clips ? CLIP_LEVEL : JSON_DEPTH_LIMIT, &ignored);
        }
        if (file.root)
            ARRAY_PUSH(pack->files, file);
        buffer_free(&text);
    }
    strings_free(&paths);
}

void check_pack(const char *folder, const char *base, Findings *findings)
{
    const Target *target = target_of_pack(folder);
    PackCheck pack = {.target = target, .has_base = base != NULL, .findings = findings};
    if (target_layout(target) == PACK_OF_SEPARATE_FILES)
        return;
    if (base)
        read_files(&pack, base, true);
    read_files(&pack, folder, false);
    if (target->pack.layout == PACK_OF_COMPAT_FILES)
        look_at_compat_pack(&pack);
    else
        look_at_entity_pack(&pack);
    ARRAY_FREE(pack.files);
    arena_free(&pack.arena);
}

static const Rule ROWS[] = {
    {"undefined-clip", FAULT_UNDEFINED_CLIP, SCOPE_PACK, NULL, 0,
     "A compat file, an entity or a controller names a clip that no file defines, so nothing plays",
     NULL},
    {"missing-twin", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "An action has a clip for one arm only, and {all|does|do} not mirror it", NULL},
    {"unused-clip", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0, "No compat file names the clip",
     NULL},
    {"shadowed-clip", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "A file whose path sorts later has a clip of the same name, which replaces this one", NULL},
    {"wrong-folder", FAULT_IN_COMPAT_PACK, SCOPE_PACK, NULL, 0,
     "The file is outside the folder that {all|reads|read} such files from", NULL},
};

const RuleGroup PACK_RULES = {ROWS, COUNT_OF(ROWS)};
