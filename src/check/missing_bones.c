/* A file that keys many bones which its rig lacks has one fault and not many: most often the model
 * was remade, and the clips were not. This turns the findings for those bones into one. */
#include "checker.h"

#include "keybone/base/text.h"

/* A numbered chain of bones has one cause, and so counts once. */
enum { LEAST_CAUSES = 4, MOST_BONES_NAMED = 24, MOST_CLIPS_NAMED = 6 };

#define CAUSE_PREFIX "many bones of "

/* Names in the order in which they came, each only once. */
typedef struct {
    NameIndex seen;
    Strings names;
} NameSet;

static void add_name(NameSet *set, const char *name)
{
    if (names_get(&set->seen, name) != NOT_FOUND)
        return;
    names_put(&set->seen, name, set->names.count);
    strings_add(&set->names, name);
}

static void free_names(NameSet *set)
{
    names_free(&set->seen);
    strings_free(&set->names);
}

static const char *summary(Arena *arena, const char *rig, const Strings *bones,
                           const Strings *clips)
{
    Buffer text = {0};
    buffer_printf(&text,
                  "the rig (%s) lacks %zu keyed bones, so their keys move nothing; %s probably "
                  "made for an older or another model. The bones: ",
                  rig, bones->count, clips->count == 1 ? "the clip was" : "the clips were");
    strings_join(bones, MOST_BONES_NAMED, &text);
    buffer_printf(&text, ". The clip%s: ", text_plural(clips->count));
    strings_join(clips, MOST_CLIPS_NAMED, &text);
    return buffer_move_to_arena(&text, arena);
}

static bool is_lack_of(const Finding *finding, const char *rig)
{
    return finding->lacking_rig && text_equal(finding->lacking_rig, rig);
}

/* `first` is the first of the findings about its rig. */
static void gather_for_rig(Findings *findings, Finding *first)
{
    const char *rig = first->lacking_rig;
    NameSet causes = {0};
    NameSet bones = {0};
    NameSet clips = {0};
    ARRAY_EACH (const Finding, finding, findings->list) {
        if (!is_lack_of(finding, rig))
            continue;
        add_name(&causes, finding->cause);
        add_name(&bones, finding->bone);
        add_name(&clips, finding->clip);
    }
    if (causes.names.count >= LEAST_CAUSES) {
        first->message = summary(&findings->arena, rig, &bones.names, &clips.names);
        const char *cause = arena_printf(&findings->arena, CAUSE_PREFIX "%s", rig);
        ARRAY_EACH (Finding, finding, findings->list)
            if (is_lack_of(finding, rig))
                finding->cause = cause;
    }
    free_names(&causes);
    free_names(&bones);
    free_names(&clips);
}

/* The clips of one file may play on different rigs. */
void gather_missing_bones(Findings *findings)
{
    Strings rigs = {0};
    ARRAY_EACH (Finding, finding, findings->list) {
        if (!finding->lacking_rig || strings_contain(&rigs, finding->lacking_rig))
            continue;
        strings_add(&rigs, finding->lacking_rig);
        gather_for_rig(findings, finding);
    }
    strings_free(&rigs);
}

bool sums_up_missing_bones(const Finding *finding)
{
    return finding->lacking_rig && text_starts_with(finding->cause, CAUSE_PREFIX);
}
