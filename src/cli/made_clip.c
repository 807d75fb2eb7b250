/* Delivers a clip that `cycle` or `simulate --bake` has made. Its home is the animation file that
 * -o names, whose other clips are kept, or else an empty file. */
#include "made_clip.h"

#include "delivery.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "output.h"

/* Standard output, a pipe or a device can be written to, but has no clips to read first. */
static bool names_animation_file(const char *path)
{
    if (!path || text_equal(path, "-"))
        return false;
    return file_is_regular(path) || !file_exists(path);
}

static Document *open_home_document(const Options *options, Error *error)
{
    const Target *to = NULL;
    const char *target_name = options_text(options, FLAG_TO);
    if (target_name) {
        to = target_find(target_name, error);
        if (!to)
            return NULL;
    }
    const char *path = options_text(options, FLAG_OUTPUT);
    if (!names_animation_file(path))
        return document_blank(to);
    return document_open(path, (OpenOptions){.target = to, .may_be_new = true}, error);
}

bool cli_open_home(Session *home, const Options *options, const Target *otherwise, Error *error)
{
    Document *document = open_home_document(options, error);
    if (!document)
        return false;
    /* A guess with no clips to go by says nothing. */
    if (document->target_source == TARGET_GUESSED && document->clips.count == 0)
        document_set_target(document, otherwise);
    session_start(home, document);
    home->in_script = true;
    return true;
}

/* A target that moves only its own player ignores every other bone. */
static void note_ignored_bones(Session *home, const PlainClip *clip)
{
    const Target *target = home->document->runtime.target;
    if (target->player != OWN_PLAYER_JAVA)
        return;
    ARRAY_EACH (const PlainBone, bone, clip->bones) {
        const bool is_player_bone =
            rig_is_java_player_bone(bone->name) || rig_player_bone_in(PLAYER_JAVA, bone->name);
        if (!is_player_bone)
            strings_printf(&home->notes, "%s has no bone '%s', so its keys move nothing",
                           target->title, bone->name);
    }
}

static cJSON *json_report(Document *document, const char *name)
{
    const Clip *clip = document_clip(document, document_find_clip(document, name));
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "target", document->runtime.target->name);
    cJSON_AddStringToObject(report, "clip", name);
    cJSON_AddNumberToObject(report, "keys", (double)clip_key_count(clip));
    return report;
}

bool delivery_add_clip(Delivery *delivery, Session *home, const PlainClip *clip, const char *name,
                       const Target *from, Error *error)
{
    Document *document = home->document;
    const bool replaces = document_find_clip(document, name) != NOT_FOUND;
    if (!plain_clip_put(home, clip, name, from, error))
        return false;
    if (!delivery_add(delivery, document, &document->file.text, error))
        return false;

    note_ignored_bones(home, clip);
    if (replaces)
        strings_printf(&home->notes, "replaced the clip '%s'", name);
    const char *path = document->file.path;
    cli_say_notes(text_equal(path, "-") ? "keybone" : path, &home->notes);
    if (options_has(delivery->options, FLAG_JSON))
        delivery_report(delivery, json_report(document, name));
    return true;
}
