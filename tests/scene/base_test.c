/* Which clips are in a base, and how they combine with the clip that is shown. */
#include "keybone/scene/scene.h"
#include "support/files.h"
#include "support/kennel.h"
#include "support/script.h"

#define ANIMATE(list) "'scripts': {'animate': [" list "]}"
#define BRAIN(states) "'controller.animation.brain': {'states': {" states "}}"
#define DOG "animation.dog."

typedef struct {
    Session *session;
    SceneBase *base;
    BaseChoice choice;
} Dog;

static void release_dog(void *context)
{
    Dog *dog = context;
    scene_base_free(dog->base);
    base_choice_free(&dog->choice);
}

static Dog *open_dog(const char *members, const char *controllers)
{
    put_kennel("pack", members, controllers);
    Dog *dog = arena_alloc(test_arena(), 1, sizeof *dog);
    dog->session = session_on_file("pack/animations/dog.animation.json");
    dog->base = scene_base_create(dog->session);
    test_release_later(release_dog, dog);
    return dog;
}

static Document *own_file(const Dog *dog)
{
    return dog->session->workspace.documents.items[0];
}

static const BaseClips *base_of(Dog *dog, const char *clip)
{
    return scene_base_find(dog->base, own_file(dog), formatted(DOG "%s", clip), &dog->choice);
}

static const char *names_in_base(Dog *dog, const char *clip)
{
    Buffer names = {0};
    const BaseClips *base = base_of(dog, clip);
    ARRAY_EACH (const BaseClip, layer, base->list)
        buffer_add_listed(&names, " ", layer->clip->name + strlen(DOG));
    return kept(&names);
}

static Pose *posed(Dog *dog, const char *clip, bool tail_is_muted)
{
    Document *document = own_file(dog);
    Pose *pose = pose_create(document_rig(document));
    MolangScope scope = session_scope(dog->session);
    pose_set_base(pose, base_of(dog, clip));
    pose_set_muted(pose, 2, tail_is_muted);
    const size_t index = document_find_clip(document, formatted(DOG "%s", clip));
    pose_play(pose, document_clip(document, index), 0, &scope);
    molang_scope_free(&scope);
    return pose;
}

static float tail_of(Pose *pose)
{
    const float height = pose_pivot(pose, 2).axis[1];
    pose_free(pose);
    return height;
}

static float tail_height(Dog *dog, const char *clip)
{
    return tail_of(posed(dog, clip, false));
}

TEST(the_base_is_what_the_entity_plays_whatever_it_does)
{
    static const struct {
        const char *members, *controllers, *shown, *base;
    } cases[] = {
        {ANIMATE("'setup', 'pant'"), "", "fresh", "setup pant"},
        {ANIMATE("{'setup': '!q.is_baby'}, {'pant': 'q.is_baby'}"), "", "fresh", "setup"},
        {ANIMATE("{'setup': 1}, {'pant': '!q.is_moving'}"), "", "fresh", "setup"},
        {ANIMATE("{'pant': 'q.life_time < 2'}"), "", "fresh", ""},
        {ANIMATE("'setup', 'look', 'walk', 'wake'"), "", "fresh", "setup"},
        {"'animation_controllers': [{'a': 'controller.animation.brain'}]",
         BRAIN("'default': {'animations': ['setup']}"), "fresh", "setup"},
        {ANIMATE("'brain'"),
         BRAIN(
             "'default': {'animations': ['pant', 'setup'], 'transitions': [{'b': 'q.is_sitting'}]},"
             "'b': {'animations': ['setup', 'sit']}"),
         "fresh", "setup"},
        {ANIMATE("{'brain': 'q.is_on_ground'}"), BRAIN("'default': {'animations': ['setup']}"),
         "fresh", ""},
        /* An adult passes through the first state, and never reaches the last. */
        {ANIMATE("'brain'"),
         BRAIN("'default': {'transitions': [{'adult': '!q.is_baby'}, {'baby': 1}]},"
               "'adult': {'animations': ['setup']}, 'baby': {'animations': ['pant']}"),
         "fresh", "setup"},
        {ANIMATE("'brain'"),
         BRAIN("'default': {'animations': ['inner']}") ", 'controller.animation.inner': {'states': "
                                                       "{'default': {'animations': ['setup']}}}",
         "fresh", "setup"},
        /* While the dog sits it is in state b, so it pants. */
        {ANIMATE("'brain'"),
         BRAIN("'default': {'animations': ['lift'], 'transitions': [{'b': 'q.is_sitting'}]},"
               "'b': {'animations': ['pant', {'sit': 'v.tired'}]}"),
         "sit", "pant"},
    };
    EACH_ROW (i, cases)
        expect_text(names_in_base(open_dog(cases[i].members, cases[i].controllers), cases[i].shown),
                    cases[i].base);
}

