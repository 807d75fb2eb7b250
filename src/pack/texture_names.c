/* Ranks images by how likely each is to be a rig's texture. In most Java mods only the code knows,
 * but authors name a texture after its rig, and a rig states the size of its texture. */
#include "texture_names.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "layouts.h"

#include <math.h>
#include <string.h>

/* Words that mark an image as something other than a plain skin. */
static const char *const EXTRA_WORDS[] = {
    /* Layers that are drawn over a skin. */
    "glowmask", "glow", "glowing", "emissive", "emission", "mask", "overlay", "outline", "eyes",
    /* Maps for shaders. */
    "normalmap", "specular", "heightmap", "mer", "mers",
    /* Pictures of the thing, and its other forms. */
    "icon", "inventory", "gui", "hud", "slot", "particle", "spawn", "lod", "shiny", NULL};
/* The same, but only at the end of a name: emissive, normal and specular maps. */
static const char *const EXTRA_ENDINGS[] = {"e", "n", "s", NULL};
static const char *const EXTRA_FOLDERS[] = {"gui",  "ui",    "hud",      "slot",      "lod",
                                            "icon", "icons", "particle", "particles", "effect",
                                            "font", "shiny", "painting", NULL};
/* Words that mark the usual one among several skins. */
static const char *const PLAIN_WORDS[] = {"default", "base",  "normal",  "neutral", "plain",
                                          "main",    "skin",  "regular", "uv",      "0",
                                          "1",       "adult", NULL};

/* What makes an image likely. The first that differs decides, and more is better. */
typedef enum {
    MERIT_IS_SKIN,
    MERIT_IS_OWN, /* it has the rig's whole name and the rig's proportions */
    MERIT_FITS,
    MERIT_IS_FREE, /* it is not named exactly like another rig */
    MERIT_KINSHIP,
    MERIT_NAME_ORDER,
    MERIT_FOLDER_ORDER,
    MERIT_FEW_WORDS,
    MERIT_SUBFOLDER,
    MERIT_IS_PLAIN,
    MERIT_EXACT_SIZE,
    MERIT_SEQUENCE,
    MERIT_COUNT
} Merit;

typedef struct {
    TextureChoice choice;
    int merits[MERIT_COUNT];
} Candidate;

typedef struct {
    const TextureRequest *request;
    Arena arena;
    const Site *site; /* of the rig */
    SearchFolders folders, rig_folders;
    ARRAY(AssetName) names; /* that the texture may be named after, the likeliest first */
    ARRAY(Candidate) candidates;
} Search;

static void read_size(PackIndex *index, const char *path, void *size)
{
    (void)index;
    *(ImageSize *)size = image_read_size(path);
}

static bool is_whole(double number)
{
    return number >= 1 && number == floor(number);
}

static bool has_frames(PackIndex *index, const char *path)
{
    Buffer name = {0};
    buffer_printf(&name, "%s.mcmeta", path_name(path));
    const bool found = pack_index_find(index, pack_index_folder_of(index, path), name.data) != NULL;
    buffer_free(&name);
    return found;
}

static bool size_fits(const TextureRequest *request, const char *path, ImageSize size)
{
    const Rig *rig = request->rig;
    if (rig->texture_width <= 0 || rig->texture_height <= 0)
        return size.width > 0;
    const double across = size.width / rig->texture_width;
    const double down = size.height / rig->texture_height;
    if (!is_whole(across))
        return false;
    return across == down || (is_whole(down / across) && has_frames(request->index, path));
}

TextureChoice texture_measure(const TextureRequest *request, const char *path)
{
    static const IndexTableKind kind = {sizeof(ImageSize), read_size, NULL};
    const ImageSize *size = pack_index_table(request->index, &kind, path);
    return (TextureChoice){.path = path,
                           .width = size->width,
                           .height = size->height,
                           .fits = size_fits(request, path, *size)};
}

/* The rig's own pack comes first, unless it is only the base that the file's pack overrides. */
static void list_folders(Search *search)
{
    PackIndex *index = search->request->index;
    const char *file = search->request->file;
    const Site *clips = file ? layouts_site_of_clips(index, file) : NULL;
    if (clips && layouts_is_in_base(index, search->site))
        layouts_texture_folders(index, clips, &search->folders);
    layouts_texture_folders(index, search->site, &search->folders);
    if (clips)
        layouts_texture_folders(index, clips, &search->folders);
    layouts_rig_folders(index, search->site, &search->rig_folders);
}

