/* After any edit the cache agrees with a whole check, and has checked only what changed. */
#include "check/findings.h"
#include "keybone/check/cache.h"
#include "support/script.h"

#define SEAM "{'loop': true, 'bones': {'head': {'rotation': {'0': [0, 0, 0], '1': [9, 0, 0]}}}}"

static const char *listed(Findings *findings, const Document *document)
{
    findings_locate(findings, document);
    const char *text = findings_text(findings);
    findings_free(findings);
    return text;
}

/* Returns how many clips the cache checked. */
static size_t expect_agreement(CheckCache *cache, Document *document)
{
    Findings cached = {0};
    Findings whole = {0};
    const size_t checked = check_cache_update(cache, document, (CheckOptions){0}, &cached);
    check_document(document, NULL, (CheckOptions){0}, &whole);
    expect(whole.list.count > 0);
    expect_text(listed(&cached, document), listed(&whole, document));
    return checked;
}

TEST(only_the_clips_that_changed_are_checked_again)
{
    static const struct {
        const char *command;
        size_t checked;
    } rows[] = {
        {"clip animation.a; select head rotation 1; set 123.25 0 0", 1},
        {"clip animation.b; loop off", 1},
        {"undo; undo", 2},
        {"clip animation.a; duplicate animation.d", 2}, /* and the clip whose name is at fault */
        {"clip animation.b; delete-clip", 1},
        {"clip animation.c; length 2", 1},
    };
    Session *session =
        session_on_text(TARGET_BEDROCK, quoted("{'animations': {'animation.a': " SEAM
                                               ",\n'Bad Name': " SEAM ",\n'animation.b': " SEAM
                                               ",\n'animation.c': {'loop': true,}}, 'odd': 1,}"));
    CheckCache *cache = check_cache_create();
    expect_equal(expect_agreement(cache, session->document), 4);
    expect_equal(expect_agreement(cache, session->document), 0);
    EACH_ROW (i, rows) {
        perform(session, rows[i].command);
        expect_equal(expect_agreement(cache, session->document), rows[i].checked);
    }
    check_cache_free(cache);
}

TEST(a_clip_that_is_written_twice_is_compared_again)
{
    Session *session = session_on_text(
        TARGET_BEDROCK, file_of_clips("'animation.a': {'loop': true}, 'animation.a': {}"));
    CheckCache *cache = check_cache_create();
    Findings findings = {0};
    expect_agreement(cache, session->document);
    perform(session, "loop on");
    check_cache_update(cache, session->document, (CheckOptions){0}, &findings);
    expect(findings.list.count == 1 && findings.list.items[0].fixable);
    findings_free(&findings);
    check_cache_free(cache);
}
