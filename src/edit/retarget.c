/* Retargets a clip in three edits. The first changes the keys while the bones still have the
 * source's names, and takes out the bones that have no partner. The second renames the bones. The
 * third keeps the clip as long as it was. */
#include "retarget_parts.h"

#include "keybone/base/file.h"
#include "keybone/base/path.h"
#include "keybone/base/text.h"
#include "keybone/format/format.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BONES_NAMED = 4 };

typedef struct {
    const char *from, *to;
} Rename;

typedef ARRAY(Rename) Renames;

/* NULL if the file is no animation file, or has no rig. */
static Rig *rig_of_animation_file(const char *path, PackIndex *index)
{
    Error ignored;
    Document *other = document_open(path, (OpenOptions){.index = index}, &ignored);
    if (!other)
        return NULL;
    const char *clip = other->clips.count > 0 ? other->clips.items[0].name : NULL;
    Rig *rig = document_copy_rig(other, document_clip_rig(other, clip));
    document_free(other);
    return rig;
}

Rig *retarget_load_rig(Session *session, const char *name, Error *error)
{
    const Document *document = session->document;
    const bool shows_own_model =
        document_is_project(document) && !resolver_rig_is_given(document->resolver);
    if (shows_own_model && document_is_at(document, name))
        return document_copy_rig(document, document_rig(session->document));
    const char *mark = file_exists(name) ? NULL : strrchr(name, '#');
    char *path = mem_strndup(name, mark ? (size_t)(mark - name) : strlen(name));
    const RigRequest request = {.target = document->runtime.target,
                                .bones = &(Strings){0},
                                .geometry = mark ? mark + 1 : NULL,
                                .index = resolver_index(document->resolver)};
    Rig *rig = pack_load_rig(path, &request, error);
    if (!rig && !mark && file_is_regular(path))
        rig = rig_of_animation_file(path, request.index);
    free(path);
    return rig;
}

static size_t source_bone_of(const Rig *rig, const char *name)
{
    const RigBone *bone = rig_name_means_root(rig, name) ? rig->root : rig_find_bone(rig, name);
    return bone ? (size_t)(bone - rig->bones) : NOT_FOUND;
}

/* The pose stands at rest, but with whatever else the clip decides, such as a pivot. */
static Pose *rest_pose(const Rig *rig, const Clip *clip, MolangScope *scope)
{
    Pose *pose = pose_create(rig);
    const BoneValues rest = bone_values_default();
    pose_play(pose, clip, 0, scope);
    for (size_t i = 0; i < rig->bone_count; i++)
        pose_place_bone(pose, i, &rest);
    return pose;
}

static void begin(Retargeting *job, Session *session, const Clip *clip)
{
    const Rig *from = job->map->from.rig;
    const Clip keyless = {.name = clip->name, .runtime = clip->runtime};
    draft_begin(&job->draft, session, clip);
    job->length = clip->length;
    job->from_rest = rest_pose(from, &keyless, &job->draft.scope);
    job->onto_rest = rest_pose(job->map->onto.rig, &keyless, &job->draft.scope);
    job->moving = rest_pose(from, clip, &job->draft.scope);
    job->keyed = mem_alloc(from->bone_count, sizeof(const Bone *));
    for (size_t i = 0; i < clip->bone_count; i++) {
        const size_t bone = source_bone_of(from, clip->bones[i].name);
        if (bone == NOT_FOUND)
            continue;
        if (!job->keyed[bone] || text_equal(clip->bones[i].name, from->bones[bone].name))
            job->keyed[bone] = &clip->bones[i];
    }
}

static void end(Retargeting *job)
{
    pose_free(job->from_rest);
    pose_free(job->onto_rest);
    pose_free(job->moving);
    free(job->keyed);
}

static void raise_outcome(RetargetOutcome *outcome, RetargetOutcome to)
{
    if (to > *outcome)
        *outcome = to;
}

