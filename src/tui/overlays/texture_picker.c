/* Lists the images of the rig's pack, the likeliest first, for look_picker.c to show. */
#include "texture_picker.h"

#include "look_picker.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>
#include <string.h>

static bool try_texture(Editor *editor, Document *stand_in, const Look *look, Buffer *remark,
                        Error *error)
{
    (void)remark;
    /* The stand-in has no bones to find a rig by, so it is given the open file's. */
    const Rig *rig = document_rig(editor->session->document);
    if (!rig)
        return REFUSE(error, "the rig is gone");
    if (!resolver_rig_is_given(stand_in->resolver) &&
        !document_load_rig(stand_in, rig->path ? rig->path : rig->id, rig->id, error))
        return false;
    Strings faults = {0};
    document_give_texture(stand_in, look->path);
    const bool is_readable = document_texture(stand_in, &faults) != NULL;
    if (!is_readable)
        error_set(error, ERROR_INPUT, "%s",
                  faults.count > 0 ? faults.items[0] : "it has no pixels");
    strings_free(&faults);
    return is_readable;
}

/* The image's folder below `textures`, such as "entity/", or "" if it is not below one. */
static const char *subfolder_of(Arena *arena, const char *path)
{
    static const char folder[] = "/textures/";
    const char *name = path_name(path);
    const char *below = name;
    for (const char *at = strstr(path, folder); at; at = strstr(at + 1, folder))
        below = at + strlen(folder);
    return arena_strndup(arena, below, (size_t)(name - below));
}

static void add_reason(const TextureChoice *choice, Buffer *out)
{
    switch (choice->certainty) {
    case TEXTURE_GIVEN:
        buffer_add(out, "You chose it.");
        break;
    case TEXTURE_NAMED_BY_PACK:
        buffer_printf(out, "%s names it.", choice->source ? path_name(choice->source) : "The pack");
        break;
    case TEXTURE_SAME_NAME:
        buffer_add(out, "It has the rig's name.");
        break;
    case TEXTURE_SIMILAR_NAME:
        buffer_add(out, "Its name is like the rig's.");
        break;
    case TEXTURE_UNRELATED:
        buffer_add(out, "Nothing ties it to this rig.");
        break;
    }
}

static const char *describe(Arena *arena, const TextureChoice *choice, const Rig *rig)
{
    Buffer text = {0};
    add_reason(choice, &text);
    if (choice->width > 0 && !choice->fits && rig->texture_width > 0)
        buffer_printf(&text, " The rig is made for %gx%g.", rig->texture_width,
                      rig->texture_height);
    if (choice->is_extra)
        buffer_add(&text, " It may be an overlay, an icon or a rare skin.");
    return buffer_move_to_arena(&text, arena);
}

static void add_texture(Looks *looks, const TextureChoice *choice, const Rig *rig)
{
    Arena *arena = &looks->arena;
    const char *path = arena_strdup(arena, choice->path);
    const bool is_measured = choice->width > 0;
    const Look look = {
        .name = path_name(path),
        .place = subfolder_of(arena, path),
        .tag = is_measured ? arena_printf(arena, "%4dx%-4d", choice->width, choice->height) : "",
        .remark = describe(arena, choice, rig),
        .path = path,
        .is_unlikely = choice->certainty != TEXTURE_GIVEN && !choice->fits};
    ARRAY_PUSH(looks->list, look);
}

static size_t find_choice(const TextureChoices *choices, const char *path)
{
    for (size_t i = 0; i < choices->count; i++)
        if (text_equal(path_name(choices->items[i].path), path_name(path)) &&
            (text_equal(choices->items[i].path, path) ||
             file_is_same(choices->items[i].path, path)))
            return i;
    return NOT_FOUND;
}

static Looks list_textures(Document *document, const Rig *rig)
{
    Looks looks = {.current = NOT_FOUND};
    TextureChoices choices = {0};
    document_list_textures(document, &choices);
    const TextureChoice current = document_texture_choice(document);
    if (current.path)
        looks.current = find_choice(&choices, current.path);
    /* One that was given from outside the pack comes first. */
    if (current.path && looks.current == NOT_FOUND) {
        looks.current = 0;
        add_texture(&looks, &current, rig);
    }
    ARRAY_EACH (const TextureChoice, choice, choices)
        add_texture(&looks, choice, rig);
    ARRAY_FREE(choices);
    return looks;
}

bool texture_picker_open(Editor *editor, Error *error)
{
    static const LookKind kind = {
        .setting = "texture", .needs_colour = true, .try_on = try_texture};
    Document *document = editor->session->document;
    workspace_refresh_index(&editor->session->workspace);
    const Rig *rig = document_rig(document);
    if (!rig)
        return REFUSE(error, "there is no rig to paint; choose one first, with :rigs");
    const Looks looks = list_textures(document, rig);
    if (looks.list.count == 0)
        return REFUSE(error, "there is no image near %s; give one with :texture PATH",
                      rig_title(rig));
    look_picker_open(editor, &kind, looks);
    return true;
}
