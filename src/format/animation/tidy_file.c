/* Tidies the top level of a file: its version, and its table of clips. */
#include "tidy_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

/* A version is three numbers with dots between them, such as "1.8.0". The text may be NULL. */
static bool is_version(const char *text)
{
    if (!text)
        return false;
    size_t numbers = 0;
    while (is_digit(*text)) {
        numbers++;
        text += strspn(text, "0123456789");
        if (text[0] == '.' && text[1] != '\0')
            text++;
    }
    return numbers == 3 && *text == '\0';
}

static void write_version(JsonEdit *edit, const JsonNode *root)
{
    const JsonNode *version = json_get(root, "format_version");
    const JsonNew *usual_version = json_new_string(&edit->arena, "1.8.0");
    if (!version)
        json_edit_insert(edit, root, NULL, "format_version", usual_version);
    else if (!is_version(json_string(&edit->arena, version)))
        json_edit_replace(edit, version, usual_version);
}

MemberList tidy_file(const Tidier *tidier, JsonEdit *edit, const JsonNode *root)
{
    tidy_keep_shared_members(tidier, edit, root, tidier->from->file_members,
                             tidier->to->file_members);
    write_version(edit, root);
    return tidy_keep_members(tidier, edit, animation_clips(root), NULL);
}

bool tidy_keep_if_clip(const Tidier *tidier, JsonEdit *edit, const JsonNode *entry)
{
    if (entry->kind == JSON_OBJECT)
        return true;
    tidy_drop(tidier, edit, entry, "a clip that is not an object");
    return false;
}
