/* `keybone retarget`: fits a file's clips to another rig, and reports the pairs of bones. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/anim/fit.h"
#include "keybone/base/file.h"
#include "keybone/base/progress.h"
#include "keybone/base/text.h"
#include "keybone/edit/retarget.h"
#include "keybone/format/format.h"

#include <stdlib.h>

/* In a pack of entities each clip may have its own rig. The clips of one rig share its pairs. */
typedef struct {
    Rig *from;
    BoneMap map;
    RetargetOutcome *outcomes;
    Strings clips;
} Group;

typedef struct {
    const Options *options;
    Session session;
    Rig *onto;
    double tolerance;
    ARRAY(Group) groups;
} Job;

static bool is_same_rig(const Rig *a, const Rig *b)
{
    return text_equal(a->id, b->id) && text_equal_or_both_null(a->path, b->path);
}

static Group *group_for(Job *job, const char *clip, Error *error)
{
    Document *document = job->session.document;
    document_show_clip(document, clip);
    const Rig *rig = document_rig(document);
    ARRAY_EACH (Group, group, job->groups)
        if (rig && is_same_rig(group->from, rig))
            return group;
    if (!cli_rig(&job->session, error))
        return NULL;
    ARRAY_PUSH(job->groups, (Group){.from = document_copy_rig(document, rig)});
    Group *group = &job->groups.items[job->groups.count - 1];
    if (!group->from) {
        error_set(error, ERROR_INPUT, "the rig %s cannot be read again", rig_title(rig));
        return NULL;
    }
    group->outcomes = mem_alloc(group->from->bone_count, sizeof *group->outcomes);
    const Strings *corrections = &job->options->values[FLAG_MAP];
    return bone_map_create(&group->map, group->from, job->onto, corrections, error) ? group : NULL;
}

static bool choose_clips(const Job *job, Strings *clips, Error *error)
{
    const Document *document = job->session.document;
    const char *wanted = options_text(job->options, FLAG_CLIP);
    if (wanted && document_find_clip(document, wanted) != NOT_FOUND) {
        strings_add(clips, wanted);
        return true;
    }
    for (size_t i = 0; i < document->clips.count; i++) {
        const char *name = document->clips.items[i].name;
        const bool is_played = document_find_clip(document, name) == i;
        if (is_played && (!wanted || text_matches_glob(name, wanted)))
            strings_add(clips, name);
    }
    if (clips->count > 0 || !wanted)
        return true;
    const size_t index = document_choose_clip(document, wanted, error);
    if (index != NOT_FOUND)
        strings_add(clips, document->clips.items[index].name);
    return index != NOT_FOUND;
}

static bool retarget_clips(Job *job, Error *error)
{
    Session *session = &job->session;
    Strings clips = {0};
    bool done = choose_clips(job, &clips, error);
    for (size_t i = 0; done && i < clips.count; i++) {
        progress_show("clip", i, clips.count);
        Group *group = group_for(job, clips.items[i], error);
        done = group && retarget_clip(session, clips.items[i], &group->map, job->tolerance,
                                      group->outcomes, error);
        if (done)
            strings_add(&group->clips, clips.items[i]);
        workspace_release_retired(&session->workspace);
    }
    strings_free(&clips);
    return done;
}

/* With --clip, a result that goes elsewhere is for the other rig, and so the other clips are no use
 * in it. */
static bool takes_only_chosen_clips(const Job *job)
{
    const Options *options = job->options;
    const Document *document = job->session.document;
    const char *output = options_text(options, FLAG_OUTPUT);
    if (!options_has(options, FLAG_CLIP) || document_is_project(document))
        return false;
    if (output)
        return !document_is_at(document, output);
    return !options_has(options, FLAG_IN_PLACE) && !options_has(options, FLAG_DRY_RUN);
}

static bool remove_other_clips(Job *job, Error *error)
{
    Document *document = job->session.document;
    NameIndex settled = {0};
    ARRAY_EACH (const Group, group, job->groups)
        for (size_t i = 0; i < group->clips.count; i++)
            names_put(&settled, group->clips.items[i], i);
    JsonEdit edit = json_edit_begin(document->file.text.data, "", document->style);
    const JsonNode *outline = document_outline(document, &edit.arena);
    for (size_t i = 0; i < document->clips.count; i++) {
        const char *name = document->clips.items[i].name;
        if (names_put(&settled, name, i) == NOT_FOUND)
            document->clips.format->remove_clip(&edit, outline, name);
    }
    names_free(&settled);
    return session_apply(&job->session, &edit, error);
}

