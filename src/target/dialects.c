/* The lists that the dialects in dialects.h point to. */
#include "dialects.h"

#include <stddef.h>

const MolangFunctionChange GECKOLIB_FUNCTIONS[] = {
    {"acos", "acos_of_degrees"},
    {"asin", "asin_of_degrees"},
    {"atan", "atan_of_degrees"},
    {"copy_sign", NULL},
    {"ease", NULL},
    {"inverse_lerp", NULL},
    {"lerprotate", "lerprotate_wrapped"},
    {"min_angle", NULL},
    {"random", "random_from_zero"},
    {"round", "round_half_up"},
    {"sign", NULL},
    {"to_deg", "to_deg"},
    {"to_rad", "to_rad"},
    {NULL, NULL},
};

/* Those of its parser's version 1.1.15. Version 1.1.20 adds sign and copy_sign. */
const MolangFunctionChange COBBLEMON_FUNCTIONS[] = {
    {"copy_sign", NULL},
    {"d2r", "to_rad"},
    {"ease", NULL},
    {"hermite_blend", "hermite_of_ceiling"},
    {"lerp_rotate", "lerprotate"},
    {"lerprotate", NULL},
    {"r2d", "to_deg"},
    {"round", "round_half_up"},
    {"sign", NULL},
    {"trunc", "floor"},
    {NULL, NULL},
};

const char *const COBBLEMON_UNDEFINED_NAMES[] = {"query.life_time", "query.ground_speed",
                                                 "query.modified_distance_moved", NULL};

const MolangFunctionChange YSM_FUNCTIONS[] = {
    {"acos", "acos_in_radians"},
    {"asin", "asin_in_radians"},
    {"atan", "atan_in_radians"},
    {"atan2", "atan2_in_radians"},
    {"copy_sign", NULL},
    {"e", "e"},
    {"ease", NULL},
    {"hermite", "hermite_of_ceiling"},
    {"hermite_blend", "hermite_of_ceiling"},
    {"inverse_lerp", NULL},
    {"randomi", "random_integer"},
    {"roll", "die_roll"},
    {"rolli", "die_roll_integer"},
    {"sign", NULL},
    {NULL, NULL},
};

const char *const YSM_NAMESPACES[] = {"query.", "variable.", "temp.", "context.", "ysm.",
                                      "ctrl.",  "tlm.",      "fn.",   NULL};
