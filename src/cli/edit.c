#include "cli.h"

#include "keybone/file.h"
#include "keybone/text.h"
#include "keybone/tui.h"

static bool edit(const Options *options, Error *error)
{
    if (options->operands.count == 0)
        return BAD_INPUT(
            error, "give an animation file, or a name for a new one: keybone FILE (see --help)");
    const char *path = options->operands.items[0];
    if (file_is_folder(path))
        return BAD_INPUT(error, "%s is a folder; 'keybone list %s' shows its animation files", path,
                         path);
    OpenOptions how = {.may_be_new = true};
    Session session;
    Document *document =
        cli_target(options, &how.target, error) ? document_open(path, how, error) : NULL;
    if (!document || !cli_start(&session, document, options, error))
        return false;
    session.in_script = false;
    const Clip *clip = options_has(options, FLAG_CLIP) ? cli_clip(&session, options, error) : NULL;
    if (clip)
        selection_set_clip(&session.selection, clip->name);
    const bool done = (clip || !options_has(options, FLAG_CLIP)) && tui_run(&session, error);
    cli_say_notes("keybone", &session.notes);
    session_free(&session);
    return done;
}

const Subcommand EDIT_SUBCOMMAND = {
    .name = "edit",
    .usage = "FILE [--clip NAME]",
    .summary = "Open the editor; a FILE that does not exist is a new one",
    .flags = FLAG(CLIP) | FLAG(TEXTURE) | FLAG(PAIR) | FLAG(NEGATE) | PLAYING_FLAGS,
    .most_operands = 1,
    .run = edit,
    .more_help = tui_describe_keys,
};
