/* `keybone edit`: opens a file, a pack or a graph, and starts the editor on it. */
#include "cli.h"

#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "keybone/format/project.h"
#include "keybone/store/journal.h"
#include "keybone/tui/tui.h"
#include "output.h"
#include "scenes.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_a_pack(void)
{
    return file_is_regular("pack.mcmeta") || file_is_folder("assets") ||
           file_is_folder("animations");
}

/* A JSON file that has been found in the pack, whether or not it holds animations. */
typedef struct {
    char *path;
    FileStamp stamp; /* when it was last read */
    bool is_open;
} PackFile;

/* Remembers the files, so that a later search reads only those that are new or have changed. */
typedef struct {
    const char *folder;
    const Options *options;
    const Target *target;
    PackIndex *index;
    Session *session;
    ARRAY(PackFile) files;
    NameIndex file_index;
    bool stopped_early; /* the first search left files for the next one */
} Pack;

static void pack_free(Pack *pack)
{
    ARRAY_EACH (PackFile, file, pack->files)
        free(file->path);
    ARRAY_FREE(pack->files);
    names_free(&pack->file_index);
}

static PackFile *remember_file(Pack *pack, const char *path)
{
    const size_t index = names_get(&pack->file_index, path);
    if (index != NOT_FOUND)
        return &pack->files.items[index];
    char *copy = mem_strdup(path);
    names_put(&pack->file_index, copy, pack->files.count);
    ARRAY_PUSH(pack->files, (PackFile){.path = copy});
    return &pack->files.items[pack->files.count - 1];
}

static Inputs list_pack(const Pack *pack)
{
    Inputs inputs = cli_folder_inputs(pack->index, pack->folder);
    cli_inputs_add_projects(&inputs, pack->folder);
    return inputs;
}

/* NULL for a file of another kind, and for one that cannot be read, which `faults` hears of. */
static Document *read_pack_file(Pack *pack, Inputs *inputs, size_t index, Strings *faults)
{
    PackFile *file = remember_file(pack, inputs->paths.items[index]);
    Error fault = {0};
    file->stamp = file_stamp(file->path);
    const Target *target = project_is_named(file->path) ? NULL : pack->target;
    Document *document = cli_open_input(inputs, index, target, &fault);
    if (!document) {
        if (fault.kind != ERROR_NONE)
            strings_add_once(faults, fault.message);
        return NULL;
    }
    file->is_open = true;
    document->file.stamp = file->stamp;
    return document;
}

/* A file may also have been opened by name, or recovered, since the last search. */
static bool needs_reading(Pack *pack, const char *path)
{
    const PackFile *file = remember_file(pack, path);
    if (file->is_open || file_stamp_equal(file->stamp, file_stamp(path)))
        return false;
    /* Until the whole pack is open no command has run, so the costly question can be left out. */
    if (pack->session->pack.is_partly_open)
        return true;
    return session_find_open(pack->session, path, false) == NULL;
}

static void open_new_files(void *context)
{
    Pack *pack = context;
    Session *session = pack->session;
    Inputs inputs = list_pack(pack);
    for (size_t i = 0; i < inputs.paths.count; i++) {
        if (!needs_reading(pack, inputs.paths.items[i]))
            continue;
        Document *document = read_pack_file(pack, &inputs, i, &session->notes);
        if (!document)
            continue;
        workspace_add(&session->workspace, document);
        Error error;
        if (!cli_apply_rig_flags(document, pack->options, &error))
            strings_add(&session->notes, error.message);
    }
    cli_inputs_free(&inputs);
    session->pack.is_partly_open = false;
}

/* A damaged or missing file opens as its journal last knew it, so that the edits can be offered. */
static Document *open_from_journal(const char *path, const Target *target)
{
    UnsavedEdits edits;
    Error ignored;
    Document *document = NULL;
    if (journal_find(path, &edits, &ignored) && !unsaved_edits_are_to_rig(&edits))
        document = unsaved_edits_open(&edits, path, target, &ignored);
    unsaved_edits_free(&edits);
    return document;
}

