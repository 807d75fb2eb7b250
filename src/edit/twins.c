/* Makes the mirrored twins of clips. It lists the pairs of source and twin that a request means,
 * mirrors each source, compares that with any twin that exists, and adds the new clips in one edit.
 */
#include "keybone/edit/operations.h"

#include "keybone/anim/compare.h"
#include "keybone/anim/fit.h"
#include "keybone/base/file.h"
#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/edit/clip_homes.h"
#include "keybone/json/reindent.h"
#include "mirror.h"

#include <stdlib.h>

typedef ARRAY(ClipText) ClipTexts;

/* Says how the twin differs from the mirror, or returns NULL if it plays the same. */
static const char *find_difference(Arena *arena, const Clip *mirror, const Clip *twin)
{
    if (mirror->loop != twin->loop)
        return "its loop mode differs";
    if (mirror->length != twin->length)
        return arena_printf(arena, "it is %s s long, not %s s", number_text(twin->length).text,
                            number_text(mirror->length).text);
    const char *member = mirror->format->differing_member(mirror, twin);
    if (member)
        return arena_printf(arena, "its %s differs", member);
    const Difference worst = clip_compare(mirror, twin);
    if (worst.degrees <= DEFAULT_TOLERANCE)
        return NULL;
    return arena_printf(arena, "%s %s is off by %s at %s s", worst.bone,
                        channel_name(worst.channel), difference_text(&worst).text,
                        number_text(worst.time).text);
}

/* The other file that holds the twin, or NULL. A file that also has a clip named like the source
 * does not count, since those two are a pair of their own. */
static Document *twin_elsewhere(const Session *session, const TwinRequest *request,
                                const char *source, const char *twin)
{
    if (!request->others || document_find_clip(session->document, twin) != NOT_FOUND)
        return NULL;
    return clip_homes_find(request->others, session->document->file.path, twin, source);
}

static bool twin_exists(const Session *session, const TwinRequest *request, const char *source,
                        const char *twin)
{
    return document_find_clip(session->document, twin) != NOT_FOUND ||
           twin_elsewhere(session, request, source, twin);
}

/* Whether the project file names either of the pair. Asking for the source by its very name still
 * makes its twin. */
static bool is_exempt(const Document *document, const TwinRequest *request, const TwinResult *pair)
{
    const Strings *patterns = document->project.asymmetric;
    if (!request->check_only && request->clips && text_equal(request->clips, pair->source))
        return false;
    for (size_t i = 0; patterns && i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        if (text_equal(pair->source, pattern) || text_matches_glob(pair->source, pattern) ||
            text_equal(pair->twin, pattern) || text_matches_glob(pair->twin, pattern))
            return true;
    }
    return false;
}

/* The file that has the pair's source. That is another one only for a source with no side in its
 * name, which gets no turn of its own. */
static Document *source_home(const Session *session, const TwinRequest *request,
                             const TwinResult *pair)
{
    Document *other = twin_elsewhere(session, request, pair->twin, pair->source);
    return other ? other : session->document;
}

/* A mirror is a copy of its source's text, so it can only go into a file that reads that alike. */
static bool files_are_alike(const Document *a, const Document *b)
{
    return a->clips.format == b->clips.format &&
           target_plays_like(a->runtime.target, b->runtime.target);
}

static Document *twin_home(const Session *session, const TwinRequest *request,
                           const TwinResult *pair)
{
    Document *other = twin_elsewhere(session, request, pair->source, pair->twin);
    return other ? other : session->document;
}

static TwinOutcome judge_twin(Session *session, const TwinRequest *request, const TwinResult *pair,
                              const Buffer *mirrored, const char **difference)
{
    const Document *source = source_home(session, request, pair);
    Document *home = twin_home(session, request, pair);
    const size_t index = document_find_clip(home, pair->twin);
    if (index == NOT_FOUND)
        return request->check_only ? TWIN_MISSING : TWIN_ADDED;
    Clip *mirror = clip_table_read(&source->clips, pair->twin, mirrored->data, mirrored->length,
                                   source->runtime);
    *difference = find_difference(&session->arena, mirror, document_clip(home, index));
    clip_free(mirror);
    if (!*difference)
        return TWIN_MATCHES;
    const bool may_replace =
        request->force && !request->check_only && files_are_alike(source, home);
    return may_replace ? TWIN_REPLACED : TWIN_DIFFERS;
}

