/* Takes the keys of the overlay of pairs. Each change is one more correction in a retarget command.
 * The second figure plays what that command would give, and Enter runs it. */
#include "retarget_pairs_parts.h"

#include "../overlay.h"
#include "../rows.h"
#include "../trial.h"
#include "common.h"

#include "keybone/base/clock.h"
#include "keybone/base/text.h"
#include "keybone/command/trial.h"

#include <stdlib.h>
#include <string.h>

static void add_command(const PairsOverlay *pairs, Buffer *command)
{
    buffer_add(command, pairs->direction == RETARGET_ONTO ? "retarget " : "retarget-from ");
    command_quote(command, pairs->rig_name);
    if (pairs->corrections.count == 0)
        return;
    Buffer list = {0};
    for (size_t i = 0; i < pairs->corrections.count; i++)
        buffer_add_listed(&list, ",", pairs->corrections.items[i]);
    buffer_add_char(command, ' ');
    command_quote(command, buffer_text(&list));
    buffer_free(&list);
}

/* Another program may write the file while the overlay is open. */
static void settle_result(PairsOverlay *pairs)
{
    Session *session = pairs->editor->session;
    if (!pairs->is_due && pairs->revision == session->document->file.revision)
        return;
    Buffer command = {0};
    add_command(pairs, &command);
    clip_free(pairs->result);
    pairs->result = command_try_explained(session, command.data, &pairs->failure);
    pairs->is_due = false;
    pairs->revision = session->document->file.revision;
    figure_reframe(&pairs->onto);
    rows_build(pairs->editor);
    buffer_free(&command);
}

static void draw(Editor *editor, void *state, Area screen)
{
    (void)editor;
    settle_result(state);
    retarget_pairs_draw(state, screen);
}

static bool pair_again(PairsOverlay *pairs, Error *error)
{
    bone_map_free(&pairs->map);
    pairs->is_due = true;
    return bone_map_create(&pairs->map, pairs->rigs.from, pairs->rigs.onto, &pairs->corrections,
                           error);
}

/* Takes out the corrections of a source bone, and those that give `onto` to any, if that is named.
 */
static void forget_corrections(Strings *corrections, const char *from, const char *onto)
{
    size_t kept = 0;
    for (size_t i = 0; i < corrections->count; i++) {
        char *correction = corrections->items[i];
        const char *equals = strchr(correction, '=');
        const bool has_source =
            (size_t)(equals - correction) == strlen(from) && text_starts_with(correction, from);
        if (has_source || (onto && *onto && text_equal(equals + 1, onto)))
            free(correction);
        else
            corrections->items[kept++] = correction;
    }
    corrections->count = kept;
}

/* `onto` is "" to unpair the cursor's bone, and NULL to let it pair by itself again. */
static void correct(PairsOverlay *pairs, const char *onto)
{
    const char *from = pairs->rigs.from->bones[chooser_item(&pairs->sources)].name;
    if (strpbrk(from, ",=") || (onto && strchr(onto, ',')))
        return;
    forget_corrections(&pairs->corrections, from, onto);
    if (onto)
        strings_printf(&pairs->corrections, "%s=%s", from, onto);
    Error ignored;
    pair_again(pairs, &ignored);
}

static void start_choosing(PairsOverlay *pairs)
{
    const size_t partner = pairs->map.from.links[chooser_item(&pairs->sources)].partner;
    line_set(&pairs->destinations.filter, "", false);
    chooser_refilter(&pairs->destinations, partner);
    pairs->is_choosing = true;
}

static void handle_choosing(PairsOverlay *pairs, KeyPress press)
{
    const size_t item = chooser_item(&pairs->destinations);
    if (press == PRESS_ESCAPE) {
        pairs->is_choosing = false;
    } else if (press != PRESS_ENTER) {
        chooser_handle(&pairs->destinations, press);
    } else if (item != NOT_FOUND) {
        correct(pairs, pairs->rigs.onto->bones[item].name);
        pairs->is_choosing = false;
    }
}

static void toggle_pause(PairsOverlay *pairs)
{
    if (pairs->paused_at == 0) {
        pairs->paused_at = clock_now();
        trial_play(pairs->editor, (Times){.kind = TIMES_ALL});
        return;
    }
    pairs->started += clock_now() - pairs->paused_at;
    pairs->paused_at = 0;
    /* Any range keeps the screen moving. The figures have their own clock. */
    trial_play(pairs->editor, (Times){TIMES_RANGE, 0, 1});
}

static void apply(PairsOverlay *pairs)
{
    settle_result(pairs);
    if (!pairs->result)
        return;
    Buffer command = {0};
    add_command(pairs, &command);
    overlay_close_and_run(pairs->editor, command.data);
    buffer_free(&command);
}

