/* How a member sits on its lines, in the text that is being edited. Blanks are spaces and tabs. */
#ifndef KEYBONE_JSON_LAYOUT_H
#define KEYBONE_JSON_LAYOUT_H

#include "keybone/json/json_edit.h"

const char *json_skip_blanks(const char *at);
const char *json_skip_blanks_back(const JsonEdit *edit, const char *at);
/* Whether only blanks come between a line end and the member. */
bool json_starts_line(const JsonEdit *edit, const JsonNode *member);
/* Returns the indentation of the line that holds `at`, or "" in a file that is all on one line. */
const char *json_edit_indent_at(JsonEdit *edit, const char *at);
/* Returns the comma that follows a member, even past comments and line ends, or NULL. */
const char *json_comma_after(const JsonNode *member);
/* Returns the end of a member, including its comma if only blanks come before that. */
const char *json_end_with_comma(const JsonNode *member);
/* If a member shares its lines with nothing but a trailing comment, returns the line end after it.
 * Otherwise returns NULL. */
const char *json_own_line_end(const JsonEdit *edit, const JsonNode *member);

#endif
