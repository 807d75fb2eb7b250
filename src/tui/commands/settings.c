/* Runs the user's settings file when the editor starts. It is a script of ordinary commands, most
 * often those of setting_commands.c. */
#include "settings.h"

#include "../messages.h"

#include "keybone/base/encoding.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <stdlib.h>

static void drop_notes_after(Strings *notes, size_t count)
{
    for (size_t i = count; i < notes->count; i++)
        free(notes->items[i]);
    notes->count = count;
}

/* A line that fails is reported, and the rest still count. One that works says nothing. */
static void run_settings(Editor *editor, const char *path, const Buffer *text)
{
    Strings *notes = &editor->session->notes;
    Statement statement;
    Error error;
    size_t offset = text_bom_length(text->data);
    while (command_read(text->data, &offset, &statement)) {
        char *line = mem_strndup(text->data + statement.start, statement.end - statement.start);
        const size_t earlier_notes = notes->count;
        const bool done = command_run(&editor->interpreter, line, NULL, &error);
        drop_notes_after(notes, earlier_notes);
        if (!done) {
            error_locate(&error, path, text->data, text->length, statement.start);
            editor_say(editor, "%s", error.message);
        }
        strings_free(&statement.words);
        free(line);
    }
}

static void run_settings_file(Editor *editor, const char *path)
{
    Buffer text = {0};
    Error error;
    if (file_read(path, &text, &error) && encoding_decode(path, &text, &error))
        run_settings(editor, path, &text);
    else
        editor_say(editor, "%s", error.message);
    buffer_free(&text);
}

void settings_load(Editor *editor)
{
    char *folder = path_of_user("XDG_CONFIG_HOME", ".config");
    if (!folder)
        return;
    char *path = path_join(folder, "config");
    if (file_exists(path))
        run_settings_file(editor, path);
    free(path);
    free(folder);
}
