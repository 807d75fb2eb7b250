/* Commands that open, save and export files, and that choose the target, rig and variables with
 * which a file is played. */
#include "handlers.h"

#include "export_java.h"
#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/convert/export.h"
#include "keybone/store/reconcile.h"

static bool run_target(const Call *call)
{
    const Target *target = target_find(call->arguments[0], call->error);
    if (!target || !document_allows_target(call->session->document, target, call->error))
        return false;
    document_set_target(call->session->document, target);
    return true;
}

static bool run_rig(const Call *call)
{
    Document *document = call->session->document;
    if (!document_load_rig(document, call->arguments[0], call_optional(call, 1), call->error))
        return false;
    const Rig *rig = resolver_known_rig(document->resolver);
    for (size_t i = 0; i < rig->notes.count; i++)
        strings_add(&call->session->notes, rig->notes.items[i]);
    return true;
}

static bool run_texture(const Call *call)
{
    const char *path = call_optional(call, 0);
    Image image = {0};
    if (path && !image_read(path, &image, call->error))
        return false;
    image_free(&image);
    document_give_texture(call->session->document, path);
    return true;
}

static bool run_var(const Call *call)
{
    if (call->count == 1)
        return session_unset_var(call->session, call->arguments[0], call->error);
    return session_set_var(call->session, call->arguments[0], call->arguments[1], call->error);
}

static bool run_export(const Call *call)
{
    Session *session = call->session;
    const char *path = call->arguments[1];
    const JavaForm form = java_form_named(call->arguments[0]);
    ExportOptions options = {.tolerance = DEFAULT_TOLERANCE,
                             .length = session->bake_length,
                             .path = path,
                             .inputs = session->inputs};
    if (!export_find_target(call->arguments[0], &options.to, call->error))
        return false;
    if (call->count > 2 && !number_parse(call->arguments[2], &options.tolerance))
        return BAD_INPUT(call->error,
                         "'%s' is not a number of degrees (double quotes keep spaces in a path)",
                         call->arguments[2]);
    if (!tolerance_is_usable(options.tolerance, call->error))
        return false;
    if (form != JAVA_FORM_NONE)
        return run_java_export(call, form, &options);
    Export export;
    bool done = export_document(session->document, &options, &export, &session->notes, call->error);
    if (done)
        done = session_write_other(session, path, &export.text, call->forced, call->error);
    if (done && !session->in_script)
        strings_printf(&session->notes, "exported to %s", path);
    if (done)
        export_describe(&export, &session->notes);
    export_free(&export);
    return done;
}

static bool run_write(const Call *call)
{
    return session_save(call->session, call_optional(call, 0), call->forced, call->error);
}

static bool run_quit(const Call *call)
{
    call->session->state = call->forced ? SESSION_ABANDONED : SESSION_QUIT;
    return true;
}

static bool run_write_quit(const Call *call)
{
    if (!session_save_all(call->session, call->forced, call->error))
        return false;
    call->session->state = SESSION_QUIT;
    return true;
}

static bool run_open(const Call *call)
{
    return session_open(call->session, call->arguments[0], call->error);
}

/* The place of `ignore` among the choices of `reload`. The others are the values of Winner. */
enum { RELOAD_IGNORE = WINNER_THEIRS + 1 };

static bool reload_document(const Call *call, Document *document, size_t choice)
{
    if (choice == RELOAD_IGNORE) {
        if (!file_is_regular(document->file.path))
            return true;
        return file_text_overlook_disk(&document->file, call->error);
    }
    if (!file_text_changed_on_disk(&document->file))
        return true;
    return session_reload(call->session, document, (Winner)choice, call->error);
}

static bool run_reload(const Call *call)
{
    const Documents *documents = &call->session->workspace.documents;
    const char *only_path = call_optional(call, 1);
    size_t choice = WINNER_NONE;
    if (call->count > 0)
        choice = call_choice(call, 0, WINNER_CHOICES "|ignore");
    if (choice == NOT_FOUND)
        return false;
    workspace_refresh_index(&call->session->workspace);
    bool found = false;
    for (size_t i = 0; i < documents->count; i++) {
        Document *document = documents->items[i];
        if (only_path && !document_is_at(document, only_path))
            continue;
        found = true;
        /* The rig or its texture may have appeared or changed too. */
        if (!only_path)
            resolver_forget_rig(document->resolver);
        if (!reload_document(call, document, choice))
            return false;
    }
    if (only_path && !found)
        return REFUSE(call->error, "%s is not open", only_path);
    return true;
}

static const Command ROWS[] = {
    {"target", TARGET_CHOICES, "Choose the game or mod that the file is played and written for",
     run_target, NULL, 0},
    {"rig", "PATH|player|bedrock-player|pal-player [GEOMETRY]",
     "Choose the rig, the model that the clips move", run_rig, NULL, 0},
    {"texture", "[PATH]",
     "Use this PNG or TGA as the texture; without PATH, go back to the automatic one", run_texture,
     NULL, 0},
    {"var", "VARIABLE [VALUE]", "Give a Molang variable or query a value; without one, unset it",
     run_var, NULL, KEEPS_PLAYING},
    {"export", TARGET_EXPORT_CHOICES JAVA_FORM_CHOICES " PATH [DEGREES]",
     "Export a copy that plays the same in another game or mod", run_export, NULL, TAKES_FORCE},
    {"open", "PATH", "Go to another file, keeping this one open", run_open, NULL, 0},
    {"reload", "[" WINNER_CHOICES "|ignore [PATH]]",
     "Merge in changes made on disk; mine or theirs says who wins a conflict", run_reload, NULL,
     KEEPS_PLAYING | RELOADS},
    {"write", "[PATH]", "Save, or write a copy; write! overwrites without asking", run_write, "w",
     TAKES_FORCE | KEEPS_PLAYING | WORKS_ON_STAGE | WORKS_IN_TINY_WINDOW},
    {"quit", "", "Quit; quit! throws unsaved changes away", run_quit, "q", TAKES_FORCE},
    {"wq", "", "Save every changed file, and quit", run_write_quit, NULL, TAKES_FORCE},
};

const CommandGroup FILE_COMMANDS = {"Files and exporting", ROWS, COUNT_OF(ROWS)};