/* The tail rests at 40. See kennel.h for what `this` reads. */
TEST(clips_combine_in_the_entitys_order)
{
#define LIFTING(list) "'scripts': {'pre_animation': ['v.lift = 4;'], 'animate': [" list "]}"
    static const struct {
        const char *members, *shown;
        double height;
    } cases[] = {
        {ANIMATE("'setup'"), "fresh", 24 - 14 + 1},
        {ANIMATE("{'setup': 0.5}"), "fresh", 40 - 15 + 1},
        {ANIMATE("'setup', {'sit': 'q.is_sitting'}"), "sit", 24 - 20},
        {ANIMATE("{'sit': 'q.is_sitting'}, 'setup'"), "sit", 24 - 14},
        {LIFTING("'setup', 'lift'"), "fresh", 24 - 14 + 4 + 1},
        {LIFTING("'lift', 'setup'"), "fresh", 24 - 14 + 1},
    };
    EACH_ROW (i, cases)
        expect_near(tail_height(open_dog(cases[i].members, ""), cases[i].shown), cases[i].height,
                    1e-4);
}

TEST(the_shown_clip_plays_once)
{
    Pose *pose = posed(open_dog(ANIMATE("'pant'"), ""), "pant", false);
    expect_near(pose_pivot(pose, 1).axis[1], 8 + 2, 1e-4);
    pose_free(pose);
}

TEST(a_muted_bone_stays_where_the_base_puts_it)
{
    expect_near(tail_of(posed(open_dog(ANIMATE("'setup'"), ""), "fresh", true)), 24 - 14, 1e-4);
}

TEST(unsaved_edits_and_variables_count)
{
    Dog *dog = open_dog(ANIMATE("{'setup': '!q.is_baby'}"), "");
    expect_near(tail_height(dog, "fresh"), 11, 1e-4);
    perform(dog->session, "open pack/animations/shared.animation.json; select tail position; "
                          "set _ '-4 - this' _");
    expect_near(tail_height(dog, "fresh"), 21, 1e-4);
    perform(dog->session, "var q.is_baby 1");
    expect_near(tail_height(dog, "fresh"), 41, 1e-4);
}

static const char *choose(Dog *dog, const char *word)
{
    Error error;
    if (!scene_base_choose(dog->base, own_file(dog), DOG "fresh", word, &dog->choice, &error))
        return formatted("%s", error.message);
    return names_in_base(dog, "fresh");
}

TEST(the_user_changes_drops_and_restores_the_base)
{
    Dog *dog = open_dog(ANIMATE("'setup', 'pant'"), "");
    expect_text(choose(dog, "-pant"), "setup");
    expect_text(choose(dog, "+look,+pant"), "setup pant look");
    expect_text(choose(dog, "off"), "");
    expect_text(choose(dog, "sit,setup"), "sit setup");
    expect_text(choose(dog, "*.l*"), "lift look");
    expect_text(choose(dog, "sit,stup"), "there is no clip 'stup'; did you mean 'setup'?");
    expect_contains(choose(dog, "-walk"), "the base has no clip 'walk'");
    expect_text(names_in_base(dog, "fresh"), "lift look");
    expect_text(choose(dog, "auto"), "setup pant");
}

TEST(a_clip_over_another_keeps_the_base)
{
    static const struct {
        const char *under, *bone;
        double offset;
    } cases[] = {{"pant", NULL, -30 + 1}, {"sit", "head", -20 - 16}, {"pant", "head", -30}};
    EACH_ROW (i, cases) {
        Dog *dog = open_dog(ANIMATE("'setup'"), "");
        Error error;
        Scene *scene = scene_for_clip(dog->session, cases[i].under, cases[i].bone, &error);
        require(scene, "%s", error.message);
        scene_use_base(scene, &dog->choice);
        const StageFrame *frame = scene_frame(scene, 0);
        Pose *pose = pose_create(frame->rig);
        pose_hold(pose, frame->bones, frame->bone_count, frame->target);
        expect_near(tail_of(pose), 40 + cases[i].offset, 1e-4);
        scene_free(scene);
    }
}
