/* `keybone new`: starts a pack, from the files that the target's row lists. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool add_uuid(Buffer *out, Error *error)
{
    unsigned char bytes[16];
    if (getentropy(bytes, sizeof bytes) != 0)
        return REFUSE(error, "cannot make a UUID: %s", strerror(errno));
    /* The marks of a random one: version 4, variant 1. */
    bytes[6] = (unsigned char)((bytes[6] & 0x0F) | 0x40);
    bytes[8] = (unsigned char)((bytes[8] & 0x3F) | 0x80);
    buffer_add_char(out, '"');
    for (size_t i = 0; i < sizeof bytes; i++) {
        const bool starts_group = i == 4 || i == 6 || i == 8 || i == 10;
        if (starts_group)
            buffer_add_char(out, '-');
        buffer_printf(out, "%02x", bytes[i]);
    }
    buffer_add_char(out, '"');
    return true;
}

/* In a starter file's text, $ stands for the pack's name, # for a new UUID and ' for ". */
static bool fill_in(const char *text, const char *name, Buffer *out, Error *error)
{
    for (; *text; text++) {
        switch (*text) {
        case '$':
            json_quote(out, name);
            break;
        case '#':
            if (!add_uuid(out, error))
                return false;
            break;
        case '\'':
            buffer_add_char(out, '"');
            break;
        default:
            buffer_add_char(out, *text);
        }
    }
    return true;
}

static bool add_files(Delivery *delivery, const char *folder, const StarterFile *files,
                      Error *error)
{
    /* The pack is named after its folder, which may have been given as "." or may not exist yet. So
     * the folder is made first, and then found as that of an imagined file inside it. */
    char *inside = path_join(folder, "pack");
    folders_make_for(inside, NULL);
    char *absolute = path_absolute_folder(inside);
    bool filled = true;
    for (const StarterFile *file = files; filled && file->path; file++) {
        Buffer text = {0};
        char *path = path_join(folder, file->path);
        filled = fill_in(file->text, path_name(absolute), &text, error);
        folders_make_for(path, NULL);
        delivery_add_file(delivery, path, &text);
        buffer_free(&text);
        free(path);
    }
    free(absolute);
    free(inside);
    return filled;
}

static bool start_pack(const Options *options, Error *error)
{
    const char *folder = options->operands.items[0];
    const Target *target = NULL;
    Strings entries = {0};
    Delivery delivery;
    if (!cli_target(options, &target, error))
        return false;
    if (!*folder || !target || !target->pack.starter)
        return target_complain(error, "new needs a folder, and {starter flags}");
    folder_list(folder, &entries);
    const bool taken = entries.count > 0 || (file_exists(folder) && !file_is_folder(folder));
    strings_free(&entries);
    if (taken)
        return REFUSE(error, "%s is not an empty folder", folder);
    const bool ready = delivery_begin(&delivery, options, error) &&
                       add_files(&delivery, folder, target->pack.starter, error);
    if (!delivery_finish(&delivery, ready, error))
        return false;
    cli_say(folder, "the pack has one clip to start from; give the folder to keybone to edit it");
    return true;
}

const Subcommand NEW_SUBCOMMAND = {
    .name = "new",
    .usage = "FOLDER --target {starter choices}",
    .summary = "Start a pack in a new or empty folder",
    .flags = FLAG(TARGET),
    .least_operands = 1,
    .most_operands = 1,
    .run = start_pack,
};