/* A twin that differs is an error if its source was asked for by name, and otherwise a note. */
static bool report_difference(Session *session, const TwinRequest *request, const TwinResult *pair,
                              const char *difference, Error *error)
{
    const Document *home = twin_home(session, request, pair);
    const char *place = "";
    if (home != session->document)
        place = arena_printf(&session->arena, " in %s", path_name(home->file.path));
    error_set(error, ERROR_REFUSED, "'%s'%s is not the mirror of '%s': %s", pair->twin, place,
              pair->source, difference);
    error->forceable = files_are_alike(source_home(session, request, pair), home);
    if (request->clips && !request->check_only)
        return false;
    const bool force_would_help = error->forceable && !request->check_only;
    strings_printf(&session->notes, "%s%s", error->message,
                   force_would_help ? "; --force replaces it" : "");
    return true;
}

static bool report_twin(Session *session, const TwinRequest *request, const TwinResult *pair,
                        const char *difference, Error *error)
{
    Strings *notes = &session->notes;
    switch (pair->outcome) {
    case TWIN_ADDED:
        strings_printf(notes, "added '%s', the mirror of '%s'", pair->twin, pair->source);
        break;
    case TWIN_REPLACED:
        strings_printf(notes, "replaced '%s', the mirror of '%s'", pair->twin, pair->source);
        break;
    case TWIN_MISSING:
        strings_printf(notes, "'%s' has no twin '%s'", pair->source, pair->twin);
        break;
    case TWIN_MATCHES:
        if (request->clips && !request->check_only)
            strings_printf(notes, "'%s' already plays as the mirror of '%s'", pair->twin,
                           pair->source);
        break;
    case TWIN_EXEMPT:
        break;
    case TWIN_DIFFERS:
        return report_difference(session, request, pair, difference, error);
    }
    return true;
}

static void render_mirror(Session *session, Document *home, const char *name, Buffer *text,
                          Strings *remarks)
{
    const Clip *source = document_clip(home, document_find_clip(home, name));
    JsonEdit edit = document_begin_clip_edit(home, source);
    mirror_clip(session, source, &edit, remarks);
    json_edit_render(&edit, source->node, text);
    json_edit_free(&edit);
}

static JsonMargin margin_of(Arena *arena, const Document *document, const char *clip)
{
    const char *text = document->file.text.data;
    const ClipSlot *slot = &document->clips.items[document_find_clip(document, clip)];
    return (JsonMargin){json_indent_at(arena, text, "", text + slot->start), &document->style};
}

/* Replaces a twin that is in another file than its source, in the layout of the twin's file. */
static bool replace_across_files(Session *session, const TwinRequest *request,
                                 const TwinResult *pair, const char *mirrored, Error *error)
{
    Document *current = session->document;
    const Document *source = source_home(session, request, pair);
    Document *home = twin_home(session, request, pair);
    if (home != current)
        home = session_open_destination(session, home->file.path, error);
    if (!home)
        return false;
    Buffer text = {0};
    json_reindent(mirrored, margin_of(&session->arena, source, pair->source),
                  margin_of(&session->arena, home, pair->twin), &text);
    session->document = home;
    const bool done =
        clip_op_put(session, &(ClipText){.name = pair->twin, .text = text.data}, 1, error);
    session->document = current;
    buffer_free(&text);
    return done;
}

static bool make_twin(Session *session, const TwinRequest *request, TwinResult *pair,
                      ClipTexts *made, Error *error)
{
    Buffer mirrored = {0};
    Strings remarks = {0};
    const char *difference = NULL;
    Document *source = source_home(session, request, pair);
    const Document *home = twin_home(session, request, pair);
    render_mirror(session, source, pair->source, &mirrored, &remarks);
    pair->outcome = judge_twin(session, request, pair, &mirrored, &difference);
    if (pair->outcome != TWIN_MATCHES &&
        (is_exempt(source, request, pair) || is_exempt(home, request, pair)))
        pair->outcome = TWIN_EXEMPT;
    bool valid = report_twin(session, request, pair, difference, error);
    if (pair->outcome == TWIN_ADDED || pair->outcome == TWIN_REPLACED) {
        const char *text = buffer_move_to_arena(&mirrored, &session->arena);
        if (source == home)
            ARRAY_PUSH(*made, (ClipText){pair->twin, text, pair->source});
        else
            valid = replace_across_files(session, request, pair, text, error);
        for (size_t i = 0; i < remarks.count; i++)
            strings_add(&session->notes, remarks.items[i]);
    }
    strings_free(&remarks);
    buffer_free(&mirrored);
    return valid;
}

static bool is_requested(const Document *document, const TwinRequest *request, const char *name)
{
    if (!request->clips)
        return clip_name_side(name) != SIDE_NONE;
    return clip_table_matches(&document->clips, request->clips, name);
}