/* A geometry's id is often left over from the model that it was copied from, so it comes last. A
 * rig that is only guessed may be another creature's, and the file's texture would not suit it. */
static Search search_start(const TextureRequest *request)
{
    const Rig *rig = request->rig;
    Search search = {.request = request, .site = layouts_site_of_rig(request->index, rig->path)};
    list_folders(&search);
    ARRAY_PUSH(search.names,
               asset_name_of(&search.arena, layouts_absolute(request->index, rig->path)));
    if (request->file && rig->certainty == RIG_SIMILAR_NAME)
        ARRAY_PUSH(search.names, asset_name_of(&search.arena, request->file));
    if (!text_equal(rig->id, "geometry.unknown"))
        ARRAY_PUSH(search.names, asset_name_parse(&search.arena, rig->id));
    return search;
}

static bool is_image(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (text_equal_folded(ending, ".png") || text_equal_folded(ending, ".tga"));
}

static bool is_name_taken(const Search *search, const SearchFolders *folders, AssetName name,
                          bool (*counts)(const char *path))
{
    Relatives namesakes = {0};
    ARRAY_EACH (const SearchFolder, folder, *folders)
        named_files_find_same(search->request->index, *folder, name, &namesakes);
    bool is_taken = false;
    ARRAY_EACH (const Relative, namesake, namesakes)
        is_taken = is_taken || counts(namesake->file->path);
    ARRAY_FREE(namesakes);
    return is_taken;
}

/* A word that the rig's name has too says nothing, so glow_squid.png is a skin for glow_squid. */
static bool has_word_of(AssetName name, const char *const *words, AssetName rig_name)
{
    for (; *words; words++)
        if (asset_name_has_word(name, *words) && !asset_name_has_word(rig_name, *words))
            return true;
    return false;
}

/* The last word of a name that has several, and otherwise no words. */
static AssetName ending_of(AssetName name)
{
    if (name.count < 2)
        return (AssetName){0};
    return (AssetName){.words = &name.words[name.count - 1], .count = 1};
}

/* newt_normal.png is a normal map if there is a newt.png, and otherwise the normal skin. */
static bool is_normal_map(const Search *search, AssetName name)
{
    if (!asset_name_has_word(ending_of(name), "normal"))
        return false;
    name.count--;
    return is_name_taken(search, &search->folders, name, is_image);
}

static bool is_extra(Search *search, const NamedFile *file, const TextureChoice *choice)
{
    const AssetName rig_name = search->names.items[0];
    const AssetName name = file->name;
    const AssetName folders = asset_name_parse(&search->arena, file->subfolder);
    const bool is_among_items =
        asset_name_has_word(folders, "item") || asset_name_has_word(folders, "items");
    const bool is_item_icon = is_among_items && choice->width < search->request->rig->texture_width;
    return is_item_icon || has_word_of(name, EXTRA_WORDS, rig_name) ||
           has_word_of(ending_of(name), EXTRA_ENDINGS, rig_name) ||
           has_word_of(folders, EXTRA_FOLDERS, rig_name) || is_normal_map(search, name);
}

static bool is_in_proportion(const TextureChoice *choice, const Rig *rig)
{
    return choice->width > 0 &&
           choice->width * rig->texture_height == choice->height * rig->texture_width;
}

static Candidate judge(Search *search, const Relative *relative)
{
    const NamedFile *file = relative->file;
    Candidate candidate = {.choice = texture_measure(search->request, file->path)};
    TextureChoice *choice = &candidate.choice;
    choice->is_extra = is_extra(search, file, choice);
    if (relative->kinship != KIN_NONE)
        choice->certainty =
            relative->kinship == KIN_SAME ? TEXTURE_SAME_NAME : TEXTURE_SIMILAR_NAME;
    const bool is_another_rigs =
        relative->kinship != KIN_SAME &&
        is_name_taken(search, &search->rig_folders, file->name, path_is_json);
    int *merits = candidate.merits;
    merits[MERIT_IS_SKIN] = !choice->is_extra;
    merits[MERIT_IS_OWN] = relative->kinship > KIN_SHORTER &&
                           (choice->fits || is_in_proportion(choice, search->request->rig));
    merits[MERIT_FITS] = choice->fits;
    merits[MERIT_IS_FREE] = !is_another_rigs;
    merits[MERIT_KINSHIP] = (int)relative->kinship;
    merits[MERIT_FEW_WORDS] = -(int)relative->distance;
    merits[MERIT_SUBFOLDER] = subfolder_likeness(search->site->subfolder, file->subfolder);
    merits[MERIT_IS_PLAIN] = has_word_of(file->name, PLAIN_WORDS, search->names.items[0]);
    merits[MERIT_EXACT_SIZE] = choice->width == search->request->rig->texture_width;
    merits[MERIT_SEQUENCE] = -(int)search->candidates.count;
    return candidate;
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    for (Merit merit = 0; merit < MERIT_COUNT; merit++)
        if (a->merits[merit] != b->merits[merit])
            return a->merits[merit] > b->merits[merit] ? -1 : 1;
    return 0;
}

