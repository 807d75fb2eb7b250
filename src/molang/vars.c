/* Variables, and the structs that are made of them.
 *
 * A struct is not stored as such. Each member is a variable under its full name, so the struct
 * variable.a is all the variables whose names start with "variable.a.". A copy makes up names that
 * no expression spells, and the scope owns those. */
#include "vars.h"

#include <string.h>

/* A struct that is copied into itself doubles each time, so a scope's made-up names are limited. */
enum { COPIED_NAME_LIMIT = 4096, COPIED_NAME_LENGTH_LIMIT = 1024 };

bool name_is_member(const char *name)
{
    size_t dots = 0;
    for (; *name && *name != '('; name++)
        if (*name == '.')
            dots++;
    return dots > 1;
}

void vars_set_hashed(MolangVars *vars, const char *name, uint32_t hash, MolangValue value)
{
    MolangVar *var = vars_find(vars, name, hash);
    if (var) {
        var->value = value;
        return;
    }
    ARRAY_PUSH(*vars, (MolangVar){name, hash, value});
    if (name_is_member(name))
        vars->may_have_structs = true;
}

void molang_vars_set(MolangVars *vars, const char *name, MolangValue value)
{
    vars_set_hashed(vars, name, name_hash(name), value);
}

const MolangValue *molang_vars_get(const MolangVars *vars, const char *name)
{
    const MolangVar *var = vars_find(vars, name, name_hash(name));
    return var ? &var->value : NULL;
}

/* Whether `name` is a member of `outer`, at any depth. */
static bool is_inside(const char *name, const char *outer)
{
    return text_starts_with(name, outer) && name[strlen(outer)] == '.';
}

static bool has_members(const MolangVars *vars, const char *name)
{
    if (!vars || !vars->may_have_structs)
        return false;
    ARRAY_EACH (const MolangVar, var, *vars)
        if (is_inside(var->name, name))
            return true;
    return false;
}

bool molang_vars_have(const MolangVars *vars, const char *name)
{
    return molang_vars_get(vars, name) || has_members(vars, name);
}

/* Where an assignment to the name is kept. */
static MolangVars *store_for(MolangScope *scope, const char *name)
{
    return text_starts_with(name, "temp.") ? &scope->temporary : &scope->assigned;
}

bool scope_has_struct(MolangScope *scope, const char *name)
{
    const MolangVars *store = store_for(scope, name);
    if (molang_vars_get(store, name))
        return false;
    return has_members(store, name) || has_members(scope->given, name);
}

void scope_clear_name(MolangScope *scope, const char *name)
{
    MolangVars *store = store_for(scope, name);
    size_t kept = 0;
    ARRAY_EACH (const MolangVar, var, *store) {
        const bool replaced =
            text_equal(var->name, name) || is_inside(var->name, name) || is_inside(name, var->name);
        if (!replaced)
            store->items[kept++] = *var;
    }
    store->count = kept;
}

/* A copy of the name that lasts as long as the scope, or NULL past the limits. */
static const char *keep_name(MolangScope *scope, const char *name)
{
    Strings *names = &scope->copied_names;
    const size_t index = names_get(&scope->copied_name_index, name);
    if (index < names->count)
        return names->items[index];
    if (names->count == COPIED_NAME_LIMIT || strlen(name) > COPIED_NAME_LENGTH_LIMIT)
        return NULL;
    strings_add(names, name);
    const char *kept = names->items[names->count - 1];
    names_put(&scope->copied_name_index, kept, names->count - 1);
    return kept;
}

/* Adds to `copies` the members of `from` that are in `vars`, renamed as members of `to`. */
static void collect_members(MolangScope *scope, const MolangVars *vars, const char *to,
                            const char *from, MolangVars *copies)
{
    Buffer name = {0};
    for (size_t i = 0; vars && i < vars->count; i++) {
        const MolangVar *var = &vars->items[i];
        if (!is_inside(var->name, from))
            continue;
        buffer_truncate(&name, 0);
        buffer_printf(&name, "%s%s", to, var->name + strlen(from));
        const char *kept = keep_name(scope, name.data);
        if (kept)
            molang_vars_set(copies, kept, var->value);
        else
            scope->overworked = true;
    }
    buffer_free(&name);
}

void scope_copy_struct(MolangScope *scope, const char *to, const char *from)
{
    MolangVars *store = store_for(scope, to);
    MolangVars copies = {0};
    /* An assigned member hides a given one, so the given ones go first. */
    collect_members(scope, scope->given, to, from, &copies);
    collect_members(scope, store_for(scope, from), to, from, &copies);
    scope_clear_name(scope, to);
    ARRAY_EACH (const MolangVar, var, copies)
        ARRAY_PUSH(*store, *var);
    store->may_have_structs = true;
    ARRAY_FREE(copies);
}

MolangScope molang_scope_copy(const MolangScope *scope)
{
    MolangScope copy = *scope;
    copy.assigned = (MolangVars){.may_have_structs = scope->assigned.may_have_structs};
    copy.temporary = (MolangVars){0};
    copy.copied_names = (Strings){0};
    copy.copied_name_index = (NameIndex){0};
    ARRAY_EACH (const MolangVar, original, scope->assigned) {
        MolangVar var = *original;
        if (names_get_hashed(&scope->copied_name_index, var.name, var.hash) != NOT_FOUND)
            var.name = keep_name(&copy, var.name);
        ARRAY_PUSH(copy.assigned, var);
    }
    return copy;
}

void molang_scope_free(MolangScope *scope)
{
    ARRAY_FREE(scope->assigned);
    ARRAY_FREE(scope->temporary);
    strings_free(&scope->copied_names);
    names_free(&scope->copied_name_index);
}
