/* Runs a script on a text, and holds Keybone to its promises. */
#ifndef KEYBONE_TESTS_FUZZ_EDITING_H
#define KEYBONE_TESTS_FUZZ_EDITING_H

#include "../support/targets.h"
#include "fuzz.h"
#include "keybone/command/command.h"

#include <string.h>

static inline bool refuse_files(const Call *call)
{
    return REFUSE(call->error, "no files are touched while fuzzing");
}

/* With no target, the text is judged by its content. */
static inline void edit_and_undo(const char *original, size_t length, const char *script,
                                 const Target *target)
{
    static const Command WITHOUT_FILES[] = {{"open", "PATH", "", refuse_files, NULL, 0},
                                            {"rig", "PATH", "", refuse_files, NULL, 0},
                                            {"times", "COUNT COMMAND", "", refuse_files, NULL, 0}};
    Buffer text = text_of((const uint8_t *)original, length);
    Error error;
    Document *document = document_from_text("-", &text, target, &error);
    if (!document)
        return;
    Session session;
    Strings words = {0};
    static const CommandGroup group = {"", WITHOUT_FILES, COUNT_OF(WITHOUT_FILES)};
    const Interpreter interpreter = {.session = &session,
                                     .extra = {(const CommandGroup *const[]){&group}, 1}};
    session_start(&session, document);
    session.in_script = true; /* so writes are only queued */
    command_complete(&interpreter, script, &words);
    for (Statement failed; *script && !command_run(&interpreter, script, &failed, &error);)
        script += failed.end;
    Arena arena = {0};
    hold(json_parse(&arena, "", document->file.text.data, document->file.text.length, 0, &error));
    while (workspace_undo(&session.workspace))
        continue;
    hold(document->file.text.length == length &&
         memcmp(document->file.text.data, original, length) == 0);
    arena_free(&arena);
    strings_free(&words);
    session_free(&session);
}

#endif