static void search_finish(Search *search, TextureChoices *choices)
{
    array_sort(search->candidates.items, search->candidates.count, sizeof(Candidate),
               compare_candidates);
    ARRAY_EACH (const Candidate, candidate, search->candidates)
        ARRAY_PUSH(*choices, candidate->choice);
    ARRAY_FREE(search->candidates);
    ARRAY_FREE(search->names);
    ARRAY_FREE(search->folders);
    ARRAY_FREE(search->rig_folders);
    arena_free(&search->arena);
}

/* Blockbench calls a texture texture.png unless it is given a name. */
static void find_unnamed_beside(const Search *search, SearchFolder folder, Relatives *found)
{
    if (!folder.shallow || !text_equal(folder.folder, search->site->folder))
        return;
    Relatives all = {0};
    named_files_list(search->request->index, folder, &all);
    ARRAY_EACH (const Relative, relative, all)
        if (relative->file->name.from_folder)
            ARRAY_PUSH(*found, (Relative){.file = relative->file, .kinship = KIN_IN_FOLDER});
    ARRAY_FREE(all);
}

/* Rigs do misstate their texture's size, so a skin of the very name is believed without a fit. */
static bool is_believable(const Candidate *candidate, size_t name_order)
{
    const TextureChoice *choice = &candidate->choice;
    return choice->fits ||
           (name_order == 0 && choice->certainty == TEXTURE_SAME_NAME && !choice->is_extra);
}

static void add_relatives(Search *search, size_t name_order, size_t folder_order)
{
    PackIndex *index = search->request->index;
    const AssetName name = search->names.items[name_order];
    const SearchFolder folder = search->folders.items[folder_order];
    Relatives relatives = {0};
    named_files_find_same(index, folder, name, &relatives);
    named_files_find_similar(index, folder, name, &relatives);
    find_unnamed_beside(search, folder, &relatives);
    ARRAY_EACH (const Relative, relative, relatives) {
        const bool is_enough = name_order == 0 || relative->kinship >= KIN_LONGER;
        if (!is_image(relative->file->path) || !is_enough)
            continue;
        Candidate candidate = judge(search, relative);
        candidate.merits[MERIT_NAME_ORDER] = -(int)name_order;
        candidate.merits[MERIT_FOLDER_ORDER] = -(int)folder_order;
        if (is_believable(&candidate, name_order))
            ARRAY_PUSH(search->candidates, candidate);
    }
    ARRAY_FREE(relatives);
}

void textures_by_name(const TextureRequest *request, TextureChoices *choices)
{
    Search search = search_start(request);
    for (size_t name = 0; name < search.names.count; name++)
        for (size_t folder = 0; folder < search.folders.count; folder++)
            if (search.names.items[name].count > 0)
                add_relatives(&search, name, folder);
    search_finish(&search, choices);
}

void textures_of_pack(const TextureRequest *request, TextureChoices *choices)
{
    Search search = search_start(request);
    Relatives all = {0};
    ARRAY_EACH (const SearchFolder, folder, search.folders)
        named_files_list(request->index, *folder, &all);
    ARRAY_EACH (const Relative, relative, all) {
        if (!is_image(relative->file->path))
            continue;
        Candidate candidate = judge(&search, relative);
        candidate.merits[MERIT_KINSHIP] =
            (int)asset_name_shared_words(search.names.items[0], relative->file->name);
        ARRAY_PUSH(search.candidates, candidate);
    }
    ARRAY_FREE(all);
    search_finish(&search, choices);
}
