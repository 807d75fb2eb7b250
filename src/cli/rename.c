#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/line_diff.h"
#include "keybone/base/text.h"
#include "keybone/pack/rename.h"

static bool refuse_one_file(const char *path, RenameKind kind, Error *error)
{
    const char *arguments =
        kind == RENAME_CLIP ? "--clip OLD -c 'rename NEW'" : "--clip CLIP -c 'rename-bone OLD NEW'";
    return BAD_INPUT(error, "%s is not a pack's folder; in one file, use run FILE %s", path,
                     arguments);
}

static bool rename_in_pack(const Options *options, Error *error)
{
    const char *folder = options->operands.items[0];
    const char *clip = options_text(options, FLAG_CLIP);
    const char *bone = options_text(options, FLAG_BONE);
    const PackRename rename = {clip ? RENAME_CLIP : RENAME_BONE, clip ? clip : bone,
                               options_text(options, FLAG_AS)};
    const bool in_place = options_has(options, FLAG_IN_PLACE);
    if (!clip == !bone || !rename.to || !*rename.to)
        return BAD_INPUT(error, "rename needs --clip OLD or --bone OLD, and --as NEW");
    if (!file_is_folder(folder))
        return refuse_one_file(folder, rename.kind, error);
    if (in_place && file_is_archived(folder))
        return REFUSE(error, "%s is an archive, which is read-only; unpack it first", folder);
    RenamedFiles files = {0};
    Delivery delivery = {.options = options, .in_place = true};
    Buffer diff = {0};
    bool done = pack_rename(folder, &rename, &files, error);
    for (size_t i = 0; done && i < files.count; i++) {
        line_diff(files.items[i].path, &files.items[i].before, &files.items[i].after, &diff);
        if (in_place)
            delivery_add_file(&delivery, files.items[i].path, &files.items[i].after);
    }
    cli_print(&diff);
    done = delivery_finish(&delivery, done, error);
    buffer_truncate(&diff, 0);
    buffer_printf(
        &diff, in_place ? "changed %zu file%s" : "nothing was written; -i changes the %zu file%s",
        files.count, text_plural(files.count));
    if (done)
        cli_say(NULL, diff.data);
    buffer_free(&diff);
    renamed_files_free(&files);
    return done;
}

const Subcommand RENAME_SUBCOMMAND = {
    .name = "rename",
    .usage = "PACK (--clip OLD | --bone OLD) --as NEW [-i]",
    .summary = "Rename across a pack; without -i, only show the diff",
    .flags = FLAG(CLIP) | FLAG(BONE) | FLAG(AS) | FLAG(IN_PLACE),
    .least_operands = 1,
    .most_operands = 1,
    .run = rename_in_pack,
};
