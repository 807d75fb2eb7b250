/* After any change, a file of many clips has the table that reading it afresh gives. */
#include "support/test.h"

#include "keybone/command/command.h"

static Document *opened(const char *text)
{
    Buffer copy = {0};
    Error error;
    buffer_add(&copy, text);
    return document_from_text("a.json", &copy, NULL, &error);
}

static const char *many_clips(void)
{
    Buffer text = {0};
    buffer_add(&text, "{\n  \"animations\": {\n");
    for (int i = 0; i < 30; i++)
        buffer_printf(&text, "    \"c%d\": {\"loop\": true}%s\n", i, i < 29 ? ", // next" : "");
    buffer_add(&text, "  },\n  \"last\": {}\n}\n");
    return kept(&text);
}

static void expect_true_table(const Document *document)
{
    Document *fresh = opened(document->file.text.data);
    require(fresh && fresh->clips.count == document->clips.count, "the clips differ in:\n%s",
            document->file.text.data);
    for (size_t i = 0; i < fresh->clips.count; i++) {
        const ClipSlot *wanted = &fresh->clips.items[i];
        const ClipSlot *slot = &document->clips.items[i];
        expect_equal(document_find_clip(document, wanted->name), i);
        expect(slot->name_start == wanted->name_start && slot->start == wanted->start &&
               slot->end == wanted->end);
    }
    document_free(fresh);
}

TEST(any_splice_is_followed_or_refused_as_a_fresh_reading_would_have_it)
{
    static const char *const texts[] = {
        "",  "",       ",", "\"c3\": {},", ", \"new\": 5", "/*", "//", "\"", "}, \"animations\": {",
        " ", "\"c7\"", "{"};
    for (int round = 0; round < 300; round++) {
        Document *document = opened(many_clips());
        for (int step = 0; step < 10; step++) {
            const size_t start = random_below(document->file.text.length - 40);
            const size_t end = start + (random_below(2) ? 0 : random_below(40));
            Splices splices = {0};
            Splices inverse = {0};
            Error error;
            splices_add_text(&splices, start, end, RANDOM_ITEM(texts));
            document_apply(document, &splices, &inverse, &error);
            expect_true_table(document);
            splices_free(&splices);
            splices_free(&inverse);
        }
        document_free(document);
    }
}

/* Two splices make one stretch of the clips between them, and either may be in the file's tail. */
TEST(splices_in_two_places_are_followed_and_none_that_leaves_a_readable_file_is_refused)
{
    static const char *const texts[] = {"",
                                        " ",
                                        "/*",
                                        "*/",
                                        "\"\": {},",
                                        "\"c29\": 1,",
                                        "\n",
                                        "\"model\": {}, \"parents\": {},",
                                        "\"animations\": {},"};
    size_t followed = 0;
    for (int round = 0; round < 1500; round++) {
        Document *document = opened(many_clips());
        const char *text = document->file.text.data;
        const size_t length = document->file.text.length;
        Splices splices = {0};
        Splices inverse = {0};
        Buffer wanted = {0};
        size_t done = 0;
        for (int i = 0; i < 2 && done + 1 < length; i++) {
            /* Whole lines are replaced, so that the result is often JSON. */
            const char *start = strchr(text + done + random_below(length - done), '\n') + 1;
            const char *end = *start && random_below(2) ? strchr(start, '\n') + 1 : start;
            const char *added = RANDOM_ITEM(texts);
            splices_add_text(&splices, (size_t)(start - text), (size_t)(end - text), added);
            buffer_printf(&wanted, "%.*s%s", (int)(start - (text + done)), text + done, added);
            done = (size_t)(end - text);
        }
        buffer_add(&wanted, text + done);
        Document *fresh = opened(wanted.data);
        Error error;
        const bool applied = document_apply(document, &splices, &inverse, &error);
        expect(applied || !fresh);
        expect_text(document->file.text.data, applied ? wanted.data : many_clips());
        if (fresh) {
            expect_true_table(document);
            expect(!document->clips.header == !fresh->clips.header);
            followed++;
        }
        buffer_free(&wanted);
        splices_free(&splices);
        splices_free(&inverse);
        document_free(fresh);
        document_free(document);
    }
    expect(followed > 300);
}

/* The second session starts each command on a file that has just been read, so it uses no window.
 */
TEST(commands_write_the_same_through_a_window)
{
    static const char *const commands[] = {"delete-clip", "rename n%d", "duplicate n%d", "new n%d"};
    Session session;
    session_start(&session, opened(many_clips()));
    for (int step = 0; step < 200; step++) {
        const ClipTable *clips = &session.document->clips;
        const size_t index =
            step % 5 == 0 ? clips->count - 1 : random_below(clips->count) * (step % 7 > 0);
        const char *script = formatted(
            "clip %s; %s", clips->items[index].name,
            replaced(formatted("%s #%%d", RANDOM_ITEM(commands)), "%d", formatted("%d", step)));
        Session plain;
        Error error;
        session_start(&plain, opened(session.document->file.text.data));
        expect(command_run(&(Interpreter){.session = &plain}, script, NULL, &error));
        expect(command_run(&(Interpreter){.session = &session}, script, NULL, &error));
        expect_text(session.document->file.text.data, plain.document->file.text.data);
        expect_true_table(session.document);
        session_free(&plain);
    }
    while (workspace_undo(&session.workspace))
        expect_true_table(session.document);
    expect_text(session.document->file.text.data, many_clips());
    session_free(&session);
}
