/* In every dialect, any expression gives a finite number, and can be rewritten. */
#include "fuzz.h"
#include "keybone/molang/doubts.h"
#include "keybone/target/target.h"

#include <math.h>
#include <string.h>

static void try_doubts(Arena *arena, const Molang *expression)
{
    Doubts doubts = {0};
    NameIndex assigned = {0};
    molang_index_assigned(expression, &assigned);
    for (DoubtKind kind = DOUBT_NUMBER; kind <= DOUBT_BARE_WORD; kind++)
        molang_find_doubts(arena, expression, kind, &assigned, &doubts);
    for (size_t i = 0; i < doubts.count; i++)
        hold(doubts.items[i].start <= doubts.items[i].end &&
             doubts.items[i].end <= strlen(expression->source));
    names_free(&assigned);
    ARRAY_FREE(doubts);
}

static void try_in(MolangDialect dialect, const char *source)
{
    Buffer out = {0};
    Arena arena = {0};
    MolangScope scope = {.anim_time = 0.5, .this_value = 3};
    const Molang *expression = molang_compile(&arena, source, dialect);
    hold(isfinite(molang_evaluate(expression, &scope)));
    try_doubts(&arena, expression);
    if (expression->root) {
        molang_mirror(expression, (MolangMirror){true, &(Strings){0}}, &out);
        molang_add_number(expression, 2, &out);
        molang_multiply(expression, -2, &out);
        molang_retime(expression, (MolangClock){2, 1, 3}, &out);
        molang_join(expression, '+', expression, &out);
        hold(molang_same(expression, expression));
    }
    molang_scope_free(&scope);
    arena_free(&arena);
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    try_in((MolangDialect){.engine = MOLANG_ENGINE(1, 17, 0)}, text.data);
    for (size_t i = 0; i < target_count(); i++)
        try_in(target_at(i)->dialect, text.data);
    buffer_free(&text);
    return 0;
}
