/* Compiles and runs the stage's Molang. Scripts are looked up by their source, so each is compiled
 * once, however often a clip's members are read. */
#include "mixer.h"

#include "keybone/base/text.h"

const char *stage_keep(Stage *stage, const char *text)
{
    const size_t index = names_get(&stage->text_index, text);
    if (index != NOT_FOUND)
        return stage->texts.items[index];
    const char *kept = arena_strdup(&stage->arena, text);
    names_put(&stage->text_index, kept, stage->texts.count);
    ARRAY_PUSH(stage->texts, kept);
    return kept;
}

const Molang *stage_compile(Stage *stage, const char *source)
{
    const size_t index = names_get(&stage->script_index, source);
    if (index != NOT_FOUND)
        return stage->scripts.items[index];
    source = stage_keep(stage, source);
    const Molang *script =
        molang_compile(&stage->arena, source, runtime_dialect(stage->setting.runtime));
    names_put(&stage->script_index, source, stage->scripts.count);
    ARRAY_PUSH(stage->scripts, script);
    return script;
}

/* Joins a list of lines into one script, since a block may span several. Lines that start with '/'
 * or '@' are commands and events, and are left out. */
static const Molang *compile_lines(Stage *stage, const JsonNode *list, bool add_semicolons,
                                   Arena *arena)
{
    Buffer text = {0};
    JSON_EACH (item, list) {
        const char *line = json_string(arena, item);
        if (!line || line[0] == '\0' || line[0] == '/' || line[0] == '@')
            continue;
        buffer_add(&text, line);
        if (add_semicolons && !text_ends_with(line, ";") && !text_ends_with(line, "{"))
            buffer_add_char(&text, ';');
        buffer_add_char(&text, '\n');
    }
    const Molang *script = stage_compile(stage, text.length ? text.data : "0");
    buffer_free(&text);
    return script;
}

/* If the lines do not parse as they are written, they are tried with a ';' after each. If that
 * fails too, the fault that is reported is that of the written text. */
static const Molang *read_lines(Stage *stage, const JsonNode *list, Arena *arena)
{
    const Molang *written = compile_lines(stage, list, false, arena);
    if (written->root)
        return written;
    const Molang *mended = compile_lines(stage, list, true, arena);
    return mended->root ? mended : written;
}

static const Molang *compile_node(Stage *stage, const JsonNode *node, Arena *arena)
{
    if (node->kind == JSON_ARRAY)
        return read_lines(stage, node, arena);
    if (node->kind == JSON_STRING)
        return stage_compile(stage, json_string(arena, node));
    /* JSON's numbers and booleans are Molang as they stand. */
    return stage_compile(stage,
                         arena_strndup(arena, node->start, (size_t)(node->end - node->start)));
}

const Molang *stage_read_script(Stage *stage, const JsonNode *node)
{
    if (!node || node->kind == JSON_OBJECT || node->kind == JSON_NULL)
        return NULL;
    Arena arena = {0};
    const Molang *script = compile_node(stage, node, &arena);
    arena_free(&arena);
    return script;
}

double step_evaluate(Advance *step, const Molang *script, double otherwise)
{
    step->scope.anim_time = step->scope.this_value = 0;
    return script && script->root ? molang_evaluate(script, &step->scope) : otherwise;
}

void step_set_query(Advance *step, const char *name, double value)
{
    molang_vars_set(&step->stage->queries, name, (MolangValue){value, NULL});
}

void step_restore_pinned(Advance *step)
{
    const MolangVars *pinned = step->stage->setting.pinned;
    for (size_t i = 0; pinned && i < pinned->count; i++) {
        size_t kept = 0;
        ARRAY_EACH (const MolangVar, var, step->scope.assigned)
            if (!text_equal(var->name, pinned->items[i].name))
                step->scope.assigned.items[kept++] = *var;
        step->scope.assigned.count = kept;
    }
}

void stage_list_inputs(Stage *stage, Strings *names)
{
    for (size_t i = 0; i < stage->clips.count; i++) {
        const Clip *clip = stage_clip(stage, stage->clips.items[i]);
        Strings read = {0};
        if (clip)
            clip_list_inputs(clip, &read);
        for (size_t j = 0; j < read.count; j++)
            strings_add_once(names, read.items[j]);
        strings_free(&read);
    }
    for (size_t i = 0; i < stage->scripts.count; i++) {
        const Molang *script = stage->scripts.items[i];
        molang_list_properties(script, names);
        for (size_t j = 0; j < script->input_count; j++)
            if (!text_equal(script->inputs[j], "query.property"))
                strings_add_once(names, script->inputs[j]);
    }
    strings_sort(names);
}

const Clip *stage_clip(const Stage *stage, const char *name)
{
    return name ? stage->setting.find_clip(stage->setting.context, name) : NULL;
}
