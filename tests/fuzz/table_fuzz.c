/* A table that is accepted gives a clip that can be written. */
#include "fuzz.h"
#include "keybone/convert/plain_clip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    const Target *bedrock = target_reference();
    Session session;
    PlainClip clip;
    Error error;
    session_start(&session, document_blank(bedrock));
    if (plain_clip_from_table("t", &text, &(CycleRequest){.rate = 20, .lerp = size % 3}, &clip,
                              &session.notes, &error))
        hold(plain_clip_put(&session, &clip, "animation.a", bedrock, &error));
    plain_clip_free(&clip);
    session_free(&session);
    buffer_free(&text);
    return 0;
}
