#include "support/files.h"
#include "support/script.h"

TEST(a_file_changed_on_disk_is_overwritten_only_by_force)
{
    put_file("a.json", file_of_clips("'a': {}"));
    Session *session = session_on_file("a.json");
    perform(session, "rename b; write");
    expect_text(get_file("a.json"), file_of_clips("'b': {}"));
    expect(!document_is_modified(session->document));

    put_file("a.json", file_of_clips("'x': {}"));
    expect(attempt(session, "rename c; write").error == ERROR_REFUSED);
    expect_text(get_file("a.json"), file_of_clips("'x': {}"));
    perform(session, "write!");
    expect_text(get_file("a.json"), file_of_clips("'c': {}"));
}
