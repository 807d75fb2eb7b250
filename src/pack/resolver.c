/* Remembers which rig and texture show a file's clips. The searches themselves are in find_rig.c
 * and find_texture.c. They read many files, so each is made only when its result is first needed.
 */
#include "keybone/pack/resolver.h"

#include "keybone/base/text.h"
#include "keybone/rig/bbmodel.h"
#include "layouts/ties.h"
#include "neighbours.h"

#include <stdlib.h>

/* The revision of a rig that was read from the disk. No open text has it. */
#define FROM_DISK UINT64_MAX

/* The rig and texture of one clip. */
typedef struct {
    char *clip;           /* NULL if they were chosen for the file as a whole */
    Rig *rig;             /* NULL if there is none */
    bool rig_is_known;    /* it has been given or looked for */
    unsigned version;     /* see resolver_rig_version */
    uint64_t revision;    /* of the open text that the rig was built from, or FROM_DISK */
    const Target *target; /* whose rules the rig was read by */
    Image texture;        /* it has no pixels if there is none */
    bool texture_is_known;
    bool owes_texture_notes; /* reading the texture gave notes, which nobody has taken yet */
} Answer;

struct Resolver {
    bool rig_is_given;   /* it is then the shown answer's, and serves every clip */
    char *given_texture; /* a path, or NULL */
    char *searched_near; /* the file for which a rig was last looked for, or NULL */
    RigDetail detail;
    PackIndex *index; /* `own_index`, or one that is shared */
    PackIndex *own_index;
    Answer shown;
    Answer other; /* for the latest clip that was asked about without being shown */
    unsigned last_version;
    bool is_project;
    bool model_may_have_changed;
    uint64_t model_hash; /* of the text that the project's own rig was built from */
};

Resolver *resolver_create(void)
{
    Resolver *resolver = mem_alloc(1, sizeof *resolver);
    resolver->own_index = pack_index_create(NULL);
    resolver->index = resolver->own_index;
    return resolver;
}

static void answer_free(Answer *answer)
{
    free(answer->clip);
    rig_free(answer->rig);
    image_free(&answer->texture);
}

void resolver_free(Resolver *resolver)
{
    if (!resolver)
        return;
    answer_free(&resolver->shown);
    answer_free(&resolver->other);
    pack_index_free(resolver->own_index);
    free(resolver->given_texture);
    free(resolver->searched_near);
    free(resolver);
}

void resolver_share_index(Resolver *resolver, PackIndex *index)
{
    resolver->index = index;
}

void resolver_set_base(Resolver *resolver, const char *base)
{
    if (resolver->index != resolver->own_index)
        return;
    pack_index_free(resolver->own_index);
    resolver->own_index = pack_index_create(base);
    resolver->index = resolver->own_index;
}

PackIndex *resolver_index(const Resolver *resolver)
{
    return resolver->index;
}

void resolver_note_project_text(Resolver *resolver)
{
    resolver->is_project = true;
    resolver->model_may_have_changed = true;
}

void resolver_set_detail(Resolver *resolver, RigDetail detail)
{
    resolver->detail = detail;
}

static bool is_standard_input(const ResolverQuery *query)
{
    return text_equal(query->path, "-");
}

static bool clip_chooses_rig(const ResolverQuery *query)
{
    return query->clip && target_layout(query->place) == PACK_OF_ENTITIES;
}

static bool is_for_clip(const Answer *answer, const char *clip)
{
    return answer->clip && text_equal(answer->clip, clip);
}

/* Where the answer to the query is kept. Its rig may not have been looked for yet. */
static Answer *answer_for(Resolver *resolver, const ResolverQuery *query)
{
    if (resolver->rig_is_given || resolver->is_project || !clip_chooses_rig(query) ||
        is_for_clip(&resolver->shown, query->clip))
        return &resolver->shown;
    if (!is_for_clip(&resolver->other, query->clip)) {
        mem_replace_string(&resolver->other.clip, query->clip);
        resolver->other.rig_is_known = false;
    }
    return &resolver->other;
}

static void take_rig(Resolver *resolver, const ResolverQuery *query, Answer *answer, Rig *rig)
{
    answer->target = query->target;
    rig_free(answer->rig);
    answer->rig = rig;
    answer->rig_is_known = true;
    answer->version = ++resolver->last_version;
    answer->revision = FROM_DISK;
    answer->texture_is_known = false;
}

/* Fills `bones`, to which the request points. */
static RigRequest make_request(const Resolver *resolver, const ResolverQuery *query,
                               const char *geometry, Strings *bones)
{
    /* A runtime that plays only the player needs no bones to choose by. */
    if (query->target->player != OWN_PLAYER_JAVA || geometry)
        query->list_bones(query->context, bones);
    return (RigRequest){.path = is_standard_input(query) ? NULL : query->path,
                        .target = query->target,
                        .bones = bones,
                        .geometry = geometry,
                        .index = resolver->index,
                        .detail = resolver->detail};
}

