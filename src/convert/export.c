/* Runs an export on a strict copy of the document. Each clip is gone over twice: first its channels
 * are converted, and then its other members are tidied. The result is read back as the new target
 * reads it, and compared with its source. */
#include "export_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/progress.h"
#include "keybone/format/animation.h"
#include "keybone/format/project.h"

/* Reads an edited clip as the new target does. The caller frees the result. */
static Clip *read_back(const Exporter *exporter, const Clip *clip, JsonEdit *edit)
{
    const Runtime runtime = {exporter->to, clip->runtime.engine};
    Buffer text = {0};
    json_edit_render(edit, clip->node, &text);
    Clip *result = animation_read_clip(clip->name, text.data, text.length, runtime);
    buffer_free(&text);
    return result;
}

/* Returns false if a channel is refused. It goes on to the rest, so that all are reported. */
static bool convert_channels(Exporter *exporter, ClipDraft *draft)
{
    const Clip *source = draft->clip;
    const TidyReport *report = &exporter->result->report;
    const size_t refused_before = report->refusals.count;
    for (size_t i = 0; i < source->bone_count; i++) {
        if (source->bones[i].is_null_object)
            continue;
        for (ChannelKind kind = 0; kind < export_channel_kinds(exporter); kind++) {
            ChannelDraft *channel = draft_channel(draft, source->bones[i].name, kind, (Times){0});
            export_channel(exporter, draft, channel);
        }
    }
    return report->refusals.count == refused_before;
}

/* For a target whose clips last to their last key, one channel gets a key at the clip's length. */
static void key_the_end(const Exporter *exporter, const ClipDraft *draft)
{
    ChannelDraft *longest = NULL;
    Key last = {0};
    for (size_t i = 0; i < draft->channels.count; i++) {
        ChannelDraft *channel = draft->channels.items[i];
        if (channel->dropped || channel->keys.count == 0)
            continue;
        const Key *key = &channel->keys.items[channel->keys.count - 1];
        if (!longest || key->time > last.time) {
            longest = channel;
            last = *key;
        }
    }
    if (!longest || last.time >= exporter->length)
        return;
    longest->constant = false;
    ARRAY_PUSH(longest->keys, (Key){.time = exporter->length, .pre = last.post, .post = last.post});
}

/* No step should leave such a shape, and this makes sure that none is ever written. */
static void refuse_flaws(const Exporter *exporter, const Clip *exported)
{
    for (const Flaw *flaw = exported->flaws; flaw; flaw = flaw->next) {
        if (cost_is_loss(target_cost(exporter->to, flaw->fault))) {
            const char *reason =
                arena_printf(&exporter->result->arena, "%s would not load it, since %s",
                             exporter->to->title, flaw->what);
            tidy_refuse(&exporter->result->report,
                        (Refusal){.clip = exported->name, .reason = reason});
            return;
        }
    }
}

static const char *rename_bone(void *exporter, const Clip *source, const Bone *bone)
{
    return export_rename_bone(exporter, source, bone);
}

/* Writes the draft's channels and tidies the other members. The caller frees the result. */
static Clip *write_clip(Exporter *exporter, const Clip *source, ClipDraft *draft)
{
    draft_write(draft);
    Clip *converted = read_back(exporter, draft->clip, &draft->json);
    const TidyClip clip = {.source = source,
                           .converted = converted,
                           .length = exporter->length,
                           .is_period = exporter->period.kind == PERIOD_FOUND,
                           .rename_bone = rename_bone,
                           .context = exporter};
    JsonEdit edit =
        json_edit_begin(converted->text, draft->json.first_indent, exporter->document->style);
    tidy_clip(&exporter->tidier, &edit, &clip);
    Clip *exported = read_back(exporter, converted, &edit);
    json_edit_free(&edit);
    clip_free(converted);
    return exported;
}

/* The same for the draft of a project's clip, whose keys go into the keyless clip of that name. */
static Clip *write_project_clip(Exporter *exporter, const ClipDraft *converted)
{
    Document *document = exporter->document;
    const Clip *source = converted->clip;
    const Clip *keyless = document_clip(document, document_find_clip(document, source->name));
    ClipDraft draft;
    draft_begin_detached(&draft, document, keyless, converted->inputs, converted->notes);
    draft.target = exporter->to;
    export_copy_channels(converted, &draft);
    export_note_project_losses(exporter, source);
    Clip *exported = write_clip(exporter, source, &draft);
    draft_free(&draft);
    return exported;
}