/* A pack with no readable animation file still opens if there are edits to recover. */
static Document *open_any_from_journal(const Pack *pack)
{
    Strings paths = {0};
    Document *document = NULL;
    journal_list_files(pack->folder, &paths);
    for (size_t i = 0; !document && i < paths.count; i++)
        document = open_from_journal(paths.items[i], pack->target);
    if (document)
        resolver_share_index(document->resolver, pack->index);
    strings_free(&paths);
    return document;
}

static bool starts_in_clip_list(const char *path, const Options *options)
{
    return file_is_folder(path) && !options_has(options, FLAG_CLIP) &&
           !options_has(options, FLAG_ENTITY);
}

/* Whether the files have more clips than a tall screen lists. They must be several too, since the
 * list leaves out what all names share, and the clips of one file share their creature's name. */
static bool fill_first_frame(const Documents *documents)
{
    enum { LEAST_FILES = 16, LEAST_CLIPS = 200 };
    size_t clips = 0;
    for (size_t i = 0; i < documents->count && clips < LEAST_CLIPS; i++)
        clips += documents->items[i]->clips.count;
    return documents->count >= LEAST_FILES && clips >= LEAST_CLIPS;
}

static Documents read_pack(Pack *pack, Inputs *inputs, Strings *faults)
{
    const bool may_stop_early = starts_in_clip_list(pack->folder, pack->options);
    Documents documents = {0};
    for (size_t i = 0; i < inputs->paths.count && !pack->stopped_early; i++) {
        Document *document = read_pack_file(pack, inputs, i, faults);
        if (!document)
            continue;
        ARRAY_PUSH(documents, document);
        pack->stopped_early = may_stop_early && fill_first_frame(&documents);
    }
    Document *unsaved = documents.count ? NULL : open_any_from_journal(pack);
    if (unsaved)
        ARRAY_PUSH(documents, unsaved);
    return documents;
}

/* Takes the documents over, even when it fails. */
static bool start_session(const Pack *pack, const Documents *documents, Error *error)
{
    if (!cli_start(pack->session, documents->items[0], pack->options, error)) {
        for (size_t i = 1; i < documents->count; i++)
            document_free(documents->items[i]);
        return false;
    }
    bool started = true;
    for (size_t i = 1; i < documents->count; i++) {
        workspace_add(&pack->session->workspace, documents->items[i]);
        if (started)
            started = cli_apply_rig_flags(documents->items[i], pack->options, error);
    }
    if (!started)
        session_free(pack->session);
    return started;
}

/* A file that cannot be read is named, and does not keep the rest from opening. */
static bool open_pack(Pack *pack, Error *error)
{
    if (!cli_target(pack->options, &pack->target, error))
        return false;
    Inputs inputs = list_pack(pack);
    if (!cli_inputs_are_usable(&inputs, error)) {
        cli_inputs_free(&inputs);
        return false;
    }
    Strings faults = {0};
    Documents documents = read_pack(pack, &inputs, &faults);
    cli_inputs_free(&inputs);
    bool opened = false;
    if (documents.count)
        opened = start_session(pack, &documents, error);
    else if (faults.count)
        error_set(error, ERROR_INPUT, "%s", faults.items[0]);
    else
        error_set(error, ERROR_INPUT, "there is no animation file in that folder");
    if (opened) {
        pack->session->pack = (OpenPack){pack->folder, open_new_files, pack, pack->stopped_early};
        for (size_t i = 0; i < faults.count; i++)
            strings_add(&pack->session->notes, faults.items[i]);
    }
    ARRAY_FREE(documents);
    strings_free(&faults);
    return opened;
}

static bool open_file(Session *session, const char *path, const Options *options, PackIndex *index,
                      Error *error)
{
    OpenOptions how = {.may_be_new = true};
    if (!cli_target(options, &how.target, error))
        return false;
    Document *document = document_open(path, how, error);
    const bool damaged = !document && error->line > 0;
    if (damaged)
        document = open_from_journal(path, how.target);
    if (!document)
        return false;
    resolver_share_index(document->resolver, index);
    if (!cli_start(session, document, options, error))
        return false;
    char *folder = path_folder(path);
    if (!file_is_folder(folder))
        strings_printf(&session->notes, "there is no folder %s; make it before you save", folder);
    free(folder);
    return true;
}

