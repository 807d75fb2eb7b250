#include "keybone/json/json.h"
#include "keybone/json/recheck.h"
#include "support/test.h"

static const JsonNode *parse(const char *text, Error *error)
{
    return json_parse(test_arena(), "f.json", text, strlen(text), JSON_DEPTH_LIMIT, error);
}

TEST(tolerated_forms_are_read_and_can_be_made_strict)
{
    static const char *const rows[] = {
        "\xEF\xBB\xBF{'a': 0.5}",
        "// x\n{'a': 0.5} // y",
        "{/* '} */ 'a' /**/ : /* * */ 0.5}",
        "{'b': [1, 2,], 'a': 0.5, /* c */ }",
        "{\r\n\t'a': 0.5\r\n}\r\n",
        "{'a': 1, 'a': 0.5}",
        "{'a': .5}",
        "{'a': +0.5}",
        "{'a': 00.5}",
        "{'a': 5e-1}",
        "{'b': NaN, 'a': 0.5}",
        "{'\\u0061': 0.5}",
        "{'b': 'x\n\ty', 'a': 0.5}",
        "{'b': '// \\' /*', 'a': 0.5}",
    };
    EACH_ROW (i, rows) {
        Error error = {0};
        double value = 0;
        expect(json_number(json_get(parse(quoted(rows[i]), &error), "a"), &value) && value == 0.5);

        Buffer text = {0};
        buffer_add(&text, quoted(rows[i]));
        json_make_strict(&text);
        cJSON *tree = cJSON_ParseWithOpts(kept(&text), NULL, true);
        expect(cJSON_HasObjectItem(tree, "a"));
        cJSON_Delete(tree);
    }
}

TEST(strings_are_decoded_and_quoted_back)
{
    Error error = {0};
    expect_text(json_string(test_arena(), parse("\"\\u624b\\ud83e\\uddb4\\n\\/\"", &error)),
                "手🦴\n/");
    const char *odd = "\"a\\u0000\\u001b\\\"\\\\\"";
    Buffer again = {0};
    json_quote(&again, json_string(test_arena(), parse(odd, &error)));
    expect_text(kept(&again), odd);
}

TEST(a_syntax_error_has_its_place_and_reason)
{
    static const struct {
        const char *text, *place, *reason;
    } rows[] = {
        {"", "1:1", "the file is empty"},
        {"{'a': 1\n 'b': 2}", "2:2", "expected ',' or '}'; a comma may be missing"},
        {"[1 2]", "1:4", "expected ',' or ']'; a comma may be missing"},
        {"{\r\n'a' 1}", "2:5", "expected ':' after the member's name"},
        {"{'手手': q.x}", "1:8", "expected a value; text and Molang need double quotes"},
        {"\xEF\xBB\xBF{a: 1}", "1:2", "expected a member's name in double quotes"},
        {"{'a': [1,,2]}", "1:10", "expected a value"},
        {"{'a': 'x}", "1:7", "this string has no closing quote; the file may have been cut short"},
        {"{'a': 'x,\n 'b': 1}", "1:7", "this string has no closing quote"},
        {"{'a': '\\q'}", "1:8", "unknown escape"},
        {"{'a': '\\u12'}", "1:8", "\\u needs four hex digits"},
        {"{“a”: 1}", "1:2", "JSON needs straight double quotes"},
        {"{'a':\xC2\xA0 1}", "1:6", "this is a no-break space"},
        {"{'a': [1", "1:9", "the file ends before its brackets are closed"},
        {"{} /* x", "1:4", "this comment is never closed"},
        {"{}}", "1:3", "there is text after the end of the JSON"},
        {"{\n<<<<<<< HEAD", "2:1", "this is an unresolved merge conflict"},
    };
    EACH_ROW (i, rows) {
        Error error = {0};
        expect(!parse(quoted(rows[i].text), &error) && error.kind == ERROR_INPUT);
        expect_contains(error.message, formatted("f.json:%s: %s", rows[i].place, rows[i].reason));
    }
}

TEST(the_caret_stands_under_the_fault)
{
    const char *const rows[] = {"{\n\t\t'a': ?\n}", "{'\x1b': ?}",
                                formatted("{%300s'a': ?%300s}", "", "")};
    EACH_ROW (i, rows) {
        Error error = {0};
        expect(!parse(quoted(rows[i]), &error));
        expect_contains(error.message, "expected a value");
        expect_equal(strcspn(error.excerpt + strcspn(error.excerpt, "\n") + 1, "^"),
                     strcspn(error.excerpt, "?"));
        expect(strcspn(error.excerpt, "\n") <= 80);
        expect_lacks(error.excerpt, "\x1b");
    }
}

