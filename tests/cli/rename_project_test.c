/* Renaming in a Blockbench project. */
#include "support/program.h"
#include "support/projects.h"

#include <string.h>

#define KEYS(x)                                                                                    \
    "'keyframes':[{'channel':'rotation','time':0,'data_points':[{'x':'" x "','y':0,'z':0}]}]"
#define STALE_UUID "99999999-9999-9999-9999-999999999999"

/* Animators find their group by uuid, by their member's name, and by their own name. */
#define HEAD_CLIPS(name)                                                                           \
    "{'name':'a','animators':{'#head':{'name':'" name                                              \
    "'," KEYS("1") "}}},"                                                                          \
                   "{'name':'b','animators':{'" name                                               \
                   "':{" KEYS("2") "}}},"                                                          \
                                   "{'name':'c','animators':{'" STALE_UUID "':{'name':'" name      \
                                   "'," KEYS("3") "}}}"

#define EFFECTS(name)                                                                              \
    "{'name':'step','animators':{'effects':{'keyframes':["                                         \
    "{'channel':'sound','time':0,'data_points':[{'effect':'" name "','locator':'step'}]},"         \
    "{'channel':'particle','time':0,'data_points':[{'effect':'steps','script':'step'}]},"          \
    "{'channel':'timeline','time':0,'data_points':[{'script':'v.step=1;\\n" name ";'}]}]}}}"

/* Replaces the first `old`, which the text must have. */
static const char *with(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    expect_contains(text, old);
    if (!at)
        return text;
    return formatted("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

static void expect_renamed(const char *before, const char *flags, const char *after)
{
    put_file("m.bbmodel", before);
    expect_equal(keybone(formatted("rename m.bbmodel %s -i", flags)).status, 0);
    expect_text(get_file("m.bbmodel"), after);
}

TEST(a_group_is_renamed_with_its_animators_in_both_versions)
{
    for (int version = 4; version <= 5; version++)
        expect_renamed(project_of(version, HEAD_CLIPS("head")), "--bone HEAD --as skull",
                       with(project_of(version, HEAD_CLIPS("skull")), "\"head\"", "\"skull\""));
}

TEST(nothing_is_written_without_i)
{
    put_file("m.bbmodel", walking_project(5));
    const Run run = keybone("rename m.bbmodel --bone head --as skull");
    expect_contains(run.out, "skull");
    expect_contains(run.err, "nothing was written");
    expect_text(get_file("m.bbmodel"), walking_project(5));
}

TEST(molang_follows_a_bone)
{
    const char *project = project_of(5, "{'name':'a','blend_weight':'@'}");
    expect_renamed(with(project, "@", "q.bone_origin('head').x"), "--bone head --as skull",
                   with(with(project, "@", "q.bone_origin('skull').x"), "\"head\"", "\"skull\""));
}

TEST(an_animator_with_an_outdated_name_is_not_left_for_the_renamed_group_to_take)
{
    expect_renamed(project_of(5, "{'name':'a','animators':{'#tail':{'name':'skull'}}}"),
                   "--bone head --as skull",
                   with(project_of(5, "{'name':'a','animators':{'#tail':{'name':'tail'}}}"),
                        "\"head\"", "\"skull\""));
}

TEST(of_two_groups_with_one_name_only_the_one_that_is_meant_changes)
{
    const char *clip = "{'name':'a','animators':{'#tail':{'name':'head'," KEYS("1") "}}}";
    const char *twins = with(project_of(4, clip), "\"tail\"", "\"head\"");
    expect_renamed(twins, "--bone head2 --as tail", project_of(4, with(clip, "head", "tail")));
    put_file("m.bbmodel", twins);
    expect_contains(keybone("rename m.bbmodel --bone head --as skull").err, "it was 'head2'");
}

TEST(a_clip_is_renamed)
{
    expect_renamed(walking_project(4), "--clip nod --as bow",
                   with(walking_project(4), "\"nod\"", "\"bow\""));
}

TEST(an_effect_is_renamed_in_clips_and_controllers)
{
    const char *controllers =
        "{\"animation_controllers\":[{\"states\":[{\"sounds\":[{\"effect\":\"@\"}]}]}],";
    expect_renamed(with(project_of(5, EFFECTS("step")), "{", with(controllers, "@", "step")),
                   "--effect step --as thud",
                   with(project_of(5, EFFECTS("thud")), "{", with(controllers, "@", "thud")));
}

TEST(a_refused_rename_leaves_the_project_alone)
{
    static const struct {
        const char *flags;
        int status;
        const char *message;
    } rows[] = {
        {"--bone head --as Tail", 1, "already has a bone 'tail'"},
        {"--bone head --as wing", 1, "already has a bone 'wing'"},
        {"--bone head --as effects", 1, "that of the effects"},
        {"--bone fin --as flipper", 1, "has no bone 'fin'"},
        {"--clip a --as b", 1, "already has a clip 'b'"},
        {"--clip animation.d --as d", 1, "takes only names like"},
        {"--effect step --as thud", 1, "has no effect 'step'"},
        {"--bone head --as skull --only m", 2, "--only"},
    };
    const char *project =
        project_of(5, HEAD_CLIPS("head") ",{'name':'animation.d','animators':{'wing':{}}}");
    put_file("m.bbmodel", project);
    EACH_ROW (i, rows) {
        expect_failure(keybone(formatted("rename m.bbmodel %s -i", rows[i].flags)), rows[i].status,
                       rows[i].message);
        expect_text(get_file("m.bbmodel"), project);
    }
}

TEST(a_project_in_a_folder_is_passed_over)
{
    put_file("p/m.bbmodel", walking_project(5));
    put_file("p/a.json", walking_animations());
    expect_contains(keybone("rename p --bone head --as skull -i").err, "are not changed");
    expect_text(get_file("p/m.bbmodel"), walking_project(5));
}