static bool plays_as_mirror(Session *session, const char *source, const char *other)
{
    Buffer mirrored = {0};
    Strings remarks = {0};
    const char *difference = NULL;
    render_mirror(session, session->document, source, &mirrored, &remarks);
    const TwinOutcome outcome =
        judge_twin(session, &(TwinRequest){0}, &(TwinResult){source, other, TWIN_MISSING},
                   &mirrored, &difference);
    strings_free(&remarks);
    buffer_free(&mirrored);
    return outcome == TWIN_MATCHES;
}

/* The twin of "climb_left" is "climb_right", or else an existing "climb", since a clip with no side
 * counts as the right one. But "climb" may be an unrelated clip. So if only "climb_left" is asked
 * for, "climb" is its twin only if it already plays as the mirror. */
static const char *twin_name(Session *session, const TwinRequest *request, const char *name)
{
    const Document *document = session->document;
    const char *twin = clip_name_twin(&session->arena, name);
    const char *unsided = clip_name_without_left(&session->arena, name);
    if (twin_exists(session, request, name, twin) || !twin_exists(session, request, name, unsided))
        return twin;
    const bool both_requested = !request->clips || is_requested(document, request, unsided);
    if (both_requested || plays_as_mirror(session, name, unsided))
        return unsided;
    return twin;
}

/* Where both of a pair are asked for, the right one is the source. */
static void list_pairs(Session *session, const TwinRequest *request, TwinResults *pairs)
{
    const Document *document = session->document;
    NameIndex twins = {0};
    ARRAY_EACH (const ClipSlot, slot, document->clips) {
        if (!is_requested(document, request, slot->name))
            continue;
        TwinResult pair = {arena_strdup(&session->arena, slot->name),
                           twin_name(session, request, slot->name), TWIN_MISSING};
        const Document *home = twin_home(session, request, &pair);
        const bool both = document_find_clip(home, pair.twin) != NOT_FOUND &&
                          (!request->clips || is_requested(home, request, pair.twin));
        if (both && clip_name_side(pair.source) == SIDE_LEFT) {
            const bool has_its_own_turn =
                home != document && is_requested(home, request, pair.twin);
            if (has_its_own_turn)
                continue;
            pair = (TwinResult){pair.twin, pair.source, TWIN_MISSING};
        }
        /* Both "punch" and "punch_right" lead to "punch_left". The sided one is its source. */
        const char *rival = clip_name_twin(&session->arena, pair.twin);
        const bool has_rival =
            !text_equal(rival, pair.source) && document_find_clip(document, rival) != NOT_FOUND;
        if (has_rival && is_requested(document, request, rival))
            continue;
        const size_t earlier = names_put(&twins, pair.twin, 0);
        if (earlier == NOT_FOUND)
            ARRAY_PUSH(*pairs, pair);
    }
    names_free(&twins);
}

/* Makes all the twins in one edit, or none if one of them is refused. */
static bool make_twins(Session *session, const TwinRequest *request, TwinResults *pairs,
                       Error *error)
{
    ClipTexts made = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < pairs->count; i++)
        valid = make_twin(session, request, &pairs->items[i], &made, error);
    if (valid && made.count > 0)
        valid = clip_op_put(session, made.items, made.count, error);
    ARRAY_FREE(made);
    return valid;
}

/* For one clip whose twin's name is given. */
static bool make_named_twin(Session *session, const TwinRequest *request, TwinResults *results,
                            Error *error)
{
    const size_t index = document_choose_clip(session->document, request->clips, error);
    if (index == NOT_FOUND)
        return false;
    TwinRequest exact = *request;
    exact.clips = arena_strdup(&session->arena, session->document->clips.items[index].name);
    if (!*request->name || text_equal(exact.clips, request->name))
        return BAD_INPUT(error, "the twin needs a name of its own; flip mirrors a clip in place");
    const char *twin = arena_strdup(&session->arena, request->name);
    ARRAY_PUSH(*results, (TwinResult){exact.clips, twin, TWIN_MISSING});
    return make_twins(session, &exact, results, error);
}

bool mirror_op_twins(Session *session, const TwinRequest *request, TwinResults *results,
                     Error *error)
{
    if (request->name)
        return make_named_twin(session, request, results, error);
    list_pairs(session, request, results);
    /* Choosing the clip explains why the name or glob matched nothing. */
    if (results->count == 0 && request->clips)
        return document_choose_clip(session->document, request->clips, error) != NOT_FOUND;
    return make_twins(session, request, results, error);
}
