/* Commands that fit the open clip to another rig. */
#include "handlers.h"

#include "keybone/anim/fit.h"
#include "keybone/command/retarget.h"

#include <stdlib.h>
#include <string.h>

bool retarget_rigs_load(RetargetRigs *rigs, Session *session, const char *other,
                        RetargetDirection direction, Error *error)
{
    *rigs = (RetargetRigs){0};
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    Document *document = session->document;
    Rig *own = document_copy_rig(document, document_clip_rig(document, clip->name));
    if (!own)
        return REFUSE(error, "there is no rig; choose a file with: rig FILE");
    Rig *named = retarget_load_rig(session, other, error);
    *rigs = direction == RETARGET_ONTO ? (RetargetRigs){own, named} : (RetargetRigs){named, own};
    return named != NULL;
}

void retarget_rigs_free(RetargetRigs *rigs)
{
    rig_free(rigs->from);
    rig_free(rigs->onto);
    *rigs = (RetargetRigs){0};
}

void retarget_split_pairs(const char *list, Strings *pairs)
{
    while (list && *list) {
        const size_t length = strcspn(list, ",");
        ARRAY_PUSH(*pairs, mem_strndup(list, length));
        list += length;
        list += strspn(list, ", ");
    }
}

static bool retarget_open_clip(Session *session, const BoneMap *map, Error *error)
{
    RetargetOutcome *outcomes = mem_alloc(map->from.rig->bone_count, sizeof *outcomes);
    char *clip = mem_strdup(session->selection.clip);
    const bool done = retarget_clip(session, clip, map, DEFAULT_TOLERANCE, outcomes, error);
    if (done) {
        Buffer summary = {0};
        retarget_summarise(map, outcomes, &summary);
        strings_add(&session->notes, buffer_text(&summary));
        buffer_free(&summary);
        selection_set_clip(&session->selection, clip);
    }
    free(clip);
    free(outcomes);
    return done;
}

static bool retarget_run(const Call *call, RetargetDirection direction)
{
    Session *session = call->session;
    RetargetRigs rigs;
    BoneMap map = {0};
    Strings pairs = {0};
    retarget_split_pairs(call_optional(call, 1), &pairs);
    const bool done =
        retarget_rigs_load(&rigs, session, call->arguments[0], direction, call->error) &&
        bone_map_create(&map, rigs.from, rigs.onto, &pairs, call->error) &&
        retarget_open_clip(session, &map, call->error);
    if (done && direction == RETARGET_ONTO && !session->in_script)
        strings_printf(&session->notes, "to see it on %s: rig %s", rig_title(rigs.onto),
                       rigs.onto->path ? rigs.onto->path : rigs.onto->id);
    strings_free(&pairs);
    bone_map_free(&map);
    retarget_rigs_free(&rigs);
    return done;
}

static bool run_retarget(const Call *call)
{
    return retarget_run(call, RETARGET_ONTO);
}

static bool run_retarget_from(const Call *call)
{
    return retarget_run(call, RETARGET_FROM);
}

static const Command ROWS[] = {
    {"retarget", "PATH|player|bedrock-player [PAIRS]",
     "Fit the clip to another rig; PAIRS such as neck=spine,ear= correct or undo pairs of bones",
     run_retarget, NULL, CHANGES_TEXT | NOT_AN_EDIT},
    {"retarget-from", "PATH|player|bedrock-player [PAIRS]",
     "Fit a clip that was made for another rig, such as a pasted one, to this file's rig",
     run_retarget_from, NULL, CHANGES_TEXT | NOT_AN_EDIT},
};

const CommandGroup RETARGET_COMMANDS = {"Retargeting", ROWS, COUNT_OF(ROWS)};
