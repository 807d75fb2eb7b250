/* Chooses how a clip is copied. Between files that play alike its text is copied. Otherwise it is
 * first exported on its own, so it is converted and measured just as in any export. */
#include "copy_clip_parts.h"

#include "keybone/anim/fit.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/convert/export.h"
#include "keybone/edit/retarget.h"
#include "keybone/format/project.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Session *session;
    const ClipCopy *request;
    Document *from, *to;
    const Clip *clip;
    const char *name; /* of the copy; NULL until that is settled */
    Arena arena;
} Copier;

static bool is_project(const Document *document)
{
    return document->clips.format == &PROJECT_FORMAT;
}

/* A loose file with no clips has nothing to guess a target from, so it takes the clip's. */
static void settle_target(Document *to, const Document *from)
{
    if (to->target_source == TARGET_GUESSED && to->clips.count == 0)
        document_set_target(to, is_project(from) ? target_reference()
                                                 : target_listed(from->runtime.target));
}

static bool claim_name(Copier *copier, const char *name, Error *error)
{
    copier->name = arena_strdup(&copier->arena, name);
    if (copier->request->force || document_find_clip(copier->to, name) == NOT_FOUND)
        return true;
    error_set(error, ERROR_REFUSED, "%s already has a clip '%s'; copy-clip! replaces it",
              document_name(copier->to), name);
    error->forceable = true;
    return false;
}

/* An export calls a project's `walk` `animation.STEM.walk`, so a clip of that name goes back to
 * `walk`. Returns NULL if the project has no such clip. */
static const char *name_before_export(const Document *project, const char *name)
{
    static const char head[] = "animation.";
    if (!text_starts_with(name, head) || document_find_clip(project, name) != NOT_FOUND)
        return NULL;
    for (const char *dot = strchr(name + strlen(head), '.'); dot; dot = strchr(dot + 1, '.'))
        for (size_t i = 0; i < project->clips.count; i++)
            if (text_equal_folded(project->clips.items[i].name, dot + 1))
                return project->clips.items[i].name;
    return NULL;
}

static const char *wanted_name(const Copier *copier)
{
    if (copier->request->name)
        return copier->request->name;
    const bool may_return = is_project(copier->to) && !is_project(copier->from);
    const char *first = may_return ? name_before_export(copier->to, copier->clip->name) : NULL;
    return first ? first : copier->clip->name;
}

/* The source's text without its other clips. The copy borrows the source's rig. */
static Document *clip_alone(const Copier *copier, Error *error)
{
    const Document *from = copier->from;
    const ClipTable *clips = &from->clips;
    const ClipSlot *slot = &clips->items[document_find_clip(from, copier->clip->name)];
    const bool name_is_outside = !clips->format->name_member;
    const size_t start = name_is_outside ? slot->name_start : slot->start;
    const size_t head_end = name_is_outside ? clips->items[0].name_start : clips->items[0].start;
    const size_t tail_start = clips->items[clips->count - 1].end;
    const Buffer *whole = &from->file.text;
    Buffer text = {0};
    buffer_append(&text, whole->data, head_end);
    buffer_append(&text, whole->data + start, slot->end - start);
    buffer_append(&text, whole->data + tail_start, whole->length - tail_start);
    Document *alone = document_from_text(from->file.path, &text, from->runtime.target, error);
    if (alone)
        document_borrow_resolver(alone, from);
    return alone;
}

/* Lists the clip's bones that the other file's rig lacks. Returns false if it has no rig. */
static bool list_missing_bones(const Copier *copier, const Clip *clip, Strings *missing)
{
    const Rig *rig = document_rig(copier->to);
    for (size_t i = 0; rig && i < clip->bone_count; i++)
        if (!rig_find_bone(rig, clip->bones[i].name))
            strings_add(missing, clip->bones[i].name);
    return rig != NULL;
}

static void note_molang(void *found, const Bone *bone, const Channel *channel, const Key *key,
                        const Part *part)
{
    (void)bone, (void)channel, (void)key, (void)part;
    *(bool *)found = true;
}

/* A project takes the keys of the reference target, whose Molang it shares. If it has easings too,
 * a clip that needs no translation keeps its own. */
static const Target *export_target(const Copier *copier)
{
    const Target *from = copier->from->runtime.target;
    const Target *to = copier->to->runtime.target;
    if (!is_project(copier->to))
        return target_listed(to);
    bool has_molang = false;
    clip_each_molang(copier->clip, note_molang, &has_molang);
    const bool keeps_easings = to->ease && from->ease && !from->bends && !has_molang;
    return keeps_easings && !is_project(copier->from) ? target_listed(from) : target_reference();
}

static ExportOptions export_options(Copier *copier)
{
    char *stem = path_stem(copier->to->file.path);
    ExportOptions options = {.to = export_target(copier),
                             .tolerance = DEFAULT_TOLERANCE,
                             .length = copier->session->bake_length,
                             .prefix = arena_strdup(&copier->arena, stem),
                             .path = is_project(copier->to) ? NULL : copier->to->file.path,
                             .inputs = copier->session->inputs};
    free(stem);
    Strings missing = {0};
    if (is_project(copier->to) && list_missing_bones(copier, copier->clip, &missing))
        options.keep_bones = missing.count == 0;
    strings_free(&missing);
    return options;
}

