/* Makes a looping clip from a table of poses. Each channel that the table names gets a key for each
 * row, and one more at the end with the first row's pose, which closes the loop. */
#include "keybone/convert/plain_clip.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "pose_table.h"

enum { TIME_DECIMALS = 6 };
static const double LEAST_RATE = 0.001;
static const double MOST_RATE = 1000;

static double time_of_row(size_t row, double rate)
{
    return number_round((double)row / rate, TIME_DECIMALS);
}

/* The keys start at rest, and an axis that has no column stays so. */
static void add_keys_at_rest(size_t row_count, double rate, ChannelKind kind, FitKeys *keys)
{
    const Vec3 rest = bone_values_default().channel[kind];
    for (size_t row = 0; row <= row_count; row++)
        ARRAY_PUSH(*keys, (FitKey){time_of_row(row, rate), rest, rest});
}

static void put_column(const PoseTable *table, size_t index, double rate, PlainBone *bone)
{
    const PoseColumn *column = &table->columns.items[index];
    FitKeys *keys = &bone->keys[column->channel];
    if (keys->count == 0)
        add_keys_at_rest(table->row_count, rate, column->channel, keys);
    for (size_t i = 0; i < keys->count; i++) {
        const size_t row = i % table->row_count;
        FitKey *key = &keys->items[i];
        key->post.axis[column->axis] = table->values.items[row * table->columns.count + index];
        key->pre = key->post;
    }
}

static void add_bones(const PoseTable *table, double rate, PlainClip *clip)
{
    NameIndex bones = {.folded = true};
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].bone;
        size_t bone = names_get(&bones, name);
        if (bone == NOT_FOUND) {
            bone = clip->bones.count;
            names_put(&bones, name, bone);
            ARRAY_PUSH(clip->bones, (PlainBone){.name = name});
        }
        put_column(table, i, rate, &clip->bones.items[bone]);
    }
    names_free(&bones);
}

/* Has each pose hold until the next key, and jump there. */
static void make_steps(PlainClip *clip)
{
    ARRAY_EACH (PlainBone, bone, clip->bones) {
        for (ChannelKind kind = 0; kind < CHANNEL_COUNT; kind++) {
            FitKeys *keys = &bone->keys[kind];
            for (size_t i = 1; i < keys->count; i++)
                keys->items[i].pre = keys->items[i - 1].post;
        }
    }
}

/* Returns the Molang that drives the cycle. A block walked counts as a second of the clip. */
static const char *clock_of(const CycleRequest *request, Arena *arena)
{
    if (request->by_distance)
        return arena_printf(arena, "query.modified_distance_moved / %g", SWING_A_BLOCK);
    return "query.life_time";
}

/* A cycle that goes by time and has no phase needs none, since a clip's own time does that. */
static bool set_time_update(const CycleRequest *request, PlainClip *clip, Error *error)
{
    Arena *arena = &clip->arena;
    const char *clock = clock_of(request, arena);
    if (!request->phase) {
        if (request->by_distance)
            clip->time_update = clock;
        return true;
    }
    const NumberText length = number_text(clip->length);
    if (text_equal(request->phase, "random")) {
        /* The variable keeps the phase, so that it is drawn once for each entity. */
        clip->time_update =
            arena_printf(arena,
                         "variable.cycle_phase = variable.cycle_phase ?? math.random(0, 1); return "
                         "%s + variable.cycle_phase * %s;",
                         clock, length.text);
        return true;
    }
    const Molang *phase = molang_compile(arena, request->phase, (MolangDialect){0});
    if (!phase->root || (phase->uses & MOLANG_USES_STATEMENTS))
        return BAD_INPUT(error, "--phase needs 'random', or a share of the cycle as a number "
                                "or one Molang expression");
    clip->time_update = arena_printf(arena, "%s + (%s) * %s", clock, request->phase, length.text);
    return true;
}

bool plain_clip_from_table(const char *path, const Buffer *text, const CycleRequest *request,
                           PlainClip *clip, Strings *notes, Error *error)
{
    *clip = (PlainClip){.loop = LOOP_ON, .smooth = request->lerp == CYCLE_SMOOTH};
    if (request->rate < LEAST_RATE || request->rate > MOST_RATE)
        return BAD_INPUT(error, "the rows a %s must be from %g to %g",
                         request->by_distance ? "block" : "second", LEAST_RATE, MOST_RATE);
    PoseTable table;
    if (!pose_table_read(&clip->arena, path, text, &table, notes, error)) {
        pose_table_free(&table);
        return false;
    }
    clip->length = time_of_row(table.row_count, request->rate);
    add_bones(&table, request->rate, clip);
    pose_table_free(&table);
    if (request->lerp == CYCLE_STEP)
        make_steps(clip);
    return set_time_update(request, clip, error);
}
