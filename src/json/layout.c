/* Looks at the text on either side of a member, to find its comma and the ends of its lines. */
#include "layout.h"

#include "keybone/base/text.h"
#include "lexical.h"

#include <string.h>

const char *json_skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

const char *json_skip_blanks_back(const JsonEdit *edit, const char *at)
{
    while (at > edit->text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

bool json_starts_line(const JsonEdit *edit, const JsonNode *member)
{
    const char *at = json_skip_blanks_back(edit, member->member_start);
    return at > edit->text && at[-1] == '\n';
}

const char *json_edit_indent_at(JsonEdit *edit, const char *at)
{
    if (edit->style.one_line)
        return "";
    return json_indent_at(&edit->arena, edit->text, edit->first_indent, at);
}

const char *json_comma_after(const JsonNode *member)
{
    const char *at = json_skip_trivia(member->end);
    return *at == ',' ? at : NULL;
}

const char *json_end_with_comma(const JsonNode *member)
{
    const char *at = json_skip_blanks(member->end);
    return *at == ',' ? at + 1 : member->end;
}

const char *json_own_line_end(const JsonEdit *edit, const JsonNode *member)
{
    if (!json_starts_line(edit, member))
        return NULL;
    const char *at = json_skip_blanks(json_end_with_comma(member));
    at = json_skip_blanks(json_skip_comment(at));
    if (*at == '\n' || text_starts_with(at, "\r\n"))
        return at;
    return NULL;
}
