/* Commands that act on a clip as a whole: its name, its properties and its effects. */
#include "handlers.h"

#include "keybone/base/text.h"
#include "keybone/convert/copy_clip.h"
#include "keybone/edit/operations.h"
#include "keybone/pack/rename.h"

static bool run_clip(const Call *call)
{
    if (!clip_op_open(call->session, call->arguments[0], call->error))
        return false;
    document_show_clip(call->session->document, call->session->selection.clip);
    return true;
}

static bool run_new(const Call *call)
{
    return clip_op_new(call->session, call->arguments[0], call->error);
}

static bool run_duplicate(const Call *call)
{
    return clip_op_duplicate(call->session, call->arguments[0], call->error);
}

static bool run_copy_clip(const Call *call)
{
    const ClipCopy copy = {call->arguments[0], call_optional(call, 1), call->forced};
    return clip_copy_to_file(call->session, &copy, call->error);
}

static void warn_of_old_name(Session *session, const PackRename *rename)
{
    const Document *document = session->document;
    if (!text_equal(rename->from, rename->to))
        pack_warn_of_old_name(resolver_index(document->resolver), document->file.path,
                              document->runtime.target, rename, &session->notes);
}

static bool run_rename(const Call *call)
{
    Session *session = call->session;
    char *old_name = mem_strdup(session->selection.clip ? session->selection.clip : "");
    const bool renamed = clip_op_rename(session, call->arguments[0], call->error);
    if (renamed)
        warn_of_old_name(session, &(PackRename){RENAME_CLIP, old_name, call->arguments[0], NULL});
    mem_free(old_name);
    return renamed;
}

static bool run_delete_clip(const Call *call)
{
    return clip_op_delete(call->session, call->error);
}

static bool run_rename_bone(const Call *call)
{
    Session *session = call->session;
    const PackRename rename = {RENAME_BONE, call->arguments[0], call->arguments[1], NULL};
    if (!clip_op_rename_bone(session, rename.from, rename.to, call->error))
        return false;
    /* Nothing else can name a bone that the rig lacks, such as one that was mistyped. */
    const Rig *rig = document_rig(session->document);
    if (rig && document_is_project(session->document) && !rig_find_bone(rig, rename.to))
        strings_printf(&session->notes,
                       "the project has no group '%s', so these keys now move nothing; "
                       "'keybone rename' renames a group",
                       rename.to);
    else if (!rig || rig_find_bone(rig, rename.from))
        warn_of_old_name(session, &rename);
    return true;
}

static bool run_length(const Call *call)
{
    double seconds = 0;
    if (text_equal_folded(call->arguments[0], "auto"))
        return clip_op_length(call->session, NULL, call->error);
    if (!call_number(call, 0, &seconds))
        return false;
    if (seconds < 0.0001)
        return BAD_INPUT(call->error,
                         "a length must be at least 0.0001 s; 'length auto' removes it");
    return clip_op_length(call->session, &seconds, call->error);
}

static bool run_loop(const Call *call)
{
    static const LoopMode modes[] = {LOOP_ON, LOOP_OFF, LOOP_HOLD};
    const size_t choice = call_choice(call, 0, "on|off|hold");
    if (choice == NOT_FOUND)
        return false;
    return clip_op_loop(call->session, modes[choice], call->error);
}

static bool run_merge(const Call *call)
{
    return clip_op_merge(call->session, call->arguments[0], call->error);
}

/* A name may be cut short, as long as it is the start of one property only. Returns PROPERTY_COUNT
 * otherwise. */
static ClipProperty find_property(const char *typed)
{
    ClipProperty found = PROPERTY_COUNT;
    for (ClipProperty property = 0; property < PROPERTY_COUNT; property++) {
        if (!text_starts_with(CLIP_PROPERTIES[property], typed))
            continue;
        if (found != PROPERTY_COUNT)
            return PROPERTY_COUNT;
        found = property;
    }
    return found;
}

