/* Splits a script into commands and words. */
#include "keybone/command/command.h"

#include "keybone/base/text.h"

#include <string.h>

static bool ends_statement(char c)
{
    return c == '\0' || c == ';' || c == '\n';
}

/* Within quotes, a backslash protects a quote or a backslash and is otherwise itself. */
static const char *read_word(const char *at, Buffer *word, bool *quote_open)
{
    bool quoted = false;
    for (; *at && (quoted || !(is_space(*at) || ends_statement(*at))); at++) {
        if (*at == '"') {
            quoted = !quoted;
            continue;
        }
        if (quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\'))
            at++;
        buffer_add_char(word, *at);
    }
    *quote_open = quoted;
    return at;
}

/* A '#' starts a comment only where a word could start, since clips' names may hold one. */
bool command_read(const char *script, size_t *offset, Statement *statement)
{
    const char *at = script + *offset;
    *statement = (Statement){0};
    while (*at && !(ends_statement(*at) && statement->words.count)) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (is_space(*at) || *at == ';') {
            at++;
        } else {
            Buffer word = {0};
            statement->last_word_start = (size_t)(at - script);
            if (statement->words.count == 0)
                statement->start = statement->last_word_start;
            at = read_word(at, &word, &statement->quote_open);
            ARRAY_PUSH(statement->words, buffer_take(&word));
            statement->end = (size_t)(at - script);
        }
    }
    *offset = (size_t)(at - script);
    return statement->words.count > 0;
}

void command_quote(Buffer *out, const char *word)
{
    if (*word && *word != '#' && !strpbrk(word, " \t\r\n;\"")) {
        buffer_add(out, word);
        return;
    }
    buffer_add_char(out, '"');
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *word);
    }
    buffer_add_char(out, '"');
}
