/* Runs an export on a copy of the document, and then measures it: every clip is read back as the
 * other target reads it and compared with its source. */
#include "export_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/format/animation.h"

#include <string.h>

void export_note_dropped(Exporter *exporter, const char *what)
{
    Export *result = exporter->result;
    ARRAY_EACH (Dropped, dropped, result->dropped) {
        if (text_equal(dropped->what, what)) {
            dropped->count++;
            return;
        }
    }
    ARRAY_PUSH(result->dropped, (Dropped){arena_strdup(&result->arena, what), 1});
}

void export_note_dropped_member(Exporter *exporter, const char *name)
{
    Buffer what = {0};
    buffer_printf(&what, "the member '%s'", name);
    export_note_dropped(exporter, what.data);
    buffer_free(&what);
}

static void measure_bone(Exporter *exporter, const Clip *source, const Bone *bone,
                         const Clip *exported, MolangScope *scope)
{
    Export *result = exporter->result;
    const Bone *other = clip_find_bone(exported, export_bone_name(exporter, source, bone->name));
    const BoneValues rest = document_rest_values(exporter->session->document, source, bone->name);
    const double end = clip_span(exported) - (exported->loop == LOOP_ON ? 1e-7 : 0);
    for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
        const Channel unkeyed = {.kind = kind};
        PlayedChannel before = {&bone->channels[kind], sampler_for(source, scope)};
        PlayedChannel after = {other ? &other->channels[kind] : &unkeyed,
                               sampler_for(exported, scope)};
        Difference worst = {0};
        before.sampler.rest = after.sampler.rest = rest.channel[kind];
        channel_compare(&before, &after, 0, end, &worst);
        if (worst.degrees > exporter->options->tolerance)
            strings_printf(&result->refusals,
                           "clip '%s', %s %s at %s s: %s would play it off by %s", source->name,
                           bone->name, channel_name(kind), number_text(worst.time).text,
                           exporter->options->to->title, difference_text(&worst).text);
        if (worst.degrees > result->worst.degrees) {
            result->worst = worst;
            result->worst.bone = arena_strdup(&result->arena, bone->name);
            result->worst_clip = arena_strdup(&result->arena, source->name);
        }
    }
}

static void measure(Exporter *exporter, const Clip *source, const Clip *exported)
{
    MolangScope scope = session_scope(exporter->session);
    for (size_t i = 0; i < source->bone_count; i++)
        measure_bone(exporter, source, &source->bones[i], exported, &scope);
    exporter->result->keys_before += clip_key_count(source);
    exporter->result->keys_after += clip_key_count(exported);
    molang_scope_free(&scope);
}

/* Reads an edited clip as the other target does. */
static Clip *read_back(const Exporter *exporter, const Clip *clip, JsonEdit *edit)
{
    Buffer text = {0};
    json_edit_render(edit, clip->node, &text);
    Clip *result = animation_read_clip(clip->name, text.data, text.length,
                                       (Runtime){exporter->options->to, clip->runtime.engine});
    buffer_free(&text);
    return result;
}

/* Gives NULL if some part of it is refused. The caller frees the clip. */
static Clip *export_clip(Exporter *exporter, const Clip *source)
{
    const size_t refusals = exporter->result->refusals.count;
    ClipDraft draft;
    draft_begin(&draft, exporter->session, source);
    draft.target = exporter->options->to;
    exporter->length = source->length;
    if (source->dropped)
        strings_printf(&exporter->result->warnings,
                       "clip '%s' is exported as it is shown, though %s drops it: %s", source->name,
                       exporter->from->title, source->dropped);
    for (size_t i = 0; i < source->bone_count; i++)
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++)
            export_channel(exporter, &draft,
                           draft_channel(&draft, source->bones[i].name, kind, (Times){0}));

    Clip *exported = NULL;
    if (exporter->result->refusals.count == refusals) {
        draft_write(&draft);
        Clip *halfway = read_back(exporter, source, &draft.json);
        JsonEdit edit = json_edit_begin(halfway->text, draft.json.first_indent,
                                        exporter->session->document->style);
        export_members(exporter, source, halfway, &edit);
        exported = read_back(exporter, halfway, &edit);
        measure(exporter, source, exported);
        json_edit_free(&edit);
        clip_free(halfway);
    }
    draft_free(&draft);
    return exported;
}

static bool is_version(const char *text)
{
    size_t parts = 0;
    for (; text && is_digit(*text); parts++) {
        text += strspn(text, "0123456789");
        text += *text == '.' && text[1] ? 1 : 0;
    }
    return parts == 3 && !*text;
}