/* Replaces the clip at `node` by its export, unless one of its channels is refused. */
static void export_clip(Exporter *exporter, JsonEdit *edit, const JsonNode *node)
{
    Document *document = exporter->project ? exporter->project : exporter->document;
    const Clip *source = document_clip(document, document_find_clip(document, node->name));
    if (source->dropped)
        strings_printf(&exporter->result->report.warnings,
                       "clip '%s' is exported as it is shown, though %s drops it: %s", source->name,
                       exporter->from->title, source->dropped);

    ClipDraft draft;
    draft_begin_detached(&draft, document, source, &exporter->options->inputs, exporter->notes);
    draft.target = exporter->to;
    exporter->length = source->length;
    exporter->period = (Period){0};
    export_name_bones(exporter, source);
    const TidyReport *report = &exporter->result->report;
    const size_t refused_before = report->refusals.count;
    if (convert_channels(exporter, &draft)) {
        if (exporter->to->length_rule == LENGTH_OF_KEYS && exporter->from != exporter->to)
            key_the_end(exporter, &draft);
        Clip *exported = exporter->project ? write_project_clip(exporter, &draft)
                                           : write_clip(exporter, source, &draft);
        refuse_flaws(exporter, exported);
        if (report->refusals.count == refused_before)
            export_measure(exporter, source, exported);
        json_edit_replace(edit, node, json_new_text(&edit->arena, exported->text));
        clip_free(exported);
    }
    draft_free(&draft);
}

static void export_file(Exporter *exporter)
{
    const Document *document = exporter->document;
    JsonEdit edit = json_edit_begin(document->file.text.data, "", document->style);
    const JsonNode *root = document_outline(document, &edit.arena);
    MemberList entries = tidy_file(&exporter->tidier, &edit, root);
    MemberList clips = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const JsonNode *entry = entries.items[i];
        progress_show("clip", i, entries.count);
        if (!tidy_keep_if_clip(&exporter->tidier, &edit, entry))
            continue;
        export_clip(exporter, &edit, entry);
        ARRAY_PUSH(clips, entry);
    }
    export_rename_clips(exporter, &edit, &clips);

    Buffer *text = &exporter->result->text;
    buffer_append(text, document->file.text.data, document->file.text.length);
    splices_apply(json_edit_splices(&edit), text, NULL);
    ARRAY_FREE(clips);
    ARRAY_FREE(entries);
    json_edit_free(&edit);
}

static bool is_finite_number(Arena *arena, const Buffer *text, const JsonQuirk *quirk)
{
    const char *spelled =
        arena_strndup(arena, text->data + quirk->start, quirk->end - quirk->start);
    double number = 0;
    return number_parse(spelled, &number);
}

/* Reports what is lost when the text is made strict. A trailing comma or ".5" loses nothing. */
static void note_lost_quirks(const Buffer *text, TidyReport *report)
{
    Arena arena = {0};
    JsonQuirks quirks = {0};
    json_find_quirks(&arena, text->data, text->length, &quirks);
    ARRAY_EACH (const JsonQuirk, quirk, quirks) {
        if (quirk->kind == JSON_QUIRK_COMMENT)
            tidy_note_dropped(report, "a comment");
        else if (quirk->kind == JSON_QUIRK_NUMBER && !is_finite_number(&arena, text, quirk))
            tidy_note_dropped(report, "a number that is not finite, for 0");
    }
    ARRAY_FREE(quirks);
    arena_free(&arena);
}

bool export_document(Document *document, const ExportOptions *options, Export *export,
                     Strings *notes, Error *error)
{
    *export = (Export){.lists_every_refusal = options->lists_every_refusal};
    if (options->to == target_for_projects(NULL))
        return BAD_INPUT(
            error, "an export is an animation file; to put a clip into a project, use copy-clip");
    if (options->path && project_is_named(options->path))
        return BAD_INPUT(error,
                         "an export is an animation file, so it cannot be saved as the project %s",
                         options->path);
    const bool is_project = document_is_project(document);
    const Target *from =
        is_project ? document->runtime.target : target_listed(document->runtime.target);
    Buffer text = {0};
    if (is_project) {
        export_write_keyless_file(document, &text);
    } else {
        note_lost_quirks(&document->file.text, &export->report);
        buffer_append(&text, document->file.text.data, document->file.text.length);
        json_make_strict(&text);
    }
    Document *strict = document_from_text(document->file.path, &text,
                                          is_project ? target_reference() : from, error);
    if (!strict)
        return false;
    document_borrow_resolver(strict, document);

    Exporter exporter = {.document = strict,
                         .project = is_project ? document : NULL,
                         .options = options,
                         .from = from,
                         .to = options->to,
                         .tidier = {from, options->to, &export->report},
                         .result = export,
                         .notes = notes};
    export_file(&exporter);
    document_free(strict);
    return export_check_nothing_refused(&export->report, error);
}

void export_free(Export *export)
{
    buffer_free(&export->text);
    ARRAY_FREE(export->clips);
    ARRAY_FREE(export->bones);
    tidy_report_free(&export->report);
    arena_free(&export->arena);
}
