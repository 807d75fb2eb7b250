/* What the files of the translator share. translate_statements.c starts the work, translate.c walks
 * one statement, and calls translate_names.c and translate_recipes.c. All of them ask
 * translate_probe.c.
 *
 * Where they can, they do not list how dialects differ. They try a spelling on the new dialect's
 * own parser and evaluator, and take the first that comes out right. */
#ifndef KEYBONE_MOLANG_TRANSLATE_PARTS_H
#define KEYBONE_MOLANG_TRANSLATE_PARTS_H

#include "tree.h"

#include "keybone/molang/translate.h"

/* A variable whose value is written out wherever it is read. */
typedef struct {
    const char *name, *text;
} Substitution;

typedef struct {
    Arena *arena; /* for all texts */
    const Molang *source;
    MolangRequest request;
    ARRAY(Substitution) substitutions; /* of two for one name, the later counts */
    Strings assigned;                  /* the variables that have been set so far */
    const char *obstacle;              /* the first one met */
} Translator;

/* Every function that gives translated text gives NULL once there is an obstacle. */

/* translate.c */

const char *translate_node(Translator *translator, const MolangNode *node);

/* translate_names.c */

/* Leaves out a query's arguments. */
const char *translate_name(Translator *translator, const MolangNode *node);

/* translate_recipes.c */

/* Spells a call of a function, or an operator that not all dialects calculate alike. `operands` are
 * already translated. */
const char *translate_by_recipe(Translator *translator, const MolangNode *node,
                                const char *const *operands, size_t count);
/* Whether the operator means the same in the new dialect, with these translated operands. */
bool translate_keeps_operator(Translator *translator, const MolangNode *node,
                              const char *const *operands);

/* translate_probe.c */

/* How an operator is spelled, or NULL if the node is none. */
const char *translate_sign(NodeKind kind);
/* Records the obstacle, which is worded to follow the new dialect's title, and returns NULL. */
PRINTF_LIKE(2, 3) const char *translate_fail(Translator *translator, const char *format, ...);
/* The source's text from one offset to another. */
const char *translate_source_text(const Translator *translator, size_t start, size_t end);
/* The new dialect's tree for the text, or NULL if it rejects the text or ignores its end. */
const MolangNode *probe_tree(const Translator *translator, const char *text);
/* Puts brackets round the text, unless no operator next to it could take it apart. */
const char *probe_bracketed(const Translator *translator, const char *text);
/* If the text has one value whenever it is evaluated, sets `value` and returns true. */
bool probe_constant(MolangDialect dialect, const char *text, double *value);
/* Whether a text in the old dialect and one in the new agree for a range of arguments, which both
 * read as variable.a, variable.b and variable.c. */
bool probe_agree(const Translator *translator, const char *old_text, const char *new_text);
/* Whether evaluating the text twice is not the same as evaluating it once. */
bool probe_has_effects(const Translator *translator, const char *text);

#endif
