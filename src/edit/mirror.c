/* Mirrors a clip between left and right. The clip's format finds the names and values in the text.
 * This file says what each name and expression becomes, and tells the user what was left alone. */
#include "mirror.h"

#include "keybone/base/text.h"
#include "keybone/edit/operations.h"

/* The inputs that change sign in every mirror. */
static const char *const YAW_INPUTS[] = {"query.target_y_rotation", "query.head_y_rotation",
                                         "query.body_y_rotation", "query.yaw_speed",
                                         "ysm.head_yaw"};

typedef struct {
    const Clip *clip;
    Arena *arena;
    Pairing *pairing;
    Strings *notes;
    Strings inputs;   /* that change sign */
    Strings stranded; /* off-centre bones with no partner */
    Strings sided;    /* names that hold left or right, and were kept */
    Strings broken;   /* bones with Molang that does not parse */
    Strings unplayed; /* bones with a bare value that the target skips */
} Mirror;

static const char *mirror_bone(void *context, const char *name)
{
    Mirror *mirror = context;
    const char *partner = pairing_partner(mirror->pairing, name);
    pairing_warn_of_parents(mirror->pairing, name, mirror->notes);
    if (pairing_is_stranded(mirror->pairing, name))
        strings_add(&mirror->stranded, name);
    return partner;
}

/* Both look-ups return the very pointer that they were given if the name has no other side. */
static const char *mirror_locator(void *context, const char *name)
{
    Mirror *mirror = context;
    const char *partner = pairing_partner(mirror->pairing, name);
    if (partner != name)
        return partner;
    const char *swapped = bone_name_swapped(mirror->arena, name);
    return swapped != name ? swapped : NULL;
}

static void note_if_sided(void *context, const char *text)
{
    Mirror *mirror = context;
    if (clip_name_side(text) != SIDE_NONE)
        strings_add_once(&mirror->sided, text);
}

static void note_unplayed(void *context, const char *bone)
{
    Mirror *mirror = context;
    strings_add_once(&mirror->unplayed, bone);
}

static const char *mirror_molang(void *context, const char *bone, const char *source, bool negate)
{
    Mirror *mirror = context;
    const Molang *expression =
        molang_compile(mirror->arena, source, runtime_dialect(mirror->clip->runtime));
    if (expression->fault != MOLANG_VALID) {
        strings_add_once(&mirror->broken, bone);
        return source;
    }
    for (size_t i = 0; i < expression->input_count; i++)
        if (!strings_contain(&mirror->inputs, expression->inputs[i]))
            note_if_sided(mirror, expression->inputs[i]);
    Buffer out = {0};
    molang_mirror(expression, (MolangMirror){negate, &mirror->inputs}, &out);
    return buffer_move_to_arena(&out, mirror->arena);
}

/* Adds one note that lists the names, if there are any, and frees them. */
static void report(Mirror *mirror, Strings *names, const char *what)
{
    if (names->count) {
        Buffer list = {0};
        strings_join(names, NOT_FOUND, &list);
        strings_printf(mirror->notes, "%s: %s: %s", mirror->clip->name, what, buffer_text(&list));
        buffer_free(&list);
    }
    strings_free(names);
}

Pairing *mirror_pairing(Session *session, const Clip *clip)
{
    Document *document = session->document;
    const size_t index = clip ? document_find_clip(document, clip->name) : NOT_FOUND;
    /* Each of a file's clips may have its own entity; one on the clipboard has none. */
    if (index != NOT_FOUND && document->clips.items[index].clip == clip)
        document_show_clip(document, clip->name);
    const Rig *rig = document_rig(document);
    const bool certain = rig && rig->certainty >= RIG_NAMED_BY_PACK;
    return pairing_create(&(PairingRules){rig, certain, session->pairs.items, session->pairs.count},
                          clip);
}

void mirror_list_inputs(const Session *session, Strings *inputs)
{
    for (size_t i = 0; i < COUNT_OF(YAW_INPUTS); i++)
        strings_add(inputs, YAW_INPUTS[i]);
    for (size_t i = 0; i < session->negated.count; i++)
        strings_add(inputs, session->negated.items[i]);
}

void mirror_clip(Session *session, const Clip *clip, JsonEdit *edit, Strings *notes)
{
    Mirror mirror = {.clip = clip,
                     .arena = &edit->arena,
                     .pairing = mirror_pairing(session, clip),
                     .notes = notes};
    const MirrorRules rules = {.context = &mirror,
                               .bone = mirror_bone,
                               .locator = mirror_locator,
                               .molang = mirror_molang,
                               .left_effect_text = note_if_sided,
                               .left_unplayed = note_unplayed};
    mirror_list_inputs(session, &mirror.inputs);
    clip->format->mirror_clip(edit, clip, &rules);
    report(&mirror, &mirror.stranded,
           "off-centre bones with no partner were mirrored in place (pair A B, or --pair A=B, "
           "gives one)");
    report(&mirror, &mirror.sided, "names that hold a side were kept");
    report(&mirror, &mirror.broken, "Molang that does not parse was left as it is, in");
    report(&mirror, &mirror.unplayed,
           "one value in place of three does not play, and was left as it is, in");
    strings_free(&mirror.inputs);
    pairing_free(mirror.pairing);
}

bool mirror_op_flip(Session *session, Error *error)
{
    const Clip *clip = session_need_clip(session, error);
    if (!clip)
        return false;
    JsonEdit edit = document_begin_clip_edit(session->document, clip);
    mirror_clip(session, clip, &edit, &session->notes);
    return session_apply_to_clip(session, clip, &edit, error);
}