static bool is_left_over(const MappedRig *side, size_t bone)
{
    return side->links[bone].partner == NOT_FOUND;
}

static int column_width(const MappedRig *side)
{
    int widest = text_width(rig_title(side->rig));
    for (size_t i = 0; i < side->rig->bone_count; i++)
        if (!is_left_over(side, i) && text_width(side->rig->bones[i].name) > widest)
            widest = text_width(side->rig->bones[i].name);
    return widest + 2;
}

static void say_row(const int widths[2], const char *from, const char *onto, const char *reason,
                    const char *outcome)
{
    enum { REASON_WIDTH = 11 };
    Buffer line = {0};
    cli_add_column(&line, from, widths[0]);
    cli_add_column(&line, onto, widths[1]);
    cli_add_column(&line, reason, REASON_WIDTH);
    buffer_add(&line, outcome);
    cli_say(NULL, buffer_text(&line));
    buffer_free(&line);
}

static void say_pairs(const Group *group)
{
    const BoneMap *map = &group->map;
    const int widths[2] = {column_width(&map->from), column_width(&map->onto)};
    say_row(widths, rig_title(map->from.rig), rig_title(map->onto.rig), "paired by", "keys");
    for (size_t i = 0; i < map->from.rig->bone_count; i++) {
        const BoneLink *link = &map->from.links[i];
        if (!is_left_over(&map->from, i))
            say_row(widths, map->from.rig->bones[i].name, map->onto.rig->bones[link->partner].name,
                    pair_reason_name(link->reason), retarget_outcome_name(group->outcomes[i]));
    }
}

/* With `outcomes`, it takes only the bones that have the one outcome. */
static void say_left_over(const MappedRig *side, const RetargetOutcome *outcomes,
                          RetargetOutcome outcome, const char *remark)
{
    enum { LINE_WIDTH = 78 };
    Buffer line = {0};
    buffer_printf(&line, "left over in %s%s:", rig_title(side->rig), remark);
    size_t count = 0;
    for (size_t i = 0; i < side->rig->bone_count; i++) {
        const char *name = side->rig->bones[i].name;
        if (!is_left_over(side, i) || (outcomes && outcomes[i] != outcome))
            continue;
        if (count++ > 0)
            buffer_add_char(&line, ',');
        if (text_width(line.data) + text_width(name) > LINE_WIDTH) {
            cli_say(NULL, line.data);
            buffer_truncate(&line, 0);
            buffer_add_char(&line, ' ');
        }
        buffer_printf(&line, " %s", name);
    }
    if (count > 0)
        cli_say(NULL, line.data);
    buffer_free(&line);
}

static void say_group(const Job *job, const Group *group)
{
    Buffer summary = {0};
    buffer_printf(&summary, "%zu clip%s of ", group->clips.count, text_plural(group->clips.count));
    retarget_summarise(&group->map, group->outcomes, &summary);
    say_pairs(group);
    say_left_over(&group->map.from, group->outcomes, RETARGET_DROPPED, ", with keys");
    say_left_over(&group->map.from, group->outcomes, RETARGET_UNKEYED, ", without keys");
    say_left_over(&group->map.onto, NULL, RETARGET_UNKEYED, "");
    cli_say(document_name(job->session.document), buffer_text(&summary));
    buffer_free(&summary);
}

static cJSON *group_as_json(const Group *group)
{
    const BoneMap *map = &group->map;
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "from", map->from.rig->id);
    cJSON_AddStringToObject(entry, "onto", map->onto.rig->id);
    cJSON_AddNumberToObject(entry, "size_ratio", map->size_ratio);
    cJSON *clips = cJSON_AddArrayToObject(entry, "clips");
    cJSON *pairs = cJSON_AddArrayToObject(entry, "pairs");
    cJSON *unpaired_from = cJSON_AddArrayToObject(entry, "unpaired_from");
    cJSON *unpaired_onto = cJSON_AddArrayToObject(entry, "unpaired_onto");
    for (size_t i = 0; i < group->clips.count; i++)
        cJSON_AddItemToArray(clips, cJSON_CreateString(group->clips.items[i]));
    for (size_t i = 0; i < map->from.rig->bone_count; i++) {
        const BoneLink *link = &map->from.links[i];
        cJSON *bone = cJSON_CreateObject();
        cJSON_AddStringToObject(bone, "from", map->from.rig->bones[i].name);
        if (!is_left_over(&map->from, i)) {
            cJSON_AddStringToObject(bone, "onto", map->onto.rig->bones[link->partner].name);
            cJSON_AddStringToObject(bone, "by", pair_reason_name(link->reason));
        }
        cJSON_AddStringToObject(bone, "keys", retarget_outcome_name(group->outcomes[i]));
        cJSON_AddItemToArray(is_left_over(&map->from, i) ? unpaired_from : pairs, bone);
    }
    for (size_t i = 0; i < map->onto.rig->bone_count; i++)
        if (is_left_over(&map->onto, i))
            cJSON_AddItemToArray(unpaired_onto, cJSON_CreateString(map->onto.rig->bones[i].name));
    return entry;
}

