#include "support/script.h"

static void release_session(void *session)
{
    session_free(session);
}

static Session *start(Document *document, const Error *error)
{
    require(document, "%s\n%s", error->message, error->excerpt);
    Session *session = arena_alloc(test_arena(), 1, sizeof *session);
    session_start(session, document);
    test_release_later(release_session, session);
    return session;
}

Session *session_on_text(TargetId target, const char *text)
{
    Buffer copy = {0};
    Error error = {0};
    buffer_add(&copy, text);
    return start(document_from_text("moves.json", &copy, target_get(target), &error), &error);
}

Session *session_on_file(const char *path)
{
    Error error = {0};
    return start(document_open(path, (OpenOptions){.may_be_new = true}, &error), &error);
}

Outcome attempt(Session *session, const char *script)
{
    Error error = {0};
    const bool done = command_run(&(Interpreter){.session = session}, quoted(script), NULL, &error);
    expect_that(done || (error.kind != ERROR_NONE && error.message[0]), "%s fails without a reason",
                script);
    Buffer notes = {0};
    for (size_t i = 0; i < session->notes.count; i++)
        buffer_printf(&notes, "%s\n", session->notes.items[i]);
    strings_free(&session->notes);
    return (Outcome){done ? ERROR_NONE : error.kind, arena_strdup(test_arena(), error.message),
                     kept(&notes),
                     arena_strdup(test_arena(), buffer_text(&session->document->file.text))};
}

const char *perform(Session *session, const char *script)
{
    const Outcome outcome = attempt(session, script);
    expect_that(outcome.error == ERROR_NONE, "%s fails: %s", script, outcome.message);
    return outcome.text;
}

const char *edited(TargetId target, const char *text, const char *script)
{
    return perform(session_on_text(target, text), script);
}

const char *file_of_clips(const char *clips)
{
    return quoted(formatted("{'format_version': '1.8.0', 'animations': {%s}}", clips));
}

const char *file_of_bones(const char *bones)
{
    return file_of_clips(formatted("'a': {'bones': {%s}}", bones));
}

const char *file_of_rotation(const char *channel)
{
    return file_of_bones(formatted("'head': {'rotation': %s}", channel));
}

void expect_refused(Session *session, const char *script, const char *message)
{
    const char *before = arena_strdup(test_arena(), buffer_text(&session->document->file.text));
    const Outcome outcome = attempt(session, script);
    if (expect_that(outcome.error != ERROR_NONE, "%s should have failed", script))
        expect_contains(outcome.message, message);
    expect_text(outcome.text, before);
}

void expect_edit(const EditCase *edit, const char *(*wrap)(const char *part))
{
    Session *session = session_on_text(edit->target, wrap(edit->before));
    if (text_starts_with(edit->after, FAILS("")))
        expect_refused(session, edit->script, edit->after + strlen(FAILS("")));
    else
        expect_text(perform(session, edit->script), wrap(edit->after));
}
