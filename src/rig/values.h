/* The values of a rig's file. If a member is missing, these readers leave the value alone and
 * return false. A number may be written as a string. */
#ifndef KEYBONE_RIG_VALUES_H
#define KEYBONE_RIG_VALUES_H

#include "keybone/rig/rig.h"

/* The members that stand for a cube's faces, in geometry files and projects alike. */
extern const char *const FACE_NAMES[FACE_COUNT];

bool read_number(const JsonNode *node, double *value);
/* Reads an array's first numbers, as many as it has up to `count`. */
bool read_numbers(const JsonNode *node, double *values, size_t count);
bool read_vec3(const JsonNode *node, Vec3 *value);
void read_flag(const JsonNode *node, bool *value);
/* Reads a whole number that is less than `count`. Returns NOT_FOUND for anything else. */
size_t read_index(const JsonNode *node, size_t count);
/* Reads degrees as clockwise quarter turns, from 0 to 3. */
unsigned char read_quarter_turns(const JsonNode *node);

#endif