static void look_for_rig(Resolver *resolver, const ResolverQuery *query, Answer *answer)
{
    Strings bones = {0};
    RigRequest request = make_request(resolver, query, NULL, &bones);
    request.clip = answer->clip;
    mem_replace_string(&resolver->searched_near, request.path);
    Rig *rig = pack_find_rig(&request);
    if (rig && rig->path && request.path && rig->certainty < RIG_NAMED_BY_PACK)
        ties_note_fault(resolver->index, request.path, &rig->notes);
    take_rig(resolver, query, answer, rig);
    strings_free(&bones);
}

static Rig *build_project_rig(const ResolverQuery *query, const JsonNode *root, RigDetail detail)
{
    Rig *rig = rig_of_project(query->path, root, detail);
    rig->certainty = RIG_OF_PROJECT;
    return rig;
}

static void update_project_rig(Resolver *resolver, const ResolverQuery *query)
{
    Answer *answer = &resolver->shown;
    if (answer->rig && !resolver->model_may_have_changed)
        return;
    Arena arena = {0};
    const JsonNode *root = query->read_outline(query->context, &arena);
    const uint64_t hash = project_model_hash(root);
    if (!answer->rig || hash != resolver->model_hash)
        take_rig(resolver, query, answer, build_project_rig(query, root, resolver->detail));
    resolver->model_hash = hash;
    resolver->model_may_have_changed = false;
    arena_free(&arena);
}

static Rig *copy_project_rig(const ResolverQuery *query)
{
    Arena arena = {0};
    Rig *copy = build_project_rig(query, query->read_outline(query->context, &arena), RIG_WHOLE);
    arena_free(&arena);
    return copy;
}

static OpenText open_text_of(const ResolverQuery *query, const Rig *rig)
{
    if (!rig || !rig->path)
        return (OpenText){0};
    return query->read_open_rig(query->context, rig->path);
}

Rig *resolver_copy_rig(const ResolverQuery *query, const Rig *rig)
{
    if (!rig)
        return NULL;
    if (rig->certainty == RIG_OF_PROJECT && text_equal(rig->path, query->path))
        return copy_project_rig(query);
    const Strings no_bones = {0};
    const RigRequest request = {.target = query->target,
                                .bones = &no_bones,
                                .geometry = rig->id,
                                .text = open_text_of(query, rig).text};
    /* A built-in rig has no path, and its id is the name that loads it. */
    const char *name = rig->path ? rig->path : rig->id;
    Error ignored;
    Rig *copy = pack_load_rig(name, &request, &ignored);
    if (!copy)
        return NULL;
    copy->certainty = rig->certainty;
    copy->source = rig->source ? arena_strdup(&copy->arena, rig->source) : NULL;
    if (rig->root)
        rig_set_root(copy, rig->root->name, rig->draws_only_root);
    return copy;
}

/* The answer with its rig found, and built again if the target or the rig's own file has changed
 * since. */
static Answer *resolve(Resolver *resolver, const ResolverQuery *query)
{
    Answer *answer = answer_for(resolver, query);
    if (resolver->is_project && !resolver->rig_is_given) {
        update_project_rig(resolver, query);
        return answer;
    }
    if (!answer->rig_is_known)
        look_for_rig(resolver, query, answer);
    const OpenText open = open_text_of(query, answer->rig);
    const bool is_edited = open.text && open.revision != answer->revision;
    const bool is_retargeted = answer->rig && answer->rig->path && answer->target != query->target;
    if (is_edited || is_retargeted) {
        take_rig(resolver, query, answer, resolver_copy_rig(query, answer->rig));
        answer->revision = open.text ? open.revision : FROM_DISK;
    }
    return answer;
}

const Rig *resolver_rig(Resolver *resolver, const ResolverQuery *query)
{
    return resolve(resolver, query)->rig;
}

void resolver_explain_unnamed_rig(const Resolver *resolver, const char *path, Strings *notes)
{
    ties_note_fault(resolver->index, path, notes);
}

const Rig *resolver_known_rig(const Resolver *resolver)
{
    return resolver->shown.rig;
}

unsigned resolver_rig_version(Resolver *resolver, const ResolverQuery *query)
{
    return answer_for(resolver, query)->version;
}

static Rig *find_geometry(const ResolverQuery *query, const RigRequest *request, Error *error)
{
    Rig *rig = pack_find_rig(request);
    if (!rig)
        error_set(error, ERROR_INPUT,
                  "no rig near %s has the geometry '%s'; give its file with --rig",
                  is_standard_input(query) ? "<stdin>" : query->path, request->geometry);
    return rig;
}

