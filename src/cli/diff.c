#include "cli.h"

#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/line_diff.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/check/diff.h"
#include "output.h"

#include <math.h>
#include <string.h>

/* Git calls a diff driver with PATH OLD HASH MODE NEW HASH MODE, and two more after a rename. */
enum { GIT_OLD = 1, GIT_NEW = 4, GIT_NEW_PATH = 7, GIT_OPERANDS = 7, GIT_RENAME_OPERANDS = 9 };

static const char *const KINDS[] = {"added", "removed", "changed", "renamed"};
static const char *const SUBJECTS[] = {"clip", "bone", "channel", "key", "member"};
static const char MARKS[] = "+-~~";

static void add_line(Buffer *out, Buffer *line)
{
    cli_add_column(out, buffer_text(line), 0);
    buffer_add_char(out, '\n');
    buffer_free(line);
}

static void add_entry(Buffer *out, const DiffEntry *entry)
{
    Buffer line = {0};
    buffer_printf(&line, "  %c%s", MARKS[entry->kind],
                  entry->subject == DIFF_OF_BONE ? " bone" : "");
    if (entry->bone)
        buffer_printf(&line, " %s", entry->bone);
    if (entry->channel != CHANNEL_COUNT)
        buffer_printf(&line, " %s", channel_name(entry->channel));
    if (!isnan(entry->time))
        buffer_printf(&line, " at %s", number_text(entry->time).text);
    if (entry->member)
        buffer_printf(&line, " %s", entry->member);
    buffer_printf(&line, ": %s%s%s", entry->before ? entry->before : "",
                  entry->kind == DIFF_CHANGED ? " -> " : "", entry->after ? entry->after : "");
    add_line(out, &line);
}

/* Motion is compared by the keys alone. */
static bool changes_how_keys_are_played(const ClipDiff *clip)
{
    static const char *const members[] = {"anim_time_update",
                                          "blend_weight",
                                          "start_delay",
                                          "loop_delay",
                                          "override_previous_animation",
                                          "relative_to",
                                          "loop",
                                          NULL};
    for (size_t i = 0; i < clip->entry_count; i++)
        if (clip->entries[i].member && text_is_one_of(clip->entries[i].member, members))
            return true;
    return false;
}

static void add_clip(Buffer *out, const ClipDiff *clip)
{
    Buffer line = {0};
    const bool whole = clip->kind == DIFF_ADDED || clip->kind == DIFF_REMOVED;
    buffer_printf(&line, "%c %s%s", MARKS[clip->kind], clip->name ? "clip " : "the file",
                  !clip->name                  ? ""
                  : clip->kind == DIFF_RENAMED ? clip->old_name
                                               : clip->name);
    if (clip->kind == DIFF_RENAMED)
        buffer_printf(&line, " renamed to %s", clip->name);
    if (whole)
        buffer_printf(&line, ": %s",
                      clip->kind == DIFF_ADDED ? clip->entries[0].after : clip->entries[0].before);
    add_line(out, &line);
    for (size_t i = 0; !whole && i < clip->entry_count; i++)
        add_entry(out, &clip->entries[i]);
    if (clip->motion.bone)
        buffer_printf(&line, "  largest difference in motion: %s, in %s %s at %s s",
                      difference_text(&clip->motion).text, clip->motion.bone,
                      channel_name(clip->motion.channel), number_text(clip->motion.time).text);
    else if (clip->name && clip->kind == DIFF_CHANGED && !changes_how_keys_are_played(clip))
        buffer_add(&line, "  the motion is the same");
    if (line.length)
        add_line(out, &line);
}

static void add_text_member(cJSON *object, const char *name, const char *text)
{
    if (text)
        cJSON_AddStringToObject(object, name, text);
}

static cJSON *describe_entry(const DiffEntry *entry)
{
    cJSON *object = cJSON_CreateObject();
    add_text_member(object, "change", KINDS[entry->kind]);
    add_text_member(object, "of", SUBJECTS[entry->subject]);
    add_text_member(object, "bone", entry->bone);
    add_text_member(object, "channel",
                    entry->channel == CHANNEL_COUNT ? NULL : channel_name(entry->channel));
    if (!isnan(entry->time))
        cJSON_AddNumberToObject(object, "time", entry->time);
    add_text_member(object, "member", entry->member);
    add_text_member(object, "old", entry->before);
    add_text_member(object, "new", entry->after);
    return object;
}

