/* Prints each rule with what it finds, where it applies and what --fix does. */
#include "check_rules.h"

#include "keybone/check/rule.h"
#include "output.h"

#include <string.h>

enum { LINE_WIDTH = 80 };

/* Adds an indented paragraph that is broken between words. */
static void add_paragraph(Buffer *out, const char *text)
{
    static const char indent[] = "    ";
    const size_t room = LINE_WIDTH - strlen(indent);
    while (*text) {
        size_t length = strlen(text);
        if (length > room) {
            const char *space = memrchr(text, ' ', room + 1);
            length = space ? (size_t)(space - text) : room;
        }
        buffer_printf(out, "%s%.*s\n", indent, (int)length, text);
        text += length;
        text += strspn(text, " ");
    }
}

/* Adds "error in a and b" to the list, if the rule has that severity in any target. */
static void add_targets_with(const Rule *rule, Severity severity, Buffer *list)
{
    Strings names = {0};
    for (size_t i = 0; i < target_count(); i++)
        if (rule_applies(rule, target_at(i)) && rule_severity(rule, target_at(i)) == severity)
            strings_add(&names, target_at(i)->name);
    if (names.count > 0)
        buffer_add_listed(list, "; ", severity_name(severity));
    if (names.count > 0 && names.count < target_count()) {
        buffer_add(list, " in ");
        strings_join_with(&names, "and", list);
    }
    strings_free(&names);
}

static void add_heading(const Rule *rule, const Target *target, Buffer *out)
{
    Buffer severities = {0};
    if (target) {
        buffer_add(&severities, severity_name(rule_severity(rule, target)));
    } else {
        add_targets_with(rule, SEVERITY_ERROR, &severities);
        add_targets_with(rule, SEVERITY_WARNING, &severities);
        add_targets_with(rule, SEVERITY_NOTE, &severities);
    }
    buffer_printf(out, "%s (%s)\n", rule->name, buffer_text(&severities));
    buffer_free(&severities);
}

static void add_description(const Rule *rule, Buffer *out)
{
    Buffer text = {0};
    rule_add_effect(rule, &text);
    buffer_add_char(&text, '.');
    add_paragraph(out, text.data);
    if (rule->fix) {
        buffer_truncate(&text, 0);
        buffer_add(&text, "--fix");
        if (rule->traits & FIX_IS_A_GUESS)
            buffer_printf(&text, " --rule %s", rule->name);
        buffer_printf(&text, ": %s.", rule->fix);
        add_paragraph(out, text.data);
    }
    buffer_free(&text);
}

void cli_list_rules(const Target *target)
{
    Buffer text = {0};
    for (size_t i = 0; i < check_rule_count(); i++) {
        const Rule *rule = check_rule_at(i);
        const bool is_first_row = rule->effect != NULL;
        if (!is_first_row || (target && !rule_applies(rule, target)))
            continue;
        add_heading(rule, target, &text);
        add_description(rule, &text);
    }
    cli_print(&text);
    buffer_free(&text);
}