static bool explain_unknown_property(const char *typed, Error *error)
{
    Buffer names = {0};
    for (const char *const *name = CLIP_PROPERTIES; *name; name++)
        buffer_add_listed(&names, ", ", *name);
    error_set(error, ERROR_INPUT, "there is no property '%s'; there are %s", typed, names.data);
    buffer_free(&names);
    return false;
}

static bool run_property(const Call *call)
{
    const ClipProperty property = find_property(call->arguments[0]);
    if (property == PROPERTY_COUNT)
        return explain_unknown_property(call->arguments[0], call->error);
    return clip_op_property(call->session, property, call_optional(call, 1), call->error);
}

static bool put_effect(const Call *call, bool beside)
{
    const size_t kind = call_choice(call, 0, EFFECT_CHOICES);
    if (kind == NOT_FOUND)
        return false;
    return effect_op_put(call->session, (EffectKind)kind, call->arguments[1],
                         call_optional(call, 2), beside, call->error);
}

static bool run_effect(const Call *call)
{
    return put_effect(call, false);
}

static bool run_add_effect(const Call *call)
{
    return put_effect(call, true);
}

static bool run_rename_effect(const Call *call)
{
    return effect_op_rename(call->session, call->arguments[0], call->arguments[1], call->error);
}

static bool run_reparent(const Call *call)
{
    return rig_op_reparent(call->session, call->arguments[0], call->arguments[1], call->error);
}

static const Command ROWS[] = {
    {"clip", "CLIP", "Open a clip, and select all of it", run_clip, NULL, SELECTS_CLIP},
    {"new", "NAME", "Add an empty clip and open it", run_new, NULL, CHANGES_TEXT},
    {"duplicate", "NAME", "Copy the clip and open the copy", run_duplicate, NULL, CHANGES_TEXT},
    {"copy-clip", "PATH [NAME]",
     "Copy the whole clip into another file, converted for it; copy-clip! replaces one there",
     run_copy_clip, NULL, TAKES_FORCE | CHANGES_TEXT | NOT_AN_EDIT},
    {"rename", "NAME", "Rename the clip", run_rename, NULL, CHANGES_TEXT},
    {"delete-clip", "", "Delete the clip", run_delete_clip, NULL, CHANGES_TEXT},
    {"rename-bone", "BONE NAME", "Rename a bone in this clip", run_rename_bone, NULL, CHANGES_TEXT},
    {"length", "SECONDS|auto", "Set the clip's length; with auto it ends at its last key",
     run_length, NULL, CHANGES_TEXT},
    {"loop", "on|off|hold", "Make the clip loop, play once, or hold its last pose", run_loop, NULL,
     CHANGES_TEXT},
    {"property", "PROPERTY [VALUE]",
     "Set a clip property, such as blend_weight; without a value, remove it", run_property, NULL,
     CHANGES_TEXT},
    {"effect", EFFECT_CHOICES " TEXT [LOCATOR]",
     "Add or change a sound, particle or timeline effect at the playhead", run_effect, NULL,
     CHANGES_TEXT},
    {"add-effect", EFFECT_CHOICES " TEXT [LOCATOR]",
     "Add an effect at the playhead, keeping those already there", run_add_effect, NULL,
     CHANGES_TEXT},
    {"rename-effect", "TEXT NAME", "Rename a sound or a particle wherever this clip plays it",
     run_rename_effect, NULL, CHANGES_TEXT},
    {"merge", "CLIP", "Add another clip's motion onto this one", run_merge, NULL, CHANGES_TEXT},
    {"reparent", "BONE BONE|none",
     "Give a bone another parent in the rig's file, keeping its rest pose", run_reparent, NULL,
     CHANGES_TEXT},
};

const CommandGroup CLIP_COMMANDS = {"Clips", ROWS, COUNT_OF(ROWS)};
