/* The command that writes a file's rig, texture or target into the project's .keybone.json. */
#include "handlers.h"

#include <stdlib.h>

/* In the order of the command's choices. */
typedef enum { SETTING_RIG, SETTING_TEXTURE, SETTING_TARGET, SETTING_COUNT } Setting;

#define SETTING_CHOICES "rig|texture|target"

/* Without arguments it is what the user has chosen. What was merely found is left to be found. */
static bool read_wanted(const Call *call, bool wanted[SETTING_COUNT])
{
    Document *document = call->session->document;
    for (size_t i = 0; i < call->count; i++) {
        const size_t setting = call_choice(call, i, SETTING_CHOICES);
        if (setting == NOT_FOUND)
            return false;
        wanted[setting] = true;
    }
    if (call->count > 0)
        return true;
    const Target *stated = document->project.target;
    const bool target_is_stated =
        stated && target_listed(stated) == target_listed(document->runtime.target);
    wanted[SETTING_RIG] =
        resolver_rig_is_given(document->resolver) && !document_rig_is_stated(document);
    wanted[SETTING_TEXTURE] =
        resolver_texture_is_given(document->resolver) && !document_texture_is_stated(document);
    wanted[SETTING_TARGET] = document->target_source == TARGET_GIVEN && !target_is_stated;
    if (wanted[SETTING_RIG] || wanted[SETTING_TEXTURE] || wanted[SETTING_TARGET])
        return true;
    return REFUSE(call->error, "no new rig, texture or target has been chosen; to keep one that "
                               "was found, name it: remember rig");
}

static bool choose_rig(Document *document, ProjectChoices *choices, Error *error)
{
    const Rig *rig = document_rig(document);
    if (!rig)
        return REFUSE(error, "there is no rig to remember; choose one with: rig PATH");
    /* A built-in rig has no path, and its id is the name that loads it. */
    choices->rig = rig->path ? rig->path : rig->id;
    if (!rig->path)
        return true;
    const GeometrySet *set = pack_index_geometries(resolver_index(document->resolver), rig->path);
    if (set->geometries.count > 1)
        choices->geometry = rig->id;
    return true;
}

static void say_remembered(Session *session, const ProjectChoices *choices, const char *path)
{
    Strings names = {0};
    Buffer list = {0};
    if (choices->rig)
        strings_add(&names, "rig");
    if (choices->texture)
        strings_add(&names, "texture");
    if (choices->target)
        strings_add(&names, "target");
    strings_join_with(&names, "and", &list);
    /* A script's writes wait until all of it has run, and --dry-run drops them. */
    if (session->in_script)
        strings_printf(&session->notes, "%s gets the %s", path, buffer_text(&list));
    else
        strings_printf(&session->notes, "wrote the %s to %s", buffer_text(&list), path);
    buffer_free(&list);
    strings_free(&names);
}

static bool write_choices(Session *session, const ProjectChoices *choices, Error *error)
{
    Document *document = session->document;
    ProjectDraft draft;
    const bool written = project_draft(document->file.path, choices, &draft, error) &&
                         session_write_other(session, draft.path, &draft.text, true, error);
    if (written) {
        project_adopt(&draft);
        Error ignored;
        project_settings_for(document->file.path, &document->project, &ignored);
        say_remembered(session, choices, draft.path);
    }
    project_draft_free(&draft);
    return written;
}

static bool run_remember(const Call *call)
{
    Document *document = call->session->document;
    bool wanted[SETTING_COUNT] = {false};
    ProjectChoices choices = {0};
    if (!read_wanted(call, wanted))
        return false;
    if (wanted[SETTING_TARGET])
        choices.target = target_listed(document->runtime.target)->name;
    if (wanted[SETTING_RIG] && !choose_rig(document, &choices, call->error))
        return false;
    char *texture = wanted[SETTING_TEXTURE] ? document_texture_path(document) : NULL;
    if (wanted[SETTING_TEXTURE] && !texture)
        return REFUSE(call->error,
                      "there is no texture to remember; choose one with: texture PATH");
    choices.texture = texture;
    const bool written = write_choices(call->session, &choices, call->error);
    free(texture);
    return written;
}

static const Command ROWS[] = {
    {"remember", "[" SETTING_CHOICES "] [" SETTING_CHOICES "] [" SETTING_CHOICES "]",
     "Keep this file's rig, texture or target in " PROJECT_FILE_NAME, run_remember, NULL,
     KEEPS_PLAYING},
};

const CommandGroup PROJECT_COMMANDS = {"The project", ROWS, COUNT_OF(ROWS)};
