/* What the evaluator needs of variables and structs, beyond the public functions. */
#ifndef KEYBONE_MOLANG_VARS_H
#define KEYBONE_MOLANG_VARS_H

#include "keybone/base/text.h"
#include "keybone/molang/molang.h"

/* `vars` may be NULL. `hash` is the name's name_hash. */
static inline MolangVar *vars_find(const MolangVars *vars, const char *name, uint32_t hash)
{
    for (size_t i = 0; vars && i < vars->count; i++)
        if (vars->items[i].hash == hash && text_equal(vars->items[i].name, name))
            return &vars->items[i];
    return NULL;
}

/* As molang_vars_set, for a caller that has the hash. */
void vars_set_hashed(MolangVars *vars, const char *name, uint32_t hash, MolangValue value);

/* True for variable.a.x, and false for variable.a and query.property('a.b'). */
bool name_is_member(const char *name);

/* Whether the name stands for a struct, and not for a number, a string or nothing. */
bool scope_has_struct(MolangScope *scope, const char *name);
/* Removes what an assignment to the name replaces: its value or its members, and any number or
 * string that is in the place of a struct around it. */
void scope_clear_name(MolangScope *scope, const char *name);
/* Replaces `to` with a copy of the struct `from`. One may be inside the other. */
void scope_copy_struct(MolangScope *scope, const char *to, const char *from);

#endif