static bool draft_pair(Retargeting *job, size_t onto, RetargetOutcome *outcomes, Error *error)
{
    Transfer transfer;
    transfer_open(&transfer, job, onto);
    bool done = true;
    for (ChannelKind kind = 0; done && kind <= CHANNEL_SCALE; kind++) {
        RetargetOutcome outcome = RETARGET_UNKEYED;
        done = retarget_channel(&transfer, kind, &outcome, error);
        raise_outcome(&outcomes[transfer.partner], outcome);
        if (!done)
            error_prefix(error, "%s: %s %s: ", job->draft.clip->name,
                         job->map->from.rig->bones[transfer.partner].name, channel_name(kind));
    }
    transfer_close(&transfer);
    return done;
}

static void drop_bone(Retargeting *job, const Bone *bone)
{
    for (ChannelKind kind = 0; kind < channel_kinds_of(job->draft.target); kind++) {
        ChannelDraft *channel =
            draft_channel(&job->draft, bone->name, kind, (Times){TIMES_ALL, 0, 0});
        channel->keys.count = 0;
        channel->dropped = true;
    }
}

static bool is_paired_destination(const BoneMap *map, const char *name)
{
    const RigBone *bone = rig_find_bone(map->onto.rig, name);
    return bone && map->onto.links[bone - map->onto.rig->bones].partner != NOT_FOUND;
}

/* An entry for no bone of the source, such as a weight for a face, stays unless it is in the way.
 */
static void drop_unpaired(Retargeting *job, RetargetOutcome *outcomes)
{
    const Clip *clip = job->draft.clip;
    const BoneMap *map = job->map;
    Strings strangers = {0};
    for (size_t i = 0; i < clip->bone_count; i++) {
        const Bone *entry = &clip->bones[i];
        const size_t bone = source_bone_of(map->from.rig, entry->name);
        if (bone != NOT_FOUND && map->from.links[bone].partner == NOT_FOUND) {
            outcomes[bone] = RETARGET_DROPPED;
            drop_bone(job, entry);
        } else if (bone != NOT_FOUND && job->keyed[bone] == entry) {
            raise_outcome(&outcomes[bone], RETARGET_KEPT);
        } else if (is_paired_destination(map, entry->name)) {
            drop_bone(job, entry);
            strings_printf(job->draft.notes,
                           "%s: the keys of '%s' moved nothing on %s, and gave way to a pair",
                           clip->name, entry->name, rig_title(map->from.rig));
        } else {
            strings_add(&strangers, entry->name);
        }
    }
    Buffer names = {0};
    strings_join(&strangers, MOST_BONES_NAMED, &names);
    if (strangers.count > 0)
        strings_printf(job->draft.notes, "%s: left as they are, since %s has no such bones: %s",
                       clip->name, rig_title(map->from.rig), buffer_text(&names));
    buffer_free(&names);
    strings_free(&strangers);
}

static bool draft_keys(Retargeting *job, RetargetOutcome *outcomes, Error *error)
{
    const Clip *clip = job->draft.clip;
    const MappedRig *onto = &job->map->onto;
    for (size_t i = 0; i < onto->rig->bone_count; i++)
        if (onto->links[i].partner != NOT_FOUND && !draft_pair(job, i, outcomes, error))
            return false;
    drop_unpaired(job, outcomes);
    if (job->period.kind == PERIOD_FOUND) {
        clip->format->set_loop(&job->draft.json, clip, LOOP_ON);
        strings_add(job->draft.notes, period_notice(&job->draft.json.arena, clip, job->period));
    }
    return true;
}

static const Clip *clip_named(Session *session, const char *name)
{
    return document_clip(session->document, document_find_clip(session->document, name));
}

/* The name that the entry has on the destination. An unpaired one can still be there, if it holds
 * more than keys, and must then not take a pair's name. */
