#include "handlers.h"

#include "keybone/operations.h"
#include "keybone/text.h"

bool run_clip(const Call *call)
{
    if (!clip_op_open(call->session, call->arguments[0], call->error))
        return false;
    document_show_clip(call->session->document, call->session->selection.clip);
    return true;
}

bool run_new(const Call *call)
{
    return clip_op_new(call->session, call->arguments[0], call->error);
}

bool run_duplicate(const Call *call)
{
    return clip_op_duplicate(call->session, call->arguments[0], call->error);
}

bool run_rename(const Call *call)
{
    return clip_op_rename(call->session, call->arguments[0], call->error);
}

bool run_delete_clip(const Call *call)
{
    return clip_op_delete(call->session, call->error);
}

bool run_rename_bone(const Call *call)
{
    return clip_op_rename_bone(call->session, call->arguments[0], call->arguments[1], call->error);
}

bool run_length(const Call *call)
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

bool run_loop(const Call *call)
{
    static const LoopMode modes[] = {LOOP_ON, LOOP_OFF, LOOP_HOLD};
    const size_t choice = call_choice(call, 0, "on|off|hold");
    return choice < COUNT_OF(modes) && clip_op_loop(call->session, modes[choice], call->error);
}

bool run_mirror(const Call *call)
{
    const Clip *clip = session_need_clip(call->session, call->error);
    if (!clip)
        return false;
    TwinResults results = {0};
    const TwinRequest request = {.clips = clip->name,
                                 .name = call->count ? call->arguments[0] : NULL,
                                 .force = call->forced};
    const bool done = mirror_op_twins(call->session, &request, &results, call->error);
    ARRAY_FREE(results);
    return done;
}

bool run_flip(const Call *call)
{
    return mirror_op_flip(call->session, call->error);
}

bool run_pair(const Call *call)
{
    return session_add_pair(call->session, call->arguments[0], call->arguments[1], call->error);
}

bool run_negate(const Call *call)
{
    return session_add_negated(call->session, call->arguments[0], call->error);
}

bool run_merge(const Call *call)
{
    return clip_op_merge(call->session, call->arguments[0], call->error);
}

/* A name may be cut short, as long as it is the start of one property only. */
bool run_property(const Call *call)
{
    const char *found = NULL;
    size_t matches = 0;
    Buffer names = {0};
    for (const char *const *name = CLIP_PROPERTIES; *name; name++) {
        buffer_add_listed(&names, ", ", *name);
        if (text_starts_with(*name, call->arguments[0])) {
            found = *name;
            matches++;
        }
    }
    const bool known =
        matches == 1 || BAD_INPUT(call->error, "there is no property '%s'; there are %s",
                                  call->arguments[0], names.data);
    buffer_free(&names);
    return known && clip_op_property(call->session, found,
                                     call->count > 1 ? call->arguments[1] : NULL, call->error);
}

static bool put_effect(const Call *call, bool beside)
{
    const size_t kind = call_choice(call, 0, EFFECT_CHOICES);
    return kind != NOT_FOUND &&
           effect_op_put(call->session, (EffectKind)kind, call->arguments[1],
                         call->count > 2 ? call->arguments[2] : NULL, beside, call->error);
}

bool run_effect(const Call *call)
{
    return put_effect(call, false);
}

bool run_add_effect(const Call *call)
{
    return put_effect(call, true);
}

bool run_reparent(const Call *call)
{
    return rig_op_reparent(call->session, call->arguments[0], call->arguments[1], call->error);
}
