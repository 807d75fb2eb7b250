/* The table of clips knows a file only through its format. These tests give it a made-up one, whose
 * clips stand in a list and are timed in a unit that the file states. */
#include "keybone/format/clip_table.h"

#include "keybone/format/animation.h"
#include "support/test.h"

static void list_takes(Arena *arena, const JsonNode *outline, ListedClips *clips)
{
    (void)arena;
    JSON_EACH (take, json_get(outline, "takes")) {
        const JsonNode *title = json_get(take, "title");
        ARRAY_PUSH(*clips, (ListedClip){json_string(test_arena(), title), title->start, take});
    }
}

static void *read_fps(Arena *arena, const JsonNode *outline)
{
    double *fps = arena_alloc(arena, 1, sizeof *fps);
    json_number(json_get(outline, "fps"), fps);
    return fps;
}

static void read_take(Clip *clip, const void *header)
{
    const double *fps = header;
    double frames = 0;
    json_number(json_get(clip->node, "frames"), &frames);
    clip->length = frames / *fps;
}

static const Format TAKES = {
    .list_clips = list_takes, .read_header = read_fps, .read_clip = read_take};

static const char FILE_TEXT[] =
    "{'fps': 20, 'takes': [{'title': 'run', 'frames': 1},"
    " {'title': 'walk', 'frames': 10}, {'title': 'run', 'frames': 40}]}";

static const JsonNode *parsed(const char *text)
{
    Error error;
    return json_parse(test_arena(), "", text, strlen(text), JSON_DEPTH_LIMIT, &error);
}

static ClipTable table_of(const char *text)
{
    ClipTable table = {0};
    clip_table_fill(&table, &TAKES, text, parsed(text));
    return table;
}

static const Clip *clip_named(ClipTable *table, const char *text, const char *name)
{
    const size_t index = clip_table_find(table, name);
    require(index != NOT_FOUND, "there is no clip %s", name);
    return clip_table_get(table, index, text, (Runtime){.target = target_reference()});
}

/* Tells the table that a change inside its first clip has made `after` of `before`. */
static bool follow(ClipTable *table, const char *before, const char *after, Error *error)
{
    Buffer text = {0};
    buffer_add(&text, after);
    const bool followed = clip_table_follow_change(table, 0, &text, strlen(before), error);
    buffer_free(&text);
    return followed;
}

TEST(clips_are_read_by_the_format_with_the_files_header)
{
    const char *text = quoted(FILE_TEXT);
    ClipTable table = table_of(text);
    expect_equal(table.count, 2);
    expect_equal(clip_named(&table, text, "walk")->length, 0.5);
    expect_equal(clip_named(&table, text, "run")->length, 2);
    expect(clip_named(&table, text, "run")->format == &TAKES);
    clip_table_free(&table);
}

TEST(a_change_has_only_its_own_clip_read_again)
{
    const char *before = quoted(FILE_TEXT);
    const char *after = replaced(before, "10", "5");
    ClipTable table = table_of(before);
    const Clip *old_walk = clip_named(&table, before, "walk");
    const Clip *run = clip_named(&table, before, "run");
    Error error;
    expect(follow(&table, before, after, &error));
    expect_equal(clip_named(&table, after, "walk")->length, 0.25);
    expect_equal(old_walk->length, 0.5);
    expect(clip_named(&table, after, "run") == run);

    clip_table_retire_all(&table);
    expect_equal(clip_named(&table, after, "run")->length, 2);
    expect(text_starts_with(after + table.items[1].name_start, "\"run\""));
    clip_table_free(&table);
}

TEST(a_change_that_breaks_a_clip_leaves_the_table_as_it_was)
{
    const char *before = quoted(FILE_TEXT);
    ClipTable table = table_of(before);
    Error error;
    expect(!follow(&table, before, replaced(before, "10", "10 11"), &error));
    expect_contains(error.message, "comma");
    expect_equal(clip_named(&table, before, "walk")->length, 0.5);
    expect_equal(clip_named(&table, before, "run")->length, 2);
    clip_table_free(&table);
}

TEST(a_files_format_is_told_from_its_content)
{
    expect(format_of(parsed(ANIMATION_NEW_TEXT)) == &ANIMATION_FORMAT);
    expect(format_of(parsed(quoted("{'animations': []}"))) == NULL);
    expect(format_of(parsed(quoted(FILE_TEXT))) == NULL);
    expect(format_of(NULL) == NULL);
}
