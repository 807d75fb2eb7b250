/* Any expression gives a finite number, and can be rewritten. */
#include "fuzz.h"
#include "keybone/molang/molang.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = text_of(data, size);
    Buffer out = {0};
    Arena arena = {0};
    MolangScope scope = {.anim_time = 0.5, .this_value = 3};
    const Molang *expression = molang_compile(
        &arena, text.data,
        (MolangDialect){.functions = size % 3 ? MOLANG_STANDARD_FUNCTIONS : MOLANG_JAVA_FUNCTIONS,
                        .arcs_take_degrees = size % 3 == 0,
                        .lacks_structs = size % 3 == 0,
                        .engine = size % 2 ? MOLANG_ENGINE(1, 17, 0) : 0});
    hold(isfinite(molang_evaluate(expression, &scope)));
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
    buffer_free(&text);
    return 0;
}