static const char *new_name(Arena *arena, const BoneMap *map, const Clip *clip, const Bone *entry)
{
    const Rig *from = map->from.rig;
    const size_t bone = source_bone_of(from, entry->name);
    const bool is_paired = bone != NOT_FOUND && map->from.links[bone].partner != NOT_FOUND;
    const Bone *played = is_paired ? clip_find_bone(clip, from->bones[bone].name) : NULL;
    if (!is_paired || (played && played != entry)) {
        if (is_paired_destination(map, entry->name))
            return arena_printf(arena, "%s_unpaired", entry->name);
        return entry->name;
    }
    const RigBone *partner = &map->onto.rig->bones[map->from.links[bone].partner];
    const bool stays_root =
        rig_name_means_root(from, entry->name) && partner == map->onto.rig->root;
    return stays_root ? entry->name : partner->name;
}

static bool apply_renames(Session *session, const char *name, const Renames *renames, Error *error)
{
    if (renames->count == 0)
        return true;
    const Clip *clip = clip_named(session, name);
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    ARRAY_EACH (const Rename, rename, *renames) {
        const Bone *bone = clip_find_bone(clip, rename->from);
        if (bone)
            clip->format->rename_bone(&edit, clip, bone, rename->to);
    }
    return session_apply_to_clip(session, clip, &edit, error);
}

/* A bone whose new name another one still has goes by a passing name. */
static bool rename_bones(Session *session, const char *name, const BoneMap *map, Error *error)
{
    const Clip *clip = clip_named(session, name);
    Arena arena = {0};
    Renames first = {0};
    Renames second = {0};
    for (size_t i = 0; i < clip->bone_count; i++) {
        const Bone *entry = &clip->bones[i];
        const char *from = arena_strdup(&arena, entry->name);
        const char *to = new_name(&arena, map, clip, entry);
        const Bone *holder = clip_find_bone(clip, to);
        if (text_equal(from, to))
            continue;
        if (holder && holder != entry) {
            const char *passing = arena_printf(&arena, "keybone_retarget_%zu", i);
            ARRAY_PUSH(second, (Rename){passing, to});
            to = passing;
        }
        ARRAY_PUSH(first, (Rename){from, to});
    }
    const bool done =
        apply_renames(session, name, &first, error) && apply_renames(session, name, &second, error);
    ARRAY_FREE(first);
    ARRAY_FREE(second);
    arena_free(&arena);
    return done;
}

/* A length that is not written comes from the last key, which may have gone with its bone. */
static bool keep_length(Session *session, const char *name, double length, Error *error)
{
    const Clip *clip = clip_named(session, name);
    if (clip->length == length)
        return true;
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    clip->format->set_length(&edit, clip, LENGTH_SET, length);
    return session_apply_to_clip(session, clip, &edit, error);
}

static bool check_project(const Document *document, const Rig *onto, Error *error)
{
    if (!document_is_project(document) || (onto->path && document_is_at(document, onto->path)))
        return true;
    return REFUSE(error,
                  "a project's clips move its own model; put the clip into another file with "
                  "copy-clip or export, and retarget it there with --rig %s",
                  path_name(document->file.path));
}

bool retarget_clip(Session *session, const char *clip, const BoneMap *map, double tolerance,
                   RetargetOutcome *outcomes, Error *error)
{
    if (!check_project(session->document, map->onto.rig, error))
        return false;
    if (map->pair_count == 0)
        return REFUSE(error, "no bone of %s pairs with one of %s; name some pairs",
                      rig_title(map->from.rig), rig_title(map->onto.rig));
    char *name = mem_strdup(clip);
    Retargeting job = {.map = map, .tolerance = tolerance};
    begin(&job, session, clip_named(session, name));
    const bool done = draft_finish(&job.draft, draft_keys(&job, outcomes, error), error) &&
                      rename_bones(session, name, map, error) &&
                      keep_length(session, name, job.length, error);
    end(&job);
    free(name);
    return done;
}
