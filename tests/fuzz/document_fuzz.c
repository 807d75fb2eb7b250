/* Any file: loaded, edited, exported and undone. */
#include "editing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const scripts[] = {
        "check; fix; offset 1 2 3; mirror; flip; export bedrock out 5",
        "select * * 0.1; key 1 2 3; lerp step; delete; select *; reverse; export moves out 5",
        "stretch 0.5; snap! 20; simplify 5; copy; new z; paste mirrored; export geckolib out 5",
        "duplicate z; ease easeInQuad; close-loop; shift 0.1; rename y; delete-clip"};
    Buffer text = text_of(data, size);
    edit_and_undo(text.data, size, scripts[size % COUNT_OF(scripts)],
                  target_get((TargetId)(size % TARGET_COUNT)));
    buffer_free(&text);
    return 0;
}
