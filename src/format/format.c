/* The list of formats, and what all of them share. */
#include "keybone/format/format.h"

#include "keybone/base/line_diff.h"
#include "keybone/format/animation.h"
#include "keybone/format/project.h"
#include "keybone/format/project_outliner.h"

/* The first that recognises a file reads it. */
static const Format *const FORMATS[] = {
    &ANIMATION_FORMAT,
    &PROJECT_FORMAT,
};

const char *const CLIP_PROPERTIES[] = {
    [PROPERTY_TIME_UPDATE] = "anim_time_update",
    [PROPERTY_BLEND_WEIGHT] = "blend_weight",
    [PROPERTY_START_DELAY] = "start_delay",
    [PROPERTY_LOOP_DELAY] = "loop_delay",
    [PROPERTY_OVERRIDE] = "override_previous_animation",
    [PROPERTY_FACE] = "face",
    [PROPERTY_COUNT] = NULL,
};

const Format *format_of(const JsonNode *outline)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->recognises(outline))
            return FORMATS[i];
    return NULL;
}

/* Such a file was most likely meant to be animation JSON, so it is measured against that. */
const char *format_explain_none(const JsonNode *outline, const JsonNode **at)
{
    const JsonNode *clips = animation_clips(outline);
    if (clips) {
        *at = clips;
        if (outliner_is_in(outline))
            return "the project's 'animations' is not a list";
        return "'animations' is not an object";
    }
    *at = outline;
    return "it has no 'animations' member";
}

void format_show_change(const char *path, const Buffer *before, const Buffer *after, Buffer *out)
{
    if (!project_show_change(path, before, after, out))
        line_diff(path, before, after, out);
}
