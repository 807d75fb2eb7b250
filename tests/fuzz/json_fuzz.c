/* What the scanner accepts becomes standard JSON, and what it calls plain has nothing to mend. */
#include "fuzz.h"
#include "keybone/json/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    Arena arena = {0};
    JsonQuirks quirks = {0};
    Error error;
    bool loose = false;
    const JsonNode *root = json_survey(&arena, "", text.data, size, 2, &loose, &error);
    if (root) {
        hold(json_expand(&arena, root)->end == root->end);
        json_find_quirks(&arena, text.data, size, &quirks);
        ARRAY_EACH (const JsonQuirk, quirk, quirks)
            hold(loose || quirk->kind == JSON_QUIRK_BOM || quirk->kind == JSON_QUIRK_STRING);
        json_make_strict(&text);
        hold(json_parse(&arena, "", text.data, text.length, 0, &error));
    }
    ARRAY_FREE(quirks);
    arena_free(&arena);
    buffer_free(&text);
    return 0;
}