bool resolver_give_rig(Resolver *resolver, const ResolverQuery *query, const char *name,
                       const char *geometry, Error *error)
{
    Strings bones = {0};
    const RigRequest request = make_request(resolver, query, geometry, &bones);
    Rig *rig = name ? pack_load_rig(name, &request, error) : find_geometry(query, &request, error);
    strings_free(&bones);
    if (!rig)
        return false;
    rig->certainty = RIG_GIVEN;
    take_rig(resolver, query, &resolver->shown, rig);
    resolver->rig_is_given = true;
    return true;
}

bool resolver_rig_is_given(const Resolver *resolver)
{
    return resolver->rig_is_given;
}

void resolver_forget_rig(Resolver *resolver)
{
    if (resolver->rig_is_given)
        return;
    resolver->shown.rig_is_known = false;
    resolver->other.rig_is_known = false;
}

void resolver_show_clip(Resolver *resolver, const ResolverQuery *query)
{
    if (!clip_chooses_rig(query) || is_for_clip(&resolver->shown, query->clip))
        return;
    mem_replace_string(&resolver->shown.clip, query->clip);
    resolver_forget_rig(resolver);
}

void resolver_give_texture(Resolver *resolver, const char *path)
{
    mem_replace_string(&resolver->given_texture, path);
    resolver->shown.texture_is_known = false;
    resolver->other.texture_is_known = false;
}

bool resolver_texture_is_given(const Resolver *resolver)
{
    return resolver->given_texture != NULL;
}

static TextureRequest texture_request(const Resolver *resolver, const ResolverQuery *query,
                                      const Answer *answer)
{
    return (TextureRequest){.index = resolver->index,
                            .rig = answer->rig,
                            .file = is_standard_input(query) ? NULL : query->path,
                            .clip = answer->clip};
}

TextureChoice resolver_texture_choice(Resolver *resolver, const ResolverQuery *query)
{
    const TextureRequest request = texture_request(resolver, query, resolve(resolver, query));
    if (resolver->given_texture)
        return (TextureChoice){.path = resolver->given_texture, .certainty = TEXTURE_GIVEN};
    if (!request.rig || rig_main_texture(request.rig))
        return (TextureChoice){0};
    return pack_find_texture(&request);
}

void resolver_list_textures(Resolver *resolver, const ResolverQuery *query, TextureChoices *choices)
{
    const TextureRequest request = texture_request(resolver, query, resolve(resolver, query));
    if (request.rig)
        pack_list_textures(&request, choices);
}

static void note_project_textures(const Resolver *resolver, const Rig *rig, Strings *notes)
{
    for (size_t i = 0; i < rig_texture_count(rig); i++) {
        const bool is_replaced = resolver->given_texture && i == rig->main_texture;
        if (is_replaced || !rig->project->textures.items[i].is_used)
            continue;
        const ProjectTexture *texture = rig_texture(rig, i);
        if (texture->fault)
            strings_printf(notes, "the project's texture '%s': %s", texture->name, texture->fault);
    }
}

/* The image of the project's own, unless the user has given another. */
static const Image *project_texture(const Resolver *resolver, const Rig *rig)
{
    return resolver->given_texture ? NULL : rig_main_texture(rig);
}

static void read_texture(Resolver *resolver, const ResolverQuery *query, Answer *answer,
                         Strings *notes)
{
    Error error;
    note_project_textures(resolver, answer->rig, notes);
    if (project_texture(resolver, answer->rig))
        return;
    const TextureChoice choice = resolver_texture_choice(resolver, query);
    const char *path = choice.path;
    if (!path && !answer->rig->path)
        answer->texture = rig_player_skin();
    else if (!path)
        strings_printf(notes, "no texture was found for %s, so its colours are flat",
                       rig_title(answer->rig));
    else if (!pack_read_texture(path, answer->rig, &answer->texture, &error))
        strings_printf(notes, "%s; the colours are flat", error.message);
    else
        pack_add_texture_layers(&choice, answer->rig, &answer->texture, notes);
}

const Image *resolver_texture(Resolver *resolver, const ResolverQuery *query, Strings *notes)
{
    Answer *answer = resolve(resolver, query);
    if (!answer->rig)
        return NULL;
    if (!answer->texture_is_known || (notes && answer->owes_texture_notes)) {
        Strings unsaid = {0};
        image_free(&answer->texture);
        read_texture(resolver, query, answer, notes ? notes : &unsaid);
        answer->owes_texture_notes = unsaid.count > 0;
        strings_free(&unsaid);
        answer->texture_is_known = true;
    }
    return answer->texture.pixels ? &answer->texture : project_texture(resolver, answer->rig);
}

const GeometrySet *resolver_neighbours(Resolver *resolver, const char *path)
{
    return neighbours_geometries(neighbours_of(resolver->index, path));
}

bool resolver_neighbours_have_bone(const Resolver *resolver, const char *bone)
{
    return resolver->searched_near &&
           neighbours_have_bone(neighbours_of(resolver->index, resolver->searched_near), bone);
}
