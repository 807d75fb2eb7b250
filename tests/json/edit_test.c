#include "keybone/json/json_edit.h"
#include "support/test.h"

typedef enum { PUT, PREPEND, REMOVE, MOVE_LAST, RENAME } Action;

static const JsonNode *parsed(const char *text)
{
    Error error = {0};
    const JsonNode *root = json_parse(test_arena(), "f", text, strlen(text), 2, &error);
    require(root, "%s in\n%s", error.message, text);
    return root;
}

static JsonEdit begin(const char *text)
{
    return json_edit_begin(text, "", json_style_of(text, strlen(text)));
}

static const char *finish(JsonEdit *edit)
{
    Buffer text = {0};
    buffer_add(&text, edit->text);
    splices_apply(json_edit_splices(edit), &text, NULL);
    json_edit_free(edit);
    return kept(&text);
}

static const char *changed(const char *text, Action action, const char *name)
{
    JsonEdit edit = begin(text);
    const JsonNode *root = parsed(text);
    JsonNew *list = json_new_container(&edit.arena, JSON_NEW_LIST);
    json_new_add(list, NULL, json_new_number(&edit.arena, 8));
    json_new_add(list, NULL, json_new_number(&edit.arena, 9));
    if (action == PUT)
        json_edit_put(&edit, root, name, list);
    else if (action == PREPEND)
        json_edit_insert(&edit, root, NULL, name, list);
    else if (action == REMOVE)
        json_edit_remove_named(&edit, root, name);
    else if (action == MOVE_LAST)
        json_edit_move(&edit, json_get(root, name), json_last(root), "z", list);
    else
        json_edit_rename(&edit, json_get(root, name), "z\"");
    return finish(&edit);
}

TEST(changes_follow_the_layout)
{
    static const struct {
        const char *before;
        Action action;
        const char *name, *after;
    } rows[] = {
        {"{'a':1}", PUT, "b", "{'a':1,'b':[8,9]}"},
        {"{'a': 1}", PREPEND, "b", "{'b': [8, 9], 'a': 1}"},
        {"{\n\t'a': 1\n}", PUT, "b", "{\n\t'a': 1,\n\t'b': [8, 9]\n}"},
        {"{\r\n  'a' : [ 1, 2 ]\r\n}", PUT, "b", "{\r\n  'a' : [ 1, 2 ],\r\n  'b' : [ 8, 9 ]\r\n}"},
        {"{\r\n 'a': [\r\n  1\r\n ]\r\n}", PUT, "a", "{\r\n 'a': [\r\n  8,\r\n  9\r\n ]\r\n}"},
        {"{\n 'a': 1,\n}", PUT, "b", "{\n 'a': 1,\n 'b': [8, 9],\n}"},
        {"{\n 'a': 1 // one\n}", PUT, "b", "{\n 'a': 1, // one\n 'b': [8, 9]\n}"},
        {"{'a': 1, 'a': 2}", PUT, "a", "{'a': 1, 'a': [8, 9]}"},
        {"{'a':1,'b':2,'a':3}", REMOVE, "a", "{'b':2}"},
        {"{'a': 1, 'b': 2}", REMOVE, "b", "{'a': 1}"},
        {"{\r\n 'a': 1, // one\r\n 'b': 2 // two\r\n}", REMOVE, "b", "{\r\n 'a': 1 // one\r\n}"},
        {"{\n // top\n 'a': 1,\n 'b': 2,\n}", REMOVE, "a", "{\n // top\n 'b': 2,\n}"},
        {"{\n 'a': 1, // one\n 'b': 2\n}", MOVE_LAST, "a", "{\n 'b': 2,\n 'z': [8, 9] // one\n}"},
        {"{'a' /**/ : 1.50}", RENAME, "a", "{'z\\'' /**/ : 1.50}"},
    };
    EACH_ROW (i, rows)
        expect_text(changed(quoted(rows[i].before), rows[i].action, rows[i].name),
                    quoted(rows[i].after));
}

/* Makes a batch of changes, and lists the members that should result as "name=value ". */
static const char *change_at_random(JsonEdit *edit, const JsonNode *root, size_t *serial)
{
    Buffer members = {0};
    const JsonNode *after = NULL;
    const JsonNode *lifted = NULL;
    for (const JsonNode *member = root->first;; member = member->next) {
        if (random_below(4) == 0 || (lifted && !member)) {
            const char *number = formatted("%zu", ++*serial);
            if (lifted)
                json_edit_move(edit, lifted, after, number, json_new_text(&edit->arena, number));
            else
                json_edit_insert(edit, root, after, number, json_new_text(&edit->arena, number));
            buffer_printf(&members, "%s=%s ", number, number);
            lifted = NULL;
        }
        if (!member)
            return kept(&members);
        const size_t fate = random_below(5);
        if (fate == 0) {
            json_edit_remove(edit, member);
        } else if (fate == 1 && !lifted) {
            lifted = member;
        } else {
            buffer_printf(&members, "%s=%.*s ", member->name, (int)(member->end - member->start),
                          member->start);
            after = member;
        }
    }
}

TEST(random_batches_leave_the_expected_members)
{
    static const char *const layouts[] = {
        "{}",
        "{\n}",
        "{ // none\n}",
        "{'a':1,'b':2,'c':3}",
        "{ 'a': 1, 'b': 2, }",
        "{\r\n\t'a': 1,\r\n\t'b': [2],\r\n}",
        "{ // top\n 'a': 1, // a, }\n // own line\n 'b': 2 /* b */,\n 'c': 3 // c\n}",
        "{ 'a': 1 // a\n, 'b': 2 // b\n, 'c': 3\n}",
        "{'a': 1, 'b': 2, // b\n 'c': 3, /* x\n y */ 'd': 4}",
    };
    EACH_ROW (i, layouts) {
        const char *text = "";
        size_t serial = 0;
        for (int round = 0; round < 400; round++) {
            const char *before = round % 5 ? text : quoted(layouts[i]);
            JsonEdit edit = begin(before);
            const char *wanted = change_at_random(&edit, parsed(before), &serial);
            text = finish(&edit);
            Buffer members = {0};
            JSON_EACH (member, parsed(text))
                buffer_printf(&members, "%s=%.*s ", member->name,
                              (int)(member->end - member->start), member->start);
            require(text_equal(kept(&members), wanted), "wanted %s from\n%s\nbut got\n%s", wanted,
                    before, text);
        }
    }
}
