/* `keybone rename`: renames a clip, a bone or an effect in every file of a pack, or in one
 * creature's, or in a Blockbench project. It prints the diff, and writes the files only with -i. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"
#include "keybone/format/project.h"
#include "keybone/pack/index.h"
#include "keybone/pack/rename.h"
#include "output.h"

static bool refuse_one_file(const char *path, RenameKind kind, Error *error)
{
    static const char *const arguments[] = {[RENAME_CLIP] = "--clip OLD -c 'rename NEW'",
                                            [RENAME_BONE] = "--clip CLIP -c 'rename-bone OLD NEW'",
                                            [RENAME_EFFECT] =
                                                "--each '*' -c 'rename-effect OLD NEW'"};
    return BAD_INPUT(error, "%s is not a pack's folder or a project; in one file, use run FILE %s",
                     path, arguments[kind]);
}

static bool read_rename(const Options *options, PackRename *rename, Error *error)
{
    static const Flag flags[] = {
        [RENAME_CLIP] = FLAG_CLIP, [RENAME_BONE] = FLAG_BONE, [RENAME_EFFECT] = FLAG_EFFECT};
    const char *to = options_text(options, FLAG_AS);
    size_t named = 0;
    for (RenameKind kind = 0; kind < COUNT_OF(flags); kind++) {
        if (!options_has(options, flags[kind]))
            continue;
        *rename =
            (PackRename){kind, options_text(options, flags[kind]), to, &options->values[FLAG_ONLY]};
        named++;
    }
    if (named != 1 || !to || !*to)
        return BAD_INPUT(error,
                         "rename needs --clip OLD, --bone OLD or --effect OLD, and --as NEW");
    return true;
}

static void say_outcome(size_t files, bool in_place)
{
    Buffer message = {0};
    if (in_place)
        buffer_printf(&message, "changed %zu file%s", files, text_plural(files));
    else
        buffer_printf(&message, "nothing was written; -i changes the %zu file%s", files,
                      text_plural(files));
    cli_say(NULL, message.data);
    buffer_free(&message);
}

static bool deliver(const RenamedFiles *files, const Options *options, Error *error)
{
    const bool in_place = options_has(options, FLAG_IN_PLACE);
    Delivery delivery = {.options = options, .in_place = true};
    Buffer diff = {0};
    for (size_t i = 0; i < files->count; i++) {
        format_show_change(files->items[i].path, &files->items[i].before, &files->items[i].after,
                           &diff);
        if (in_place)
            delivery_add_file(&delivery, files->items[i].path, &files->items[i].after);
    }
    cli_print(&diff);
    buffer_free(&diff);
    if (!delivery_finish(&delivery, true, error))
        return false;
    say_outcome(files->count, in_place);
    return true;
}

static void warn_of_projects(const char *folder, Strings *warnings)
{
    PackIndex *index = pack_index_create(NULL);
    Strings projects = {0};
    pack_index_list_named(index, folder, project_is_named, &projects);
    if (projects.count > 0)
        strings_printf(warnings,
                       "projects such as %s are not changed, so an export from one brings the old "
                       "name back; give 'keybone rename' each project too",
                       projects.items[0]);
    strings_free(&projects);
    pack_index_free(index);
}

static bool rename_in_project(const Document *document, const Options *options,
                              const PackRename *rename, Error *error)
{
    if (options_has(options, FLAG_ONLY))
        return BAD_INPUT(error, "--only is for a pack; a project is one creature already");
    RenamedFiles files = {0};
    Strings warnings = {0};
    const bool done = pack_rename_in_project(document->file.path, &document->file.text, rename,
                                             &files, &warnings, error) &&
                      deliver(&files, options, error);
    for (size_t i = 0; done && i < warnings.count; i++)
        cli_say("warning", warnings.items[i]);
    strings_free(&warnings);
    renamed_files_free(&files);
    return done;
}

/* A file that is named as a project gets the reason why it does not open. */
static bool rename_in_file(const char *path, const Options *options, const PackRename *rename,
                           Error *error)
{
    const bool is_named_project = project_is_named(path);
    Document *document = NULL;
    if (is_named_project || file_is_regular(path))
        document = document_open(path, (OpenOptions){0}, error);
    bool done = false;
    if (document && document_is_project(document))
        done = rename_in_project(document, options, rename, error);
    else if (document || !is_named_project)
        done = refuse_one_file(path, rename->kind, error);
    document_free(document);
    return done;
}

static bool rename_in_pack(const Options *options, Error *error)
{
    const char *folder = options->operands.items[0];
    PackRename rename;
    if (!read_rename(options, &rename, error))
        return false;
    if (options_has(options, FLAG_IN_PLACE) && file_is_archived(folder))
        return REFUSE(error, "%s is an archive, which is read-only; unpack it first", folder);
    if (!file_is_folder(folder))
        return rename_in_file(folder, options, &rename, error);
    RenamedFiles files = {0};
    Strings warnings = {0};
    bool done = pack_rename(folder, &rename, &files, &warnings, error);
    if (done) {
        warn_of_projects(folder, &warnings);
        done = deliver(&files, options, error);
    } else {
        PackIndex *index = pack_index_create(NULL);
        cli_note_passed_projects(index, folder);
        pack_index_free(index);
    }
    for (size_t i = 0; done && i < warnings.count; i++)
        cli_say("warning", warnings.items[i]);
    strings_free(&warnings);
    renamed_files_free(&files);
    return done;
}

const Subcommand RENAME_SUBCOMMAND = {
    .name = "rename",
    .usage =
        "PACK|PROJECT (--clip OLD | --bone OLD | --effect OLD) --as NEW [--only CREATURE] [-i]",
    .summary = "Rename across a pack or a project; without -i, only show the diff",
    .flags = FLAG(CLIP) | FLAG(BONE) | FLAG(EFFECT) | FLAG(AS) | FLAG(ONLY) | FLAG(IN_PLACE),
    .least_operands = 1,
    .most_operands = 1,
    .run = rename_in_pack,
};
