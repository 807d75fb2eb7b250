/* `reparent` in a Blockbench project. */
#include "support/poses.h"
#include "support/program.h"
#include "support/projects.h"

static const char *branch(const char *group, int cube)
{
    return quoted(formatted("{'uuid':'%s','children':['cube%d']}", uuid_of_group(group), cube));
}

static Session *session_on_project(const char *text)
{
    put_file("a.bbmodel", text);
    return session_on_file("a.bbmodel");
}

TEST(without_rest_rotations_only_the_branch_moves)
{
    const char *project = walking_project(5);
    const char *tail = branch("tail", 2);
    Session *session = session_on_project(project);
    expect_text(perform(session, "reparent tail head"),
                replaced(replaced(project, formatted(",%s", tail), ""), "[\"cube1\"]",
                         formatted("[\"cube1\",%s]", tail)));
    const Rig *rig = document_rig(session->document);
    expect_text(rig_parent_of(rig, rig_find_bone(rig, "tail"))->name, "head");
    expect_text(perform(session, "undo"), project);
}

TEST(a_dry_run_shows_a_move_that_keeps_the_order_of_the_text)
{
    put_file("a.bbmodel", walking_project(5));
    const char *out = keybone("run a.bbmodel -c 'reparent left_thigh none' --dry-run").out;
    expect_contains(out, "@@ outliner @@\n-left_thigh is in body\n+left_thigh is in no group\n");
}

TEST(under_turned_groups_nothing_moves_at_rest)
{
    static const char *const versions[] = {"4.10", "5.0"};
    static const char *const scripts[] = {"reparent b3 b0", "reparent b2 none", "reparent b1 b5"};
    EACH_ROW (v, versions) {
        Session *session = random_project(versions[v], SCALES_NONE, 10);
        perform(session, "new rest");
        Vec3 pivots[RANDOM_BONES];
        double bottoms[RANDOM_BONES];
        for (int i = 0; i < RANDOM_BONES; i++) {
            pivots[i] = world_pivot(session, formatted("b%d", i), 0);
            bottoms[i] = cube_bottom(session, formatted("b%d", i), 0);
        }
        EACH_ROW (s, scripts) {
            perform(session, scripts[s]);
            for (int i = 0; i < RANDOM_BONES; i++) {
                const char *bone = formatted("b%d", i);
                expect_near(length_between(world_pivot(session, bone, 0), pivots[i]), 0, 0.002);
                expect_near(cube_bottom(session, bone, 0), bottoms[i], 0.002);
            }
        }
    }
}

static const char TURNED[] =
    "{'meta':{'format_version':'5.0'},'elements':[{'uuid':'m','type':'mesh','origin':[2,0,0]},"
    "{'uuid':'l','type':'locator','position':[3,0,0]},"
    "{'uuid':'n','type':'null_object','name':'goal','position':[4,0,0]},"
    "{'uuid':'c','from':[0,0,0],'to':[1,1,1]}],'groups':[{'uuid':'a','name':'arm',"
    "'rotation':[0,0,90]},{'uuid':'h','name':'hand','origin':[1,0,0]}],"
    "'outliner':[{'uuid':'a','children':[{'uuid':'h','children':['m','l','n']}]}],"
    "'animations':[{'name':'a'}]}";

/* A quarter turn about Z takes the hand from (1, 0, 0) to (0, 1, 0). */
TEST(meshes_locators_and_null_objects_follow_their_group)
{
    const char *text = perform(session_on_project(quoted(TURNED)), "reparent hand none");
    expect_contains(text, quoted("'hand','origin':[0,1,0],'rotation':[0,0,90]"));
    expect_contains(text, quoted("'mesh','origin':[1,1,0]"));
    expect_contains(text, quoted("'locator','position':[2,1,0]"));
    expect_contains(text, quoted("'goal','position':[3,1,0]"));
    text = perform(session_on_project(quoted(TURNED)), "reparent goal none");
    expect_contains(text, quoted("'goal','position':[0,4,0]"));
    expect_contains(text, quoted("['m','l']}]},'n']"));
}

TEST(what_cannot_move_or_be_a_parent_is_refused)
{
    Session *session = session_on_project(replaced(quoted(TURNED), "locator", "armature"));
    expect_refused(session, "reparent hand none", "type 'armature' would have to move");
    expect_refused(session, "reparent hand bb_main", "is no group");
    session = session_on_project(replaced(quoted(TURNED), ",\"n\"]", "]"));
    expect_refused(session, "reparent hand goal", "is a null object");
}

TEST(a_moved_branch_takes_the_indentation_of_its_new_place)
{
    static const char frame[] = "{\n\t'outliner': [\n\t\t{\n\t\t\t'name': 'a',\n\t\t\t'children': "
                                "[\n\t\t\t\t'x'%s\n\t\t\t]\n\t\t}%s\n\t],\n\t'animations': "
                                "[{'name': 'c'}]\n}";
    const char *inner = ",\n\t\t\t\t{\n\t\t\t\t\t'name': 'b'\n\t\t\t\t}";
    const char *outer = ",\n\t\t{\n\t\t\t'name': 'b'\n\t\t}";
    Session *session = session_on_project(quoted(formatted(frame, inner, "")));
    expect_text(perform(session, "reparent b none"), quoted(formatted(frame, "", outer)));
    expect_text(perform(session, "reparent b a"), quoted(formatted(frame, inner, "")));
}