/* Of several files with the clip the last is taken, since that is the one which Moves plays. A
 * project is taken only if no file that a game loads has the clip. */
static bool select_named_clip(Session *session, const Options *options, Error *error)
{
    bool is_found = false;
    for (size_t i = 0; i < session->workspace.documents.count; i++) {
        Document *document = session->workspace.documents.items[i];
        if (is_found && document_is_project(document))
            continue;
        if (document_choose_clip(document, options_text(options, FLAG_CLIP), error) == NOT_FOUND)
            continue;
        session->document = document;
        is_found = true;
    }
    const Clip *clip = cli_clip(session, options, error);
    if (clip)
        selection_set_clip(&session->selection, clip->name);
    return clip != NULL;
}

/* The dopesheet starts on the first clip that the scene plays. */
static void select_scene_clip(Session *session, Scene *scene)
{
    const Strings *names = stage_clip_names(scene->stage);
    const Document *file = NULL;
    const char *clip = NULL;
    Error ignored;
    for (size_t i = 0; !file && i < names->count; i++)
        file = scene_find_clip(scene, names->items[i], &clip);
    if (file && session_open(session, file->file.path, &ignored))
        selection_set_clip(&session->selection, clip);
}

/* Opens the scene that a graph or --entity asks for. Without either, the scene is NULL. */
static bool open_scene(Session *session, const char *path, bool graph, const Options *options,
                       Scene **scene, Error *error)
{
    const EntityRequest entity = {.index = resolver_index(session->document->resolver),
                                  .pack = path,
                                  .id = options_text(options, FLAG_ENTITY)};
    *scene = NULL;
    if (graph)
        *scene = scene_for_graph(session, path, error);
    else if (entity.id)
        *scene = scene_for_entity(session, &entity, error);
    else
        return true;
    if (!*scene)
        return false;
    select_scene_clip(session, *scene);
    return cli_steer(*scene, options, error);
}

static bool run_editor(Session *session, const char *path, bool graph, const Options *options,
                       Error *error)
{
    const bool clip_is_named = options_has(options, FLAG_CLIP);
    Scene *scene = NULL;
    bool ready = open_scene(session, path, graph, options, &scene, error);
    if (ready && clip_is_named)
        ready = select_named_clip(session, options, error);
    if (!ready) {
        scene_free(scene);
        return false;
    }
    session->in_script = false;
    project_take_warnings(&session->notes);
    return tui_run(session, scene, starts_in_clip_list(path, options) ? "clips" : "", error);
}

static bool edit(const Options *options, Error *error)
{
    if (options->operands.count == 0 && !is_in_a_pack())
        return BAD_INPUT(error, "give an animation file, a project, a pack, or a name for a new "
                                "file: keybone FILE (see --help)");
    const char *path = options->operands.count ? options->operands.items[0] : ".";
    const bool pack = file_is_folder(path);
    const bool graph = cli_is_graph(path);
    if (options_has(options, FLAG_ENTITY) && !pack)
        return BAD_INPUT(error, "--entity needs a pack's folder, and %s is none", path);
    const bool has_inputs = options_has(options, FLAG_SET) || options_has(options, FLAG_INPUTS);
    const bool has_scene = graph || options_has(options, FLAG_ENTITY);
    if (has_inputs && !has_scene)
        return BAD_INPUT(error, "--set and --inputs go with a graph or with --entity");
    PackIndex *index = pack_index_create(options_text(options, FLAG_BASE));
    Session session;
    Pack files = {.folder = path, .options = options, .index = index, .session = &session};
    bool done = false;
    if (pack)
        done = open_pack(&files, error);
    else if (graph)
        done = cli_start_blank(&session, options, error);
    else
        done = open_file(&session, path, options, index, error);
    if (done) {
        resolver_share_index(session.document->resolver, index);
        pack_index_read_through(index, workspace_read_open_rig, &session.workspace);
        done = run_editor(&session, path, graph, options, error);
        cli_say_notes("keybone", &session.notes);
        session_free(&session);
    }
    pack_free(&files);
    pack_index_free(index);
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
