/* The steady walk that the preview assumes when there is no stage. It needs no ticks: every query
 * follows from the time alone. */
#include "keybone/stage/walk.h"

#include "keybone/stage/entity.h"

static const double BLOCKS_A_SECOND = 4.3;

void walk_set_queries(MolangVars *vars, const Target *target, double seconds)
{
    const double blocks = BLOCKS_A_SECOND * seconds;
    const struct {
        const char *name;
        double value;
    } queries[] = {
        {"query.ground_speed", BLOCKS_A_SECOND / (target->speeds_by_tick ? TICKS_A_SECOND : 1)},
        {"query.modified_move_speed", SWING_A_BLOCK * BLOCKS_A_SECOND / TICKS_A_SECOND},
        {"query.modified_distance_moved", SWING_A_BLOCK * blocks},
        {"query.walk_distance", blocks},
        {"query.is_moving", 1},
        {"query.is_on_ground", 1},
        {"query.is_alive", 1},
        {"query.delta_time", 1.0 / TICKS_A_SECOND},
        {"variable.gliding_speed_value", 1},
    };
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        molang_vars_set(vars, queries[i].name, (MolangValue){queries[i].value, NULL});
    entity_set_swing(vars, target, SWING_A_BLOCK * blocks,
                     SWING_A_BLOCK * BLOCKS_A_SECOND / TICKS_A_SECOND);
}

double walk_advance_clock(const Clip *clip, MolangScope *scope, double clock, double frame_seconds)
{
    if (!clip->runtime.target->scripts)
        return clock + frame_seconds;
    Arena arena = {0};
    const char *update = json_string(&arena, clip->properties[PROPERTY_TIME_UPDATE]);
    double next = 0;
    if (update) {
        scope->anim_time = clock;
        molang_vars_set(&scope->assigned, "query.delta_time", (MolangValue){frame_seconds, NULL});
        next =
            molang_evaluate(molang_compile(&arena, update, runtime_dialect(clip->runtime)), scope);
        /* The names that the script assigned are freed with the arena. */
        scope->assigned.count = scope->temporary.count = 0;
    }
    arena_free(&arena);
    const bool moves_clock = next > 0 && next != clock;
    return moves_clock ? next : clock + frame_seconds;
}