static void report(const Job *job, Delivery *delivery)
{
    if (!options_has(job->options, FLAG_JSON)) {
        ARRAY_EACH (const Group, group, job->groups)
            say_group(job, group);
        return;
    }
    cJSON *tree = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(tree, "retargets");
    ARRAY_EACH (const Group, group, job->groups)
        cJSON_AddItemToArray(list, group_as_json(group));
    delivery_report(delivery, tree);
}

/* A loose file's target is guessed partly from its bones, which have just been renamed. */
static void warn_of_other_target(Job *job)
{
    const Document *document = job->session.document;
    const char *output = options_text(job->options, FLAG_OUTPUT);
    const Target *was = target_listed(document->runtime.target);
    const Target *is = document_target_at(document, output ? output : document->file.path);
    if (!target_plays_like(was, is))
        strings_printf(&job->session.notes,
                       "the clips are still written for %s, but the result will be read as %s; "
                       "convert it with: export --target %s --to %s --keep-bones",
                       was->name, is->name, was->name, target_listed(is)->name);
}

/* The natural guess for -o is the other creature's file, whose own clips would be gone. */
static bool check_no_clip_is_lost(const Job *job, Error *error)
{
    const char *output = options_text(job->options, FLAG_OUTPUT);
    if (!output || text_equal(output, "-") || !file_is_regular(output))
        return true;
    Error ignored;
    Document *old = document_open(output, (OpenOptions){0}, &ignored);
    bool is_safe = true;
    for (size_t i = 0; old && is_safe && i < old->clips.count; i++) {
        const char *name = old->clips.items[i].name;
        if (document_find_clip(job->session.document, name) == NOT_FOUND)
            is_safe = REFUSE(error,
                             "-o would lose '%s' from %s; write to a new file, or add a clip "
                             "there with the commands copy-clip and retarget-from",
                             name, output);
    }
    document_free(old);
    return is_safe;
}

static bool read_flags(Job *job, Error *error)
{
    const Options *options = job->options;
    if (!options_number(options, FLAG_TOLERANCE, &job->tolerance, error) ||
        !tolerance_is_usable(job->tolerance, error))
        return false;
    job->onto = retarget_load_rig(&job->session, options_text(options, FLAG_ONTO), error);
    return job->onto != NULL;
}

static void job_free(Job *job)
{
    ARRAY_EACH (Group, group, job->groups) {
        bone_map_free(&group->map);
        rig_free(group->from);
        free(group->outcomes);
        strings_free(&group->clips);
    }
    ARRAY_FREE(job->groups);
    rig_free(job->onto);
    session_free(&job->session);
}

static bool retarget(const Options *options, Error *error)
{
    if (!options_has(options, FLAG_ONTO))
        return BAD_INPUT(error, "say which rig the clips are for, with --onto RIG");
    Job job = {.options = options, .tolerance = DEFAULT_TOLERANCE};
    Delivery delivery;
    if (!delivery_begin(&delivery, options, error) ||
        !cli_open(&job.session, options->operands.items[0], options, error))
        return delivery_finish(&delivery, false, error);
    Document *document = job.session.document;
    const bool done = read_flags(&job, error) && retarget_clips(&job, error) &&
                      (!takes_only_chosen_clips(&job) || remove_other_clips(&job, error)) &&
                      check_no_clip_is_lost(&job, error) &&
                      delivery_add(&delivery, document, &document->file.text, error);
    if (done) {
        report(&job, &delivery);
        warn_of_other_target(&job);
        cli_say_notes(document_name(document), &job.session.notes);
    } else {
        error_in_file(error, document_name(document));
    }
    job_free(&job);
    return delivery_finish(&delivery, done, error);
}

const Subcommand RETARGET_SUBCOMMAND = {
    .name = "retarget",
    .usage = "FILE --onto RIG [--clip GLOB] [--map BONE=BONE]...",
    .summary = "Fit clips to another rig",
    .flags = FLAG(CLIP) | FLAG(ONTO) | FLAG(MAP) | FLAG(TOLERANCE) | FLAG(LENGTH) | WRITING_FLAGS |
             PLAYING_FLAGS | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = retarget,
};
