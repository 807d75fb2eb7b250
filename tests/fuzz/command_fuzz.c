/* Any script, on one file that has some of everything. */
#include "editing.h"

static const char FILE_TEXT[] =
    "{\"animations\": {\"punch_right\": {\"loop\": true, \"animation_length\": 0.3, "
    "\"sound_effects\": {\"0.1\": {\"effect\": \"a\"}}, \"bones\": {\n"
    "\"right_arm\": {\"rotation\": {\"0.0\": [0, 1, 2], \"0.1\": {\"pre\": [3, 4, 5], \"post\": "
    "[6, 7, 8], \"lerp_mode\": \"catmullrom\"},\n"
    "\"0.2\": {\"post\": [9, 0, 0], \"easing\": \"easeInBack\"}}, \"scale\": 2}, // why\n"
    "\"head\": {\"position\": [\"math.sin(q.anim_time * 90)\", \"-this\", 0]}}}, \"b\": "
    "{\"bones\": {\"head\": {\"rotation\": {\"0.05\": {\"vector\": [1, 2, 3]}}}}}}}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer script = text_of(data, size);
    edit_and_undo(FILE_TEXT, strlen(FILE_TEXT), script.data,
                  target_get((TargetId)(size % TARGET_COUNT)));
    buffer_free(&script);
    return 0;
}
