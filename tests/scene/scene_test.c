/* Which copy of a clip the stage plays once its file has been renamed or deleted. */
#include "keybone/scene/scene.h"
#include "support/files.h"
#include "support/script.h"

static const char *walk_of_length(int length)
{
    return file_of_clips(formatted("'walk': {'animation_length': %d}", length));
}

static void release_scene(void *scene)
{
    scene_free(scene);
}

/* The session is on old.json, whose clip is 1 s long, and the scene plays that clip. */
static Scene *scene_on_old_file(void)
{
    put_file("old.json", walk_of_length(1));
    Error error;
    Scene *scene = scene_for_clip(session_on_file("old.json"), NULL, NULL, &error);
    require(scene, "%s", error.message);
    test_release_later(release_scene, scene);
    return scene;
}

/* 0 if the scene has no such clip. */
static double length_played(Scene *scene)
{
    scene_frame(scene, 0);
    const Clip *clip = scene_clip(scene, "walk");
    return clip ? clip_span(clip) : 0;
}

TEST(a_renamed_file_is_followed)
{
    Scene *scene = scene_on_old_file();
    Document *old = scene->session->document;
    expect_equal(length_played(scene), 1);
    put_file("new.json", walk_of_length(1));
    old->file.is_gone = true;
    perform(scene->session, "open new.json; length 2");
    expect_equal(length_played(scene), 2);
    old->file.is_gone = false;
    expect_equal(length_played(scene), 1);
}

TEST(a_deleted_file_plays_only_while_it_is_shown_or_has_edits)
{
    Scene *scene = scene_on_old_file();
    put_file("other.json", file_of_clips("'run': {}"));
    scene->session->document->file.is_gone = true;
    expect_equal(length_played(scene), 1);
    perform(scene->session, "open other.json");
    expect_equal(length_played(scene), 0);
    perform(scene->session, "open old.json; length 3; open other.json");
    expect_equal(length_played(scene), 3);
}
