/* Recognising that an operation on time has nothing to do, and saying so. */
#include "still.h"

#include "keybone/anim/molang_uses.h"

#include <string.h>

static bool reads_the_clock(const Part *part)
{
    return part->molang && (part->molang->uses & MOLANG_USES_CLOCK);
}

static bool channel_is_still(const Channel *channel)
{
    for (size_t i = 0; i < channel->turn_count; i++)
        if (reads_the_clock(&channel->turns[i].angle))
            return false;
    if (channel->count == 0)
        return true;
    const Key *key = channel->keys;
    if (channel->count > 1 || key->time != 0 || key_is_jump(key))
        return false;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++)
        if (reads_the_clock(&key->post.part[axis]))
            return false;
    return true;
}

static bool has_effects(const Clip *clip)
{
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        if (clip->effects[kind].has_content)
            return true;
    return false;
}

bool draft_is_still(const ClipDraft *draft)
{
    const Selection *selection = &draft->session->selection;
    if (selection->effects || (selection->whole_clip && has_effects(draft->clip)))
        return false;
    bool has_values = false;
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Channel *source = draft->channels.items[i]->source;
        if (!channel_is_still(source))
            return false;
        if (!channel_is_empty(source))
            has_values = true;
    }
    return has_values || selection->whole_clip;
}

/* Such a channel moves, though no operation on the clip's time can change it. */
static bool moves_by_life_time(const ClipDraft *draft)
{
    for (size_t i = 0; i < draft->channels.count; i++) {
        const Channel *source = draft->channels.items[i]->source;
        if (source->count > 0 && (value_molang_uses(&source->keys[0].post) & MOLANG_USES_LIFE_TIME))
            return true;
    }
    return false;
}

/* The file's text is looked at, since reading the clip again would take as long as the edit. */
static bool text_is_unchanged(const Document *document, const Clip *before)
{
    const size_t index = document_find_clip(document, before->name);
    if (index == NOT_FOUND)
        return false;
    const ClipSlot *slot = &document->clips.items[index];
    const size_t length = slot->end - slot->start;
    return length == strlen(before->text) &&
           memcmp(document->file.text.data + slot->start, before->text, length) == 0;
}

bool draft_commit_retimed(ClipDraft *draft, Error *error)
{
    Session *session = draft->session;
    const Clip *before = draft->clip;
    const MolangDialect dialect = runtime_dialect(before->runtime);
    const bool still = draft_is_still(draft);
    const bool keeps_own_pace = still && moves_by_life_time(draft);
    if (!draft_commit(draft, error))
        return false;
    if (!text_is_unchanged(session->document, before))
        return true;
    if (keeps_own_pace)
        strings_printf(&session->notes,
                       "nothing to do: the motion follows %s, and not the clip's time",
                       molang_life_time_title(&dialect));
    else
        strings_printf(&session->notes, "nothing to do: %s",
                       still ? "there is no motion" : "the keys stay as they are");
    return true;
}