static cJSON *describe_clip(const ClipDiff *clip)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "clip",
                          clip->name ? cJSON_CreateString(clip->name) : cJSON_CreateNull());
    add_text_member(object, "change", KINDS[clip->kind]);
    add_text_member(object, "old_name", clip->kind == DIFF_RENAMED ? clip->old_name : NULL);
    cJSON *changes = cJSON_AddArrayToObject(object, "changes");
    for (size_t i = 0; clip->kind == DIFF_CHANGED && i < clip->entry_count; i++)
        cJSON_AddItemToArray(changes, describe_entry(&clip->entries[i]));
    if (clip->motion.bone) {
        cJSON *motion = cJSON_AddObjectToObject(object, "motion");
        cJSON_AddNumberToObject(
            motion, "amount",
            number_round(clip->motion.degrees * channel_unit(clip->motion.channel), 6));
        add_text_member(motion, "bone", clip->motion.bone);
        add_text_member(motion, "channel", channel_name(clip->motion.channel));
        cJSON_AddNumberToObject(motion, "time", clip->motion.time);
    }
    return object;
}

static void print_diff(const Diff *diff, const char *heading, bool json)
{
    Buffer text = {0};
    Buffer line = {0};
    if (json) {
        cJSON *report = cJSON_CreateObject();
        cJSON *clips = cJSON_AddArrayToObject(report, "differences");
        ARRAY_EACH (const ClipDiff, clip, diff->clips)
            cJSON_AddItemToArray(clips, describe_clip(clip));
        cli_print_json(report);
        return;
    }
    if (heading) {
        buffer_printf(&line, "%s%s", heading,
                      diff->clips.count ? "" : ": no difference in meaning");
        add_line(&text, &line);
    }
    ARRAY_EACH (const ClipDiff, clip, diff->clips)
        add_clip(&text, clip);
    cli_print(&text);
    buffer_free(&text);
}

/* Git's copies lie elsewhere, so they are opened as if at their path. /dev/null has no clips. */
static Document *open_side(const char *file, const char *path, const Target *target, Error *error)
{
    Buffer text = {0};
    if (!file_read(file, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    if (text_equal(file, "/dev/null"))
        buffer_add(&text, "{\"animations\": {}}");
    return document_from_text(path, &text, target, error);
}

/* A guess gives way to the other file's place, and the guess of last resort to any other. */
static void agree_on_target(Document *before, Document *after)
{
    const bool after_yields =
        after->target_source == TARGET_GUESSED &&
        (before->target_source != TARGET_GUESSED || after->runtime.target == target_reference());
    if (after_yields)
        document_set_target(after, before->runtime.target);
    else if (before->target_source == TARGET_GUESSED)
        document_set_target(before, after->runtime.target);
}

/* Git has no other way to show a file that is broken, or is no animation. */
static void print_lines(const char *path, const char *old_file, const char *new_file)
{
    Buffer before = {0};
    Buffer after = {0};
    Buffer lines = {0};
    Error error;
    if (file_read(old_file, &before, &error) && file_read(new_file, &after, &error))
        line_diff(path, &before, &after, &lines);
    cli_print(&lines);
    buffer_free(&lines);
    buffer_free(&after);
    buffer_free(&before);
}

static bool diff(const Options *options, Error *error)
{
    char *const *operands = options->operands.items;
    const size_t count = options->operands.count;
    const bool git = count == GIT_OPERANDS || count == GIT_RENAME_OPERANDS;
    const Target *target = NULL;
    if (count != 2 && !git)
        return BAD_INPUT(
            error,
            "diff takes two files, OLD and NEW, or the seven words that git gives a diff driver");
    if (!git && text_equal(operands[0], "-") && text_equal(operands[1], "-"))
        return BAD_INPUT(error, "only one of the files can be standard input");
    if (!cli_target(options, &target, error))
        return false;
    const bool renamed = count == GIT_RENAME_OPERANDS;
    const char *new_path = operands[renamed ? GIT_NEW_PATH : git ? 0 : 1];
    Document *before = open_side(operands[git ? GIT_OLD : 0], operands[0], target, error);
    Document *after =
        before ? open_side(operands[git ? GIT_NEW : 1], new_path, target, error) : NULL;
    bool same = false;
    if (after) {
        agree_on_target(before, after);
        Diff result = diff_documents(before, after);
        const char *heading =
            renamed ? arena_printf(&result.arena, "%s -> %s", operands[0], new_path) : operands[0];
        print_diff(&result, git ? heading : NULL, options_has(options, FLAG_JSON));
        same = result.clips.count == 0 || REFUSE(error, "%s", "");
        diff_free(&result);
    } else if (git) {
        cli_say_error(error);
        print_lines(new_path, operands[GIT_OLD], operands[GIT_NEW]);
    }
    document_free(before);
    document_free(after);
    /* Git gives up on the rest of its files if a driver fails. */
    return same || git;
}

const Subcommand DIFF_SUBCOMMAND = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "Compare two files by meaning; exit 1 if they differ",
    .flags = FLAG(TARGET) | FLAG(JSON),
    .least_operands = 2,
    .most_operands = GIT_RENAME_OPERANDS,
    .run = diff,
};