static void export_file(Exporter *exporter)
{
    Document *document = exporter->session->document;
    JsonEdit edit = json_edit_begin(document->file.text.data, "", document->style);
    const JsonNode *root = document_outline(document, &edit.arena);
    const JsonNode *version = json_get(root, "format_version");
    const JsonNew *usual_version = json_new_string(&edit.arena, "1.8.0");
    Members top = export_keep_members(exporter, &edit, root, exporter->options->to->file_members);
    if (!version)
        json_edit_insert(&edit, root, NULL, "format_version", usual_version);
    else if (!is_version(json_string(&edit.arena, version)))
        json_edit_replace(&edit, version, usual_version);

    Members members = export_keep_members(exporter, &edit, json_get(root, "animations"), NULL);
    Members clips = {0};
    for (size_t i = 0; i < members.count; i++) {
        const JsonNode *member = members.items[i];
        progress_show("clip", i, members.count);
        if (member->kind != JSON_OBJECT) {
            json_edit_remove(&edit, member);
            export_note_dropped(exporter, "a clip that is not an object");
            continue;
        }
        const size_t index = document_find_clip(document, member->name);
        Clip *exported = export_clip(exporter, document_clip(document, index));
        if (exported)
            json_edit_replace(&edit, member, json_new_text(&edit.arena, exported->text));
        clip_free(exported);
        ARRAY_PUSH(clips, member);
    }
    if (exporter->options->to->prefixed_names)
        export_clip_names(exporter, &edit, &clips);
    buffer_append(&exporter->result->text, document->file.text.data, document->file.text.length);
    splices_apply(json_edit_splices(&edit), &exporter->result->text, NULL);
    ARRAY_FREE(clips);
    ARRAY_FREE(members);
    ARRAY_FREE(top);
    json_edit_free(&edit);
}

static void note_quirks(Exporter *exporter, const Buffer *text)
{
    JsonQuirks quirks = {0};
    json_find_quirks(&exporter->result->arena, text->data, text->length, &quirks);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        double number = 0;
        if (quirk->kind == JSON_QUIRK_COMMENT)
            export_note_dropped(exporter, "a comment");
        else if (quirk->kind == JSON_QUIRK_NUMBER &&
                 !number_parse(arena_strndup(&exporter->result->arena, text->data + quirk->start,
                                             quirk->end - quirk->start),
                               &number))
            export_note_dropped(exporter, "a number that is not finite, for 0");
    }
    ARRAY_FREE(quirks);
}

bool export_document(Session *session, const ExportOptions *options, Export *export, Error *error)
{
    Document *original = session->document;
    Exporter exporter = {session, options, target_listed(original->runtime.target), export, 0};
    Buffer text = {0};
    *export = (Export){0};
    note_quirks(&exporter, &original->file.text);
    buffer_append(&text, original->file.text.data, original->file.text.length);
    json_make_strict(&text);
    Document *strict = document_from_text(original->file.path, &text, exporter.from, error);
    if (!strict)
        return false;
    document_borrow_resolver(strict, original);
    session->document = strict;
    export_file(&exporter);
    session->document = original;
    document_free(strict);

    const size_t more = export->refusals.count ? export->refusals.count - 1 : 0;
    if (more)
        return REFUSE(error, "%s (and %zu more)", export->refusals.items[0], more);
    return export->refusals.count == 0 || REFUSE(error, "%s", export->refusals.items[0]);
}

void export_describe(const Export *export, Strings *notes)
{
    for (size_t i = 0; i < export->refusals.count; i++)
        strings_add(notes, export->refusals.items[i]);
    if (export->refusals.count)
        return;
    ARRAY_EACH (const Rename, rename, export->clips)
        strings_printf(notes, "renamed clip '%s' to '%s'", rename->from, rename->to);
    ARRAY_EACH (const Rename, rename, export->bones)
        strings_printf(notes, "renamed bone %s to %s", rename->from, rename->to);
    ARRAY_EACH (const Dropped, dropped, export->dropped)
        if (dropped->count > 1)
            strings_printf(notes, "dropped %s (%zu times)", dropped->what, dropped->count);
        else
            strings_printf(notes, "dropped %s", dropped->what);
    for (size_t i = 0; i < export->warnings.count; i++)
        strings_add(notes, export->warnings.items[i]);
    if (export->keys_after != export->keys_before)
        strings_printf(notes, "%zu key%s became %zu", export->keys_before,
                       text_plural(export->keys_before), export->keys_after);
    if (export->worst_clip)
        strings_printf(notes, "largest error: %s, in clip '%s', %s %s at %s s",
                       difference_text(&export->worst).text, export->worst_clip, export->worst.bone,
                       channel_name(export->worst.channel), number_text(export->worst.time).text);
    else
        strings_add(notes, "largest error: 0");
}

void export_free(Export *export)
{
    buffer_free(&export->text);
    ARRAY_FREE(export->clips);
    ARRAY_FREE(export->bones);
    ARRAY_FREE(export->dropped);
    strings_free(&export->warnings);
    strings_free(&export->refusals);
    arena_free(&export->arena);
}