static void handle(Editor *editor, void *state, KeyPress press)
{
    PairsOverlay *pairs = state;
    if (pairs->is_choosing) {
        handle_choosing(pairs, press);
        return;
    }
    switch (press) {
    case PRESS_ESCAPE:
        editor_close_overlay(editor);
        break;
    case PRESS_ENTER:
        apply(pairs);
        break;
    case 'c':
    case PRESS_RIGHT:
        start_choosing(pairs);
        break;
    case 'x':
    case PRESS_DELETE:
        correct(pairs, "");
        break;
    case 'a':
        correct(pairs, NULL);
        break;
    case 'v':
        pairs->view = (pairs->view + 1) % VIEW_COUNT;
        break;
    case ' ':
        toggle_pause(pairs);
        break;
    case 'j':
    case 'k':
        chooser_handle(&pairs->sources, press == 'j' ? PRESS_DOWN : PRESS_UP);
        break;
    case PRESS_UP:
    case PRESS_DOWN:
    case PRESS_PAGE_UP:
    case PRESS_PAGE_DOWN:
        chooser_handle(&pairs->sources, press);
        break;
    default:
        break;
    }
}

static void release(void *state)
{
    PairsOverlay *pairs = state;
    trial_end(pairs->editor);
    clip_free(pairs->result);
    figure_free(&pairs->from);
    figure_free(&pairs->onto);
    chooser_free(&pairs->sources);
    chooser_free(&pairs->destinations);
    bone_map_free(&pairs->map);
    strings_free(&pairs->corrections);
    retarget_rigs_free(&pairs->rigs);
    free(pairs->rig_name);
    free(pairs);
}

/* The named rig's texture is found by giving that rig to an empty stand-in for the open file. */
static Figure figure_of_named_rig(const Document *document, const Rig *rig)
{
    Document *stand_in = document_for_empty_file(document->file.path, document->runtime.target);
    resolver_share_index(stand_in->resolver, resolver_index(document->resolver));
    Error ignored;
    const char *name = rig->path ? rig->path : rig->id;
    const bool is_loaded = document_load_rig(stand_in, name, rig->path ? rig->id : NULL, &ignored);
    const Figure figure = figure_make(rig, is_loaded ? document_texture(stand_in, NULL) : NULL);
    document_free(stand_in);
    return figure;
}

static void make_figures(PairsOverlay *pairs)
{
    Session *session = pairs->editor->session;
    const Image *texture = document_clip_texture(session->document, session->selection.clip, NULL);
    if (pairs->direction == RETARGET_ONTO) {
        pairs->from = figure_make(pairs->rigs.from, texture);
        pairs->onto = figure_of_named_rig(session->document, pairs->rigs.onto);
    } else {
        pairs->onto = figure_make(pairs->rigs.onto, texture);
        pairs->from = figure_of_named_rig(session->document, pairs->rigs.from);
    }
}

static void list_bones(Chooser *chooser, const Rig *rig)
{
    for (size_t i = 0; i < rig->bone_count; i++)
        strings_add(&chooser->names, rig->bones[i].name);
    chooser_refilter(chooser, 0);
}

/* Locators and other bones with nothing to show or to give would only crowd the list. */
static void hide_idle_sources(PairsOverlay *pairs)
{
    const Clip *clip = session_clip(pairs->editor->session);
    const Rig *rig = pairs->rigs.from;
    Chooser *chooser = &pairs->sources;
    chooser->shown.count = 0;
    for (size_t i = 0; i < rig->bone_count; i++) {
        const bool is_bare_leaf = !rig->bones[i].has_cubes && rig_subtree_end(rig, i) == i + 1;
        if (i == 0 || !is_bare_leaf || rig->bones[i].prop != PROP_NONE ||
            clip_find_bone(clip, rig->bones[i].name))
            ARRAY_PUSH(chooser->shown, i);
    }
}

bool retarget_pairs_open(Editor *editor, const char *rig, RetargetDirection direction, Error *error)
{
    static const OverlayKind kind = {draw, handle, release, COVERS_ALL};
    RetargetRigs rigs;
    bool is_usable = retarget_rigs_load(&rigs, editor->session, rig, direction, error);
    if (is_usable && (rigs.from->bone_count == 0 || rigs.onto->bone_count == 0))
        is_usable = REFUSE(error, "one of the two rigs has no bones");
    if (!is_usable) {
        retarget_rigs_free(&rigs);
        return false;
    }
    PairsOverlay *pairs = mem_alloc(1, sizeof *pairs);
    *pairs = (PairsOverlay){.editor = editor,
                            .rig_name = mem_strdup(rig),
                            .direction = direction,
                            .rigs = rigs,
                            .view = VIEW_THREE_QUARTER,
                            .started = clock_now()};
    make_figures(pairs);
    list_bones(&pairs->sources, rigs.from);
    hide_idle_sources(pairs);
    list_bones(&pairs->destinations, rigs.onto);
    editor_open_overlay(editor, &kind, pairs);
    pairs->paused_at = pairs->started;
    toggle_pause(pairs);
    return pair_again(pairs, error);
}
