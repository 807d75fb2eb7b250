/* The steps that tidying takes at every level of a file: removing members, and reporting it. */
#include "tidy_parts.h"

#include "keybone/base/text.h"

void tidy_note_dropped(TidyReport *report, const char *what)
{
    ARRAY_EACH (Dropped, dropped, report->dropped) {
        if (text_equal(dropped->what, what)) {
            dropped->count++;
            return;
        }
    }
    ARRAY_PUSH(report->dropped, (Dropped){arena_strdup(&report->arena, what), 1});
}

void tidy_note_dropped_member(TidyReport *report, const char *name)
{
    Buffer what = {0};
    buffer_printf(&what, "the member '%s'", name);
    tidy_note_dropped(report, what.data);
    buffer_free(&what);
}

void tidy_refuse(TidyReport *report, Refusal refusal)
{
    Arena *arena = &report->arena;
    Refusal kept = {.clip = arena_strdup(arena, refusal.clip),
                    .place = refusal.place ? arena_strdup(arena, refusal.place) : NULL,
                    .reason = arena_strdup(arena, refusal.reason)};
    kept.cause = refusal.cause ? arena_strdup(arena, refusal.cause) : kept.reason;
    ARRAY_PUSH(report->refusals, kept);
}

void refusal_add_place(const Refusal *refusal, Buffer *out)
{
    buffer_printf(out, "clip '%s'", refusal->clip);
    if (refusal->place)
        buffer_printf(out, ", %s", refusal->place);
}

void tidy_report_free(TidyReport *report)
{
    ARRAY_FREE(report->dropped);
    strings_free(&report->warnings);
    ARRAY_FREE(report->refusals);
    strings_free(&report->missing_inputs);
    arena_free(&report->arena);
}

void tidy_drop(const Tidier *tidier, JsonEdit *edit, const JsonNode *member, const char *what)
{
    json_edit_remove(edit, member);
    tidy_note_dropped(tidier->report, what);
}

void tidy_drop_member(const Tidier *tidier, JsonEdit *edit, const JsonNode *member)
{
    json_edit_remove(edit, member);
    tidy_note_dropped_member(tidier->report, member->name);
}

static size_t offset_in_object(const JsonNode *member, const JsonNode *object)
{
    return (size_t)(member->start - object->start);
}

MemberList tidy_keep_members(const Tidier *tidier, JsonEdit *edit, const JsonNode *object,
                             const char *const *known)
{
    NameIndex last_offsets = {0};
    JSON_EACH (member, object)
        names_put(&last_offsets, member->name, offset_in_object(member, object));

    MemberList kept = {0};
    JSON_EACH (member, object) {
        if (known && !text_is_one_of(member->name, known))
            tidy_drop_member(tidier, edit, member);
        else if (names_get(&last_offsets, member->name) != offset_in_object(member, object))
            tidy_drop(tidier, edit, member, "a member hidden by a later one of the same name");
        else
            ARRAY_PUSH(kept, member);
    }
    names_free(&last_offsets);
    return kept;
}

void tidy_keep_shared_members(const Tidier *tidier, JsonEdit *edit, const JsonNode *object,
                              const char *const *old_known, const char *const *new_known)
{
    MemberList kept = tidy_keep_members(tidier, edit, object, new_known);
    for (size_t i = 0; i < kept.count; i++)
        if (!text_is_one_of(kept.items[i]->name, old_known))
            tidy_drop_member(tidier, edit, kept.items[i]);
    ARRAY_FREE(kept);
}

void tidy_require_molang(const Tidier *tidier, Arena *arena, const Clip *clip, const char *text,
                         const char *where)
{
    if (target_cost(tidier->to, FAULT_MOLANG_SYNTAX) != COST_FILE)
        return;
    const Runtime runtime = {tidier->to, clip->runtime.engine};
    const Molang *expression = molang_compile(arena, text, runtime_dialect(runtime));
    if (expression->fault != MOLANG_VALID)
        tidy_refuse(tidier->report, (Refusal){clip->name, where,
                                              arena_printf(arena, "its Molang is broken: %s",
                                                           expression->fault_text),
                                              NULL});
}