/* Takes the export's text over. */
static bool put_export(Copier *copier, Export *export, const Target *target, Error *error)
{
    Document *exported = document_from_text("-", &export->text, target, error);
    if (!exported)
        return false;
    const Clip *clip = document_clip(exported, exported->clips.count - 1);
    const bool keeps_name = copier->request->name || is_project(copier->to);
    bool done =
        copier->name || claim_name(copier, keeps_name ? wanted_name(copier) : clip->name, error);
    if (done && is_project(copier->to))
        done = copy_clip_into_project(copier->session, exported, clip, copier->name, error);
    else if (done)
        done = copy_clip_text(copier->session, exported, clip, copier->name, error);
    document_free(exported);
    return done;
}

static void note_conversion(const Copier *copier)
{
    Strings *notes = &copier->session->notes;
    if (is_project(copier->from) && is_project(copier->to))
        strings_printf(notes, "baked, since %s would not play its easings or quaternions",
                       document_name(copier->to));
    else
        strings_printf(notes, "converted from %s to %s", copier->from->runtime.target->name,
                       copier->to->runtime.target->name);
}

static bool copy_converted(Copier *copier, Error *error)
{
    Strings *notes = &copier->session->notes;
    Document *alone = clip_alone(copier, error);
    if (!alone)
        return false;
    const ExportOptions options = export_options(copier);
    Export export;
    const bool done = export_document(alone, &options, &export, notes, error) &&
                      put_export(copier, &export, options.to, error);
    if (done) {
        note_conversion(copier);
        /* The clip's new name is told once it has been copied. */
        export.clips.count = 0;
        export_describe(&export, notes);
    }
    export_free(&export);
    document_free(alone);
    return done;
}

static bool copy_to_project(Copier *copier, Error *error)
{
    Session *session = copier->session;
    const size_t earlier_changes = session->workspace.pending.changes.count;
    if (!claim_name(copier, wanted_name(copier), error))
        return false;
    if (!is_project(copier->from))
        return copy_converted(copier, error);
    bool plays_alike = false;
    if (!copy_clip_between_projects(session, copier->from, copier->clip, copier->name, &plays_alike,
                                    error))
        return false;
    if (plays_alike)
        return true;
    workspace_roll_back(&session->workspace, earlier_changes);
    return copy_converted(copier, error);
}

static bool copy_by_best_way(Copier *copier, Error *error)
{
    const bool is_within_file = copier->from == copier->to;
    if (is_project(copier->to) && !is_within_file)
        return copy_to_project(copier, error);
    if (!target_plays_like(copier->from->runtime.target, copier->to->runtime.target))
        return copy_converted(copier, error);
    return claim_name(copier, wanted_name(copier), error) &&
           copy_clip_text(copier->session, copier->from, copier->clip, copier->name, error);
}

/* A rig that is only guessed was chosen partly by the copy's own bones, and so says nothing. */
static void warn_of_missing_bones(const Copier *copier, const Clip *copy)
{
    const Rig *rig = document_rig(copier->to);
    if (!rig || rig->certainty == RIG_GUESSED)
        return;
    Strings bones = {0};
    for (size_t i = 0; i < copy->bone_count; i++)
        strings_add(&bones, copy->bones[i].name);
    retarget_suggest(rig, copy, &bones, &copier->session->notes);
    strings_free(&bones);
}

static void describe_copy(const Copier *copier)
{
    Strings *notes = &copier->session->notes;
    Document *to = copier->to;
    const Clip *copy = document_clip(to, document_find_clip(to, copier->name));
    const bool is_renamed = !text_equal(copier->name, copier->clip->name);
    if (is_renamed && !copier->request->name)
        strings_printf(notes, "in %s it is named '%s'", document_name(to), copier->name);
    if (to->runtime.target->prefixed_names && !clip_name_is_legal(copier->name))
        strings_printf(notes,
                       "%s does not allow the name '%s'; it takes those like animation.mob.walk",
                       to->runtime.target->title, copier->name);
    warn_of_missing_bones(copier, copy);
    if (!json_same_meaning(copier->clip->file_pivots, copy->file_pivots) ||
        !json_same_meaning(copier->clip->file_parents, copy->file_parents))
        strings_add(notes, "the two files state different pivots or parents for all their clips, "
                           "and those were not copied");
}

bool clip_copy_to_file(Session *session, const ClipCopy *copy, Error *error)
{
    Copier copier = {.session = session,
                     .request = copy,
                     .from = session->document,
                     .clip = session_need_clip(session, error)};
    if (!copier.clip)
        return false;
    if (copy->name && !*copy->name)
        return BAD_INPUT(error, "a clip needs a name");
    copier.to = session_open_destination(session, copy->path, error);
    if (!copier.to)
        return false;
    if (copier.to == copier.from && text_equal(wanted_name(&copier), copier.clip->name))
        return FOUND_NOTHING(error, "the clip is in that file already; a copy there needs a name");
    settle_target(copier.to, copier.from);

    Selection selection = {0};
    selection_copy(&selection, &session->selection);
    session->document = copier.to;
    const bool done = copy_by_best_way(&copier, error);
    if (done)
        describe_copy(&copier);
    session->document = copier.from;
    selection_copy(&session->selection, &selection);
    selection_free(&selection);
    arena_free(&copier.arena);
    return done;
}
