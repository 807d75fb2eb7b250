/* Finds the rates at which Molang repeats as its clocks run. */
#ifndef KEYBONE_MOLANG_CYCLES_H
#define KEYBONE_MOLANG_CYCLES_H

#include "keybone/molang/molang.h"

/* In rounds a second. Each is more than 0, and one may be listed many times. */
typedef ARRAY(double) Frequencies;

/* Expressions that are evaluated one after another, and so share their variables. */
typedef struct {
    const Molang *const *expressions;
    size_t count;
    bool are_angles; /* a result that grows steadily then repeats with each whole turn */
} MolangSeries;

/* Adds the frequencies that the results are made of: they repeat after any time that holds a whole
 * number of rounds of each. Returns NULL, or else the first expression that is not seen to repeat.
 * A name that `given` lacks is taken to keep some one value.
 *
 * The caller must confirm the answer by sampling. It is wrong, for example, for a remainder whose
 * dividend changes its sign. */
const Molang *molang_find_cycles(MolangSeries series, const MolangVars *given,
                                 Frequencies *frequencies);

#endif
