#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/edit/journal.h"
#include "keybone/tui/tui.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_a_pack(void)
{
    return file_is_regular("pack.mcmeta") || file_is_folder("assets") ||
           file_is_folder("animations");
}

/* A file that cannot be read is named, and does not keep the rest from opening. */
static bool open_pack(Session *session, const char *folder, const Options *options, RigShelf *shelf,
                      Error *error)
{
    Inputs inputs = {0};
    Strings unread = {0};
    const Target *target = NULL;
    bool started = false;
    bool going = cli_target(options, &target, error);
    folder_find_json(folder, "", &inputs.paths);
    while (inputs.named.count < inputs.paths.count)
        ARRAY_PUSH(inputs.named, false);
    for (size_t i = 0; going && i < inputs.paths.count; i++) {
        Error fault = {0};
        Document *document = cli_open_input(&inputs, i, target, &fault);
        if (!document && fault.kind != ERROR_NONE)
            strings_add(&unread, fault.message);
        if (!document)
            continue;
        document_share_shelf(document, shelf);
        if (started) {
            workspace_add(&session->workspace, document);
            going = cli_dress(document, options, error);
        } else {
            started = going = cli_start(session, document, options, error);
        }
    }
    if (going && !started)
        going =
            BAD_INPUT(error, "%s",
                      unread.count ? unread.items[0] : "there is no animation file in that folder");
    for (size_t i = 0; going && i < unread.count; i++)
        strings_add(&session->notes, unread.items[i]);
    if (started && !going)
        session_free(session);
    strings_free(&unread);
    cli_inputs_free(&inputs);
    return going;
}

/* A file that has been damaged opens as a journal last knew it, so that the edits can be offered.
 */
static Document *open_from_journal(const char *path, const Target *target, const Error *fault)
{
    Journals *journals = journals_open();
    Recovery recovery;
    Error ignored;
    Document *document =
        journals_find(journals, path, &recovery, &ignored) && fault->line
            ? document_from_text(path, recovery.base.length ? &recovery.base : &recovery.text,
                                 target, &ignored)
            : NULL;
    recovery_free(&recovery);
    journals_close(journals, true);
    return document;
}

static bool open_file(Session *session, const char *path, const Options *options, RigShelf *shelf,
                      Error *error)
{
    OpenOptions how = {.may_be_new = true};
    Document *document =
        cli_target(options, &how.target, error) ? document_open(path, how, error) : NULL;
    document = document ? document : open_from_journal(path, how.target, error);
    if (document)
        document_share_shelf(document, shelf);
    if (!document || !cli_start(session, document, options, error))
        return false;
    char *folder = path_folder(path);
    if (!file_is_folder(folder))
        strings_printf(&session->notes, "there is no folder %s; make it before you save", folder);
    free(folder);
    return true;
}

/* Of several files with the clip the last is taken, since that is the one which Moves plays. */
static bool go_to_clip(Session *session, const Options *options, Error *error)
{
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        Document *document = session->workspace.documents.items[i];
        if (document_choose_clip(document, options_text(options, FLAG_CLIP), error) != NOT_FOUND)
            session->document = document;
    }
    const Clip *clip = cli_clip(session, options, error);
    if (clip)
        selection_set_clip(&session->selection, clip->name);
    return clip != NULL;
}

/* The dopesheet starts on the first clip that the scene plays. */
static void go_to_scene(Session *session, Scene *scene)
{
    const Strings *names = stage_clip_names(scene->stage);
    const Document *file = NULL;
    const char *clip = NULL;
    Error ignored;
    for (size_t i = 0; !file && i < names->count; i++)
        file = scene_find_clip(scene, names->items[i], &clip);
    if (file && session_open(session, file->path, &ignored))
        selection_set_clip(&session->selection, clip);
}

static bool run_editor(Session *session, const char *path, bool graph, const Options *options,
                       Error *error)
{
    const char *entity = options_text(options, FLAG_ENTITY);
    const bool named = options_has(options, FLAG_CLIP);
    Scene *scene = graph ? scene_for_graph(session, path, error)
                   : entity
                       ? scene_for_entity(session,
                                          &(EntityRequest){.pack = path,
                                                           .base = options_text(options, FLAG_BASE),
                                                           .id = entity},
                                          error)
                       : NULL;
    if (scene)
        go_to_scene(session, scene);
    if (((graph || entity) && !(scene && cli_steer(scene, options, error))) ||
        (named && !go_to_clip(session, options, error))) {
        scene_free(scene);
        return false;
    }
    session->in_script = false;
    return tui_run(session, scene, file_is_folder(path) && !named && !scene ? "clips" : "", error);
}

static bool edit(const Options *options, Error *error)
{
    if (options->operands.count == 0 && !is_in_a_pack())
        return BAD_INPUT(
            error,
            "give an animation file, a pack, or a name for a new file: keybone FILE (see --help)");
    const char *path = options->operands.count ? options->operands.items[0] : ".";
    const bool pack = file_is_folder(path);
    const bool graph = cli_is_graph(path);
    if (options_has(options, FLAG_ENTITY) && !pack)
        return BAD_INPUT(error, "--entity needs a pack's folder, and %s is none", path);
    if ((options_has(options, FLAG_SET) || options_has(options, FLAG_INPUTS)) && !graph &&
        !options_has(options, FLAG_ENTITY))
        return BAD_INPUT(error, "--set and --inputs go with a graph or with --entity");
    RigShelf *shelf = rig_shelf_create(options_text(options, FLAG_BASE));
    Session session;
    bool done = pack    ? open_pack(&session, path, options, shelf, error)
                : graph ? cli_start_blank(&session, options, error)
                        : open_file(&session, path, options, shelf, error);
    if (done) {
        done = run_editor(&session, path, graph, options, error);
        cli_say_notes("keybone", &session.notes);
        session_free(&session);
    }
    rig_shelf_free(shelf);
    return done;
}

static void describe_keys(Buffer *out)
{
    Strings lines = {0};
    tui_list_keys(&lines);
    buffer_add(out, "\nKeys:\n");
    for (size_t i = 0; i < lines.count; i++) {
        const int names = (int)strcspn(lines.items[i], "\t");
        buffer_printf(out, "%.*s%s\n", names, lines.items[i], lines.items[i] + names + 1);
    }
    strings_free(&lines);
}

const Subcommand EDIT_SUBCOMMAND = {
    .name = "edit",
    .usage = "[FILE | PACK | GRAPH] [--clip NAME | --entity ID]",
    .summary = "Open the editor; a FILE that does not exist is a new one",
    .flags = FLAG(CLIP) | FLAG(ENTITY) | FLAG(SET) | FLAG(INPUTS) | FLAG(BASE) | FLAG(TEXTURE) |
             FLAG(PAIR) | FLAG(NEGATE) | PLAYING_FLAGS,
    .most_operands = 1,
    .run = edit,
    .more_help = describe_keys,
};
