/* A looping clip from a table of poses. */
#include "keybone/convert/plain_clip.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "pose_table.h"

enum { TIME_DECIMALS = 6 };
static const double LEAST_RATE = 0.001, MOST_RATE = 1000;

/* The channel has a key for each row, and the first pose again at the end. */
static void put_column(const PoseTable *table, size_t index, double rate, FitKeys *keys)
{
    const PoseColumn *column = &table->columns.items[index];
    const Vec3 rest = bone_values_default().channel[column->channel];
    for (size_t row = 0; row <= table->row_count; row++) {
        if (keys->count == row)
            ARRAY_PUSH(*keys,
                       (FitKey){number_round((double)row / rate, TIME_DECIMALS), rest, rest});
        FitKey *key = &keys->items[row];
        key->post.axis[column->axis] =
            table->values.items[row % table->row_count * table->columns.count + index];
        key->pre = key->post;
    }
}

static void add_bones(const PoseTable *table, const CycleRequest *request, PlainClip *clip)
{
    NameIndex bones = {.folded = true};
    for (size_t i = 0; i < table->columns.count; i++) {
        const PoseColumn *column = &table->columns.items[i];
        if (names_get(&bones, column->bone) == NOT_FOUND) {
            names_put(&bones, column->bone, clip->bones.count);
            ARRAY_PUSH(clip->bones, (PlainBone){.name = column->bone});
        }
        put_column(table, i, request->rate,
                   &clip->bones.items[names_get(&bones, column->bone)].keys[column->channel]);
    }
    names_free(&bones);
    ARRAY_EACH (PlainBone, bone, clip->bones)
        for (FitKeys *keys = bone->keys; keys < bone->keys + CHANNEL_COUNT; keys++)
            for (size_t i = 1; request->lerp == CYCLE_STEP && i < keys->count; i++)
                keys->items[i].pre = keys->items[i - 1].post;
}

/* A block counts as a second of the clip. A random phase is drawn once for each entity. */
static bool write_time_update(const CycleRequest *request, PlainClip *clip, Error *error)
{
    Arena *arena = &clip->arena;
    const char *clock =
        request->by_distance
            ? arena_printf(arena, "query.modified_distance_moved / %g", SWING_A_BLOCK)
            : "query.life_time";
    const NumberText length = number_text(clip->length);
    clip->time_update = request->by_distance ? clock : NULL;
    if (request->phase && text_equal(request->phase, "random")) {
        clip->time_update =
            arena_printf(arena,
                         "variable.cycle_phase = variable.cycle_phase ?? math.random(0, 1); return "
                         "%s + variable.cycle_phase * %s;",
                         clock, length.text);
    } else if (request->phase) {
        const Molang *phase = molang_compile(arena, request->phase, (MolangDialect){0});
        if (!phase->root || phase->uses & MOLANG_USES_STATEMENTS)
            return BAD_INPUT(error, "--phase needs 'random', or a share of the cycle as a number "
                                    "or one Molang expression");
        clip->time_update =
            arena_printf(arena, "%s + (%s) * %s", clock, request->phase, length.text);
    }
    return true;
}

bool plain_clip_from_table(const char *path, const Buffer *text, const CycleRequest *request,
                           PlainClip *clip, Strings *notes, Error *error)
{
    PoseTable table;
    *clip = (PlainClip){.loop = LOOP_ON, .smooth = request->lerp == CYCLE_SMOOTH};
    if (request->rate < LEAST_RATE || request->rate > MOST_RATE)
        return BAD_INPUT(error, "the rows a %s must be from %g to %g",
                         request->by_distance ? "block" : "second", LEAST_RATE, MOST_RATE);
    const bool read = pose_table_read(&clip->arena, path, text, &table, notes, error);
    if (read) {
        clip->length = number_round((double)table.row_count / request->rate, TIME_DECIMALS);
        add_bones(&table, request, clip);
    }
    pose_table_free(&table);
    return read && write_time_update(request, clip, error);
}
