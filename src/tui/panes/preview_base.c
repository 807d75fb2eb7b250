/* The preview's base: which clips play under the open one, and the command that changes them. */
#include "../messages.h"
#include "preview_scene.h"

#include "keybone/base/text.h"

#include <string.h>

static PreviewScene *scene_with_base(const Editor *editor)
{
    PreviewScene *scene = preview_scene_of(preview_of(editor));
    if (!scene->base)
        scene->base = scene_base_create(editor->session);
    return scene;
}

/* NULL if the file has no choice of its own. */
static BaseChoice *own_choice(const PreviewScene *scene, const Document *document)
{
    ARRAY_EACH (FileBase, file, scene->file_bases)
        if (file->document == document)
            return &file->choice;
    return NULL;
}

const BaseChoice *preview_base_choice(const Editor *editor, const Document *document)
{
    const PreviewScene *scene = preview_scene_of(preview_of(editor));
    /* The lists of rigs and textures show a working copy of the document. */
    const BaseChoice *own = own_choice(scene, document);
    if (!own && text_equal(document->file.path, editor->session->document->file.path))
        own = own_choice(scene, editor->session->document);
    return own ? own : &scene->usual_base;
}

const BaseClips *preview_base(const Editor *editor, Document *document, const char *clip)
{
    return scene_base_find(scene_with_base(editor)->base, document, clip,
                           preview_base_choice(editor, document));
}

/* The last word of animation.zombie.bob.v1.0 says nothing, so a version is taken with the word
 * before it. */
static const char *last_words(const char *name)
{
    const char *start = name;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const char *word = dot + 1;
        const bool is_version = is_digit(word[0]) || (word[0] == 'v' && is_digit(word[1]));
        if (!is_version && *word)
            start = word;
    }
    return start;
}

void preview_list_base(const BaseClips *base, const char *shown, Strings *names)
{
    ARRAY_EACH (const BaseClip, layer, base->list)
        if (!shown || !text_equal(layer->clip->name, shown))
            strings_add(names, last_words(layer->clip->name));
}

static void say_base(Editor *editor)
{
    Session *session = editor->session;
    const char *shown = session->selection.clip;
    const BaseClips *base = preview_base(editor, session->document, shown);
    Buffer list = {0};
    ARRAY_EACH (const BaseClip, layer, base->list)
        if (!shown || !text_equal(layer->clip->name, shown))
            buffer_add_listed(&list, ", ", layer->clip->name);
    if (list.length > 0)
        editor_say(editor, "The base is %s", list.data);
    else if (preview_base_choice(editor, session->document)->without_found)
        editor_say(editor, "The clip plays alone; :base auto brings its base back");
    else
        editor_say(editor, "Nothing always plays with this clip; :base CLIP puts one under it");
    buffer_free(&list);
}

static void forget_own_choice(PreviewScene *scene, const Document *document)
{
    size_t kept = 0;
    ARRAY_EACH (FileBase, file, scene->file_bases) {
        if (file->document == document)
            base_choice_free(&file->choice);
        else
            scene->file_bases.items[kept++] = *file;
    }
    scene->file_bases.count = kept;
}

/* Takes the choice over. Named clips belong to one creature, so they count only for its file. */
static void keep_choice(PreviewScene *scene, const Document *document, BaseChoice choice)
{
    forget_own_choice(scene, document);
    if (choice.added.count > 0 || choice.dropped.count > 0) {
        ARRAY_PUSH(scene->file_bases, (FileBase){document, choice});
        return;
    }
    scene->usual_base.without_found = choice.without_found;
    base_choice_free(&choice);
}

/* Without an argument it switches the base off, or back to the one that is found. */
bool preview_choose_base(const Call *call)
{
    Editor *editor = call->host;
    Document *document = call->session->document;
    PreviewScene *scene = scene_with_base(editor);
    BaseChoice choice = {0};
    base_choice_copy(&choice, preview_base_choice(editor, document));
    const char *word = call_optional(call, 0);
    if (!word)
        word = choice.without_found && choice.added.count == 0 ? "auto" : "off";
    if (!scene_base_choose(scene->base, document, call->session->selection.clip, word, &choice,
                           call->error)) {
        base_choice_free(&choice);
        return false;
    }
    keep_choice(scene, document, choice);
    preview_reframe(preview_of(editor));
    say_base(editor);
    return true;
}
