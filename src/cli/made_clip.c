/* Where a clip goes that `cycle` or `simulate --bake` has made. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

bool cli_open_home(Session *home, const Options *options, const Target *otherwise, Error *error)
{
    const char *path = options_text(options, FLAG_OUTPUT);
    const char *name = options_text(options, FLAG_TO);
    const Target *to = name ? target_find(name, error) : NULL;
    if (name && !to)
        return false;
    const bool has_file =
        path && !text_equal(path, "-") && (file_is_regular(path) || !file_exists(path));
    Document *document =
        has_file ? document_open(path, (OpenOptions){to, true}, error) : document_blank(to);
    if (!document)
        return false;
    if (document->target_source == TARGET_GUESSED && document->clips.count == 0)
        document_set_target(document, otherwise);
    session_start(home, document);
    home->in_script = true;
    return true;
}

bool delivery_add_clip(Delivery *delivery, Session *home, const PlainClip *clip, const char *name,
                       const Target *from, Error *error)
{
    Document *document = home->document;
    const bool replaces = document_find_clip(document, name) != NOT_FOUND;
    if (!plain_clip_put(home, clip, name, from, error) ||
        !delivery_add(delivery, document, &document->file.text, error))
        return false;
    ARRAY_EACH (const PlainBone, bone, clip->bones)
        if (document->runtime.target->player_only && !rig_is_moves_bone(bone->name) &&
            !rig_player_bone_in(PLAYER_MOVES, bone->name))
            strings_printf(&home->notes, "%s has no bone '%s', so its keys move nothing",
                           document->runtime.target->title, bone->name);
    if (replaces)
        strings_printf(&home->notes, "replaced the clip '%s'", name);
    cli_say_notes(text_equal(document->file.path, "-") ? "keybone" : document->file.path,
                  &home->notes);
    if (options_has(delivery->options, FLAG_JSON)) {
        cJSON *report = cJSON_CreateObject();
        cJSON_AddStringToObject(report, "target", document->runtime.target->name);
        cJSON_AddStringToObject(report, "clip", name);
        cJSON_AddNumberToObject(
            report, "keys",
            (double)clip_key_count(document_clip(document, document_find_clip(document, name))));
        delivery_report(delivery, report);
    }
    return true;
}
