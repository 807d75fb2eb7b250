#include "keybone/json/json.h"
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
        {"", "1:1", "empty"},
        {"{'a': 1\n 'b': 2}", "2:2", "comma"},
        {"{\r\n'a' 1}", "2:5", "':'"},
        {"{'手手': q.x}", "1:8", "quotes"},
        {"\xEF\xBB\xBF{a: 1}", "1:2", "name"},
        {"{'a': [1,,2]}", "1:10", "value"},
        {"{'a': 'x}", "1:7", "quote"},
        {"{'a': '\\q'}", "1:8", "escape"},
        {"{'a': [1", "1:9", "cut short"},
        {"{} /* x", "1:4", "comment"},
        {"{}}", "1:3", "after the end"},
        {"{\n<<<<<<< HEAD", "2:1", "merge conflict"},
    };
    EACH_ROW (i, rows) {
        Error error = {0};
        expect(!parse(quoted(rows[i].text), &error) && error.kind == ERROR_INPUT);
        expect_contains(error.message, formatted("f.json:%s: ", rows[i].place));
        expect_contains(error.message, rows[i].reason);
    }
}

TEST(the_caret_stands_under_the_fault)
{
    const char *const rows[] = {"{\n\t\t'a': ?\n}", "{'\x1b': ?}",
                                formatted("{%300s'a': ?%300s}", "", "")};
    EACH_ROW (i, rows) {
        Error error = {0};
        expect(!parse(quoted(rows[i]), &error));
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
        expect_contains(error.message, "UTF-16");
    }
}

TEST(every_truncation_and_endless_nesting_is_an_error)
{
    const char *text = quoted("{'a': [1.5e1, true, 'x\\u00e9\\n'], /* c */ 'b': {} // d\n}");
    Error error = {0};
    for (size_t length = 0; length < strlen(text); length++) {
        char *cut = mem_strndup(text, length);
        expect(!parse(cut, &error));
        free(cut);
    }
    expect(!parse(replaced(formatted("%20000s", ""), " ", "["), &error));
}