TEST(utf16_is_named)
{
    static const char rows[][7] = {"\xFF\xFE{\0}\0", "\xFE\xFF\0{\0}", "{\0 \0}\0", "\0{\0 \0}"};
    EACH_ROW (i, rows) {
        Error error = {0};
        expect(!json_parse(test_arena(), "f.json", rows[i], 6, 1, &error));
        expect_contains(error.message, "the file is UTF-16");
    }
}

/* The text is the pieces in order. Each row has the message for a cut that leaves off within its
 * piece or at the end of it. */
TEST(every_truncation_is_an_error)
{
    static const char IN_BRACKETS[] = "the file ends before its brackets are closed";
    static const char IN_STRING[] = "this string has no closing quote";
    static const struct {
        const char *piece, *message;
    } rows[] = {
        {"{", IN_BRACKETS},
        {"'a", IN_STRING},
        {"': [1.5", IN_BRACKETS},
        {"e", "expected ',' or ']'"},
        {"1, ", IN_BRACKETS},
        {"tru", "expected a value"},
        {"e, ", IN_BRACKETS},
        {"'x", IN_STRING},
        {"\\", "unknown escape"},
        {"u00e", "\\u needs four hex digits"},
        {"9", IN_STRING},
        {"\\", "unknown escape"},
        {"n", IN_STRING},
        {"'], ", IN_BRACKETS},
        {"/", "expected a member's name"},
        {"* c *", "this comment is never closed"},
        {"/ ", IN_BRACKETS},
        {"'b", IN_STRING},
        {"': {} ", IN_BRACKETS},
        {"/", "expected ',' or '}'"},
        {"/ d\n", IN_BRACKETS},
    };
    Buffer text = {0};
    Error error = {0};
    EACH_ROW (i, rows) {
        for (const char *at = quoted(rows[i].piece); *at; at++) {
            buffer_add_char(&text, *at);
            /* A copy of the exact size lets the sanitizers see a read past the end. */
            char *cut = mem_strdup(text.data);
            expect(!parse(cut, &error));
            expect_contains(error.message, rows[i].message);
            free(cut);
        }
    }
    buffer_add_char(&text, '}');
    expect(parse(kept(&text), &error) != NULL);
}

TEST(endless_nesting_is_an_error)
{
    Error error = {0};
    expect(!parse(replaced(formatted("%20000s", ""), " ", "["), &error));
    expect_contains(error.message, "f.json:1:257: nested deeper than the limit of 256 levels");
}

/* Replaces the bytes from `start` to `end`. What follows the value stands for the rest of a file.
 */
static bool survives(const char *text, size_t start, size_t end, const char *bytes, bool *is_json)
{
    Error error;
    const char *changed =
        arena_printf(test_arena(), "%.*s%s%s", (int)start, text, bytes, text + end);
    const JsonNode *parsed = parse(changed, &error);
    *is_json = parsed && *parsed->end == '\0';
    return json_survives_change(parse(text, &error),
                                arena_printf(test_arena(), "%s\n]}\"", changed), strlen(changed),
                                start, end);
}

TEST(the_quick_check_of_a_change_never_passes_broken_text)
{
    static const char *const insertions[] = {"",  "1",  "\"", ",",   "[",     "]",  "{",
                                             "}", "//", "/*", "] [", "] // ", "\\", "],[2"};
    const char *text = quoted("{'a': {'0': [1, 'x]', [2]], '1': {}}, /* } */ 'b': [3]}");
    size_t passed = 0;
    for (size_t start = 1; start < strlen(text); start++) {
        for (size_t end = start; end < strlen(text) && end < start + 6; end++) {
            EACH_ROW (i, insertions) {
                bool is_json = false;
                const bool passes = survives(text, start, end, insertions[i], &is_json);
                require(is_json || !passes, "%zu to %zu became %s", start, end, insertions[i]);
                passed += passes;
            }
        }
    }
    expect(passed > 100);
}

TEST(the_quick_check_counts_the_levels_above_the_change)
{
    const char *text = "[[[1]]]";
    for (size_t added = JSON_DEPTH_LIMIT - 3; added <= JSON_DEPTH_LIMIT - 2; added++) {
        char *nest = arena_alloc(test_arena(), 2 * added + 1, 1);
        memset(nest, '[', added);
        memset(nest + added, ']', added);
        bool is_json = false;
        expect_equal(survives(text, 3, 4, nest, &is_json), added + 3 <= JSON_DEPTH_LIMIT);
    }
}
