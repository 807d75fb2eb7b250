/* Splits a script into commands and words. A semicolon or a line end closes a command, spaces part
 * its words, and double quotes make one word of whatever they enclose. */
#include "keybone/command/command.h"

#include "keybone/base/text.h"

#include <string.h>

static bool ends_statement(char c)
{
    return c == '\0' || c == ';' || c == '\n' || c == '\r';
}

static bool ends_word(char c)
{
    return is_space(c) || ends_statement(c);
}

/* Within quotes, a backslash protects a quote or a backslash and is otherwise itself. */
static const char *read_word(const char *at, Buffer *word, bool *quote_open)
{
    bool quoted = false;
    for (; *at && (quoted || !ends_word(*at)); at++) {
        if (*at == '"') {
            quoted = !quoted;
            continue;
        }
        const bool is_escape = quoted && *at == '\\' && (at[1] == '"' || at[1] == '\\');
        if (is_escape)
            at++;
        buffer_add_char(word, *at);
    }
    *quote_open = quoted;
    return at;
}

/* Adds the word that starts at `at` to the statement, and returns where it ends. */
static const char *add_word(Statement *statement, const char *script, const char *at)
{
    Buffer word = {0};
    statement->last_word_start = (size_t)(at - script);
    if (statement->words.count == 0)
        statement->start = statement->last_word_start;
    at = read_word(at, &word, &statement->quote_open);
    ARRAY_PUSH(statement->words, buffer_take(&word));
    statement->end = (size_t)(at - script);
    return at;
}

/* A '#' starts a comment only where a word could start, since clips' names may hold one. */
bool command_read(const char *script, size_t *offset, Statement *statement)
{
    const char *at = script + *offset;
    *statement = (Statement){0};
    while (*at) {
        if (ends_statement(*at) && statement->words.count > 0)
            break;
        if (*at == '#')
            at += strcspn(at, "\r\n");
        else if (ends_word(*at))
            at++;
        else
            at = add_word(statement, script, at);
    }
    *offset = (size_t)(at - script);
    return statement->words.count > 0;
}

void command_quote(Buffer *out, const char *word)
{
    const bool needs_quotes = !*word || *word == '#' || strpbrk(word, " \t\r\n;\"");
    if (!needs_quotes) {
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
