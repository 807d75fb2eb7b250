/* Random escape sequences, made from the grammar of ECMA-48. */
#ifndef KEYBONE_TESTS_SUPPORT_SEQUENCES_H
#define KEYBONE_TESTS_SUPPORT_SEQUENCES_H

#include "support/test.h"

/* Gives a well-formed CSI, SS3, OSC, DCS, APC, PM or SOS sequence that is no key, mouse report or
 * reply. It is full of letters that would edit if they were taken as keys. */
const char *random_meaningless_sequence(void);

#endif
