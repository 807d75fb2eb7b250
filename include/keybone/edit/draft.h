/* Operations change copies of a channel's keys. The clip's format then finds the smallest change to
 * the text that says the same, in the form that the target needs. */
#ifndef KEYBONE_EDIT_DRAFT_H
#define KEYBONE_EDIT_DRAFT_H

#include "keybone/edit/session.h"
#include "keybone/format/channel_draft.h"

typedef struct {
    Session *session; /* NULL in a draft that is never committed, such as an export's */
    Document *document;
    const MolangInputs *inputs;
    Strings *notes; /* for the user */
    const Clip *clip;
    const Target *target; /* that the text is written for */
    JsonEdit json;
    MolangScope scope;
    ARRAY(ChannelDraft *) channels;
    size_t keys_baked;
    Strings *missing_inputs; /* NULL, or where a bake lists the inputs that it is refused for */
    bool of_selection;       /* so a commit names the selected keys that the target skips */
    bool delays_life_time;   /* the edit calls key_delay_life_time, so such Molang does follow */
} ClipDraft;

void draft_begin(ClipDraft *draft, Session *session, const Clip *clip);
/* The same without a session. Such a draft can be written, but not committed. */
void draft_begin_detached(ClipDraft *draft, Document *document, const Clip *clip,
                          const MolangInputs *inputs, Strings *notes);
/* Each channel may be taken once. Its keys are selected by the times. */
NEVER_NULL ChannelDraft *draft_channel(ClipDraft *draft, const char *bone, ChannelKind kind,
                                       Times times);
/* Begins a draft of the session's clip with all its selected channels. */
bool draft_selection(ClipDraft *draft, Session *session, Error *error);
/* For a channel of the clip as it was. */
Sampler draft_sampler(ClipDraft *draft, const ChannelDraft *channel);
/* Turns the channels' changes into changes in draft->json. */
void draft_write(ClipDraft *draft);
/* Bakes afresh the baked easings that the changes touch (see rebake.h), and then writes, applies
 * and frees the draft. */
bool draft_commit(ClipDraft *draft, Error *error);
void draft_free(ClipDraft *draft);
/* Commits the draft if it is valid, and otherwise only frees it. */
bool draft_finish(ClipDraft *draft, bool valid, Error *error);

/* Frees the draft, and explains that the selection holds no keys. Always false. */
bool draft_found_nothing(ClipDraft *draft, Error *error);

/* "head rotation at 0.5 s"; it lasts as long as the draft. */
const char *draft_place(ClipDraft *draft, const ChannelDraft *channel, double time);
void keys_sort(Keys *keys);
/* Gives the key one value on both sides. */
void key_set_value(Key *key, const Value *value);
/* Whether Bedrock would refuse the spline that leaves keys[index], for Molang around it. */
bool spline_meets_molang(const Key *keys, size_t count, size_t index);

#define KEY_PAST_THE_END "a key is now past the clip's end; length moves that"

#endif
