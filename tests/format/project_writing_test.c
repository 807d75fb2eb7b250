/* What Blockbench needs of a program that writes projects, rule by rule. */
#include "support/files.h"
#include "support/projects.h"
#include "support/script.h"

#define KEY_AT(time, rest)                                                                         \
    "{'channel':'rotation','data_points':[{'x':'1','y':'2','z':'3'}],'time':" time rest "}"

static const char *after(const char *project, const char *script)
{
    put_file("a.bbmodel", project);
    return perform(session_on_file("a.bbmodel"), script);
}

static const char *keys_after(int version, const char *script)
{
    return after(project_of_keys(version, KEY_AT("0", "") "," KEY_AT("1", "")), script);
}

static const JsonNode *last_clip(const char *text)
{
    Error error;
    const JsonNode *root =
        json_parse(test_arena(), "", text, strlen(text), JSON_DEPTH_LIMIT, &error);
    require(root, "%s", error.message);
    return json_last(json_get(root, "animations"));
}

static const JsonNode *animator_of(const char *text, const char *group)
{
    return json_get(json_get(last_clip(text), "animators"), uuid_of_group(group));
}

static const JsonNode *last_key(const char *text, const char *group)
{
    return json_last(json_get(animator_of(text, group), "keyframes"));
}

static const char *member_names(const JsonNode *object)
{
    Buffer names = {0};
    JSON_EACH (member, object)
        buffer_add_listed(&names, " ", member->name);
    return kept(&names);
}

static const char *string_in(const JsonNode *object, const char *name)
{
    const char *text = json_string(test_arena(), json_get(object, name));
    return text ? text : "";
}

TEST(a_fix_changes_only_its_number)
{
    const char *project = walking_project(5);
    expect_text(after(project, "select head rotation 0.25; set _ 31 _"),
                replaced(project, "\"20.4\",\"y\":\"-30\"", "\"20.4\",\"y\":\"-31\""));
}

TEST(a_new_key_has_blockbenchs_members_in_its_order)
{
    expect_text(
        member_names(last_key(keys_after(5, "select tail rotation 0.5; key 1 2 3"), "tail")),
        "channel data_points uuid time color interpolation");
    expect_text(member_names(last_key(keys_after(5, "select tail scale 0.5; key 1 2 3"), "tail")),
                "channel data_points uuid time color uniform interpolation");
}

TEST(a_new_animator_is_filed_under_its_groups_uuid)
{
    const JsonNode *animator =
        animator_of(keys_after(5, "select tail position 0; key 1 2 3"), "tail");
    expect_text(member_names(animator),
                "name type rotation_global quaternion_interpolation keyframes");
    expect_text(string_in(animator, "name"), "tail");
    expect_text(string_in(animator, "type"), "bone");
    expect_contains(keys_after(5, "goto 0; effect sound thud"),
                    quoted("'effects':{'name':'Effects','type':'effect',"));
}

TEST(a_new_clip_has_a_uuid_a_name_and_a_length)
{
    const JsonNode *clip = last_clip(keys_after(5, "new wag; select tail rotation 0.5; key 1 2 3"));
    expect_text(member_names(clip),
                "uuid name loop override length snapping selected anim_time_update blend_weight "
                "start_delay loop_delay animators");
    expect_text(string_in(clip, "name"), "wag");
}

static void expect_fresh_uuids(const JsonNode *node, Strings *seen)
{
    if (json_get(node, "uuid")) {
        const char *uuid = string_in(node, "uuid");
        expect_that(strlen(uuid) == 36 && strspn(uuid, "0123456789abcdef-") == 36 &&
                        text_matches_glob(uuid, "????????"
                                                "-????"
                                                "-????"
                                                "-????"
                                                "-????????????"),
                    "%s is no uuid", uuid);
        expect_that(!strings_contain(seen, uuid), "%s is used twice", uuid);
        strings_add(seen, uuid);
    }
    JSON_EACH (child, node)
        expect_fresh_uuids(child, seen);
}

TEST(uuids_are_new_and_the_same_in_every_run)
{
    static const char script[] =
        "mirror; clip nod; duplicate again; select head rotation 0.2; key; move 0.1; "
        "select head rotation 0.2; key; duplicate more; select head; copy; select tail * 0; paste";
    const char *text = after(walking_project(5), script);
    Strings seen = {0};
    expect_fresh_uuids(last_clip(text)->parent, &seen);
    expect(seen.count > 50);
    strings_free(&seen);
    expect_text(after(walking_project(5), script), text);
}

TEST(each_version_stays_and_is_written_in_its_own_signs)
{
    static const char script[] =
        "select tail position 0; key 4 5 6; select tail rotation 0; key 7 8 9";
    const char *old = keys_after(4, script);
    expect_contains(old, quoted("'format_version':'4.10'"));
    expect_contains(replaced(old, "\"", ""), "{x:4,y:5,z:6}");
    expect_contains(replaced(old, "\"", ""), "{x:7,y:8,z:9}");
    const char *recent = keys_after(5, script);
    expect_contains(recent, quoted("'format_version':'5.0'"));
    expect_contains(recent, quoted("{'x':'-4','y':'5','z':'6'}"));
    expect_contains(recent, quoted("{'x':'-7','y':'-8','z':'9'}"));
}

TEST(a_bezier_key_has_all_four_handle_lists_and_no_other_key_has_any)
{
    for (int version = 4; version <= 5; version++) {
        const char *curved =
            keys_after(version, "select tail rotation 0.5; key 1 2 3; lerp bezier");
        expect_text(member_names(last_key(curved, "tail")),
                    "channel data_points uuid time color interpolation bezier_linked "
                    "bezier_left_time bezier_left_value bezier_right_time bezier_right_value");
        expect_lacks(after(curved, "select tail; lerp linear"), "bezier");
    }
}

TEST(no_number_has_an_exponent)
{
    expect_contains(keys_after(4, "select head rotation 0; set 0.0000004 0.00002 100000000"),
                    quoted("{'x':'0','y':'0.00002','z':'100000000'}"));
}

TEST(an_animator_that_goes_to_another_group_takes_its_name)
{
    const char *text = keys_after(5, "rename-bone head tail");
    expect_text(string_in(animator_of(text, "tail"), "name"), "tail");
    expect(!animator_of(text, "head"));
}

TEST(the_length_reaches_the_last_key)
{
    static const char *const scripts[] = {"select head rotation 1.5; key 1 1 1",
                                          "select head rotation 1; move 0.5"};
    EACH_ROW (i, scripts)
        expect_contains(keys_after(5, scripts[i]), "\"length\":1.5,");
}

TEST(two_keys_of_a_channel_never_share_a_time)
{
    put_file("a.bbmodel", walking_project(5));
    expect(attempt(session_on_file("a.bbmodel"), "select head rotation 0.25; move 0.25").error ==
           ERROR_REFUSED);
    expect_equal(json_get(animator_of(keys_after(5, "select head rotation 1; key 4 5 6"), "head"),
                          "keyframes")
                     ->count,
                 2);
}

TEST(a_time_off_the_grid_stays_there)
{
    expect_contains(keys_after(5, "select head rotation 0.301; key"), "\"time\":0.301,");
}

TEST(colours_markers_and_unknown_members_survive)
{
    const char *project =
        replaced(project_of_keys(5, KEY_AT("0.25", ",'color':3,'plugin':[1]")), "\"length\":1",
                 quoted("'length':1,'markers':[{'time':0.5,'color':2,'name':'hit'}]"));
    const char *text = after(project, "stretch 2; flip");
    expect_contains(text, quoted("'time':0.5,'color':3,'plugin':[1]"));
    expect_contains(text, quoted("{'time':1,'color':2,'name':'hit'}"));
}

TEST(a_null_object_gets_its_own_type_and_only_positions)
{
    const char *project = replaced(project_of_keys(5, KEY_AT("0", "")), "\"elements\":[",
                                   quoted("'elements':[{'type':'null_object','name':'goal','uuid':'"
                                          "33333333-0000-4000-8000-000000000000'},"));
    const char *text = after(project, "select goal position 0; key 1 2 3");
    expect_contains(
        text,
        quoted("'33333333-0000-4000-8000-000000000000':{'name':'goal','type':'null_object',"));
    expect_equal(occurrences(after(text, "select * rotation 0.5; key 1 2 3"), "\"time\":0.5"), 1);
    expect_refused(session_on_file("a.bbmodel"), "select goal scale 0; key 2 2 2",
                   "it is a null object");
}

TEST(a_new_clip_takes_the_grid_of_the_last_one)
{
    const char *project = replaced(project_of_keys(5, KEY_AT("0", "")), "\"length\":1",
                                   quoted("'length':1,'snapping':20"));
    expect_equal(occurrences(after(project, "new wag"), "\"snapping\":20"), 2);
    expect_contains(keys_after(5, "new wag"), "\"snapping\":24");
}

TEST(keys_that_leave_their_group_say_so)
{
    put_file("a.bbmodel", walking_project(5));
    expect_contains(attempt(session_on_file("a.bbmodel"), "rename-bone head hat").notes,
                    "no group 'hat', so these keys now move nothing");
    expect_lacks(attempt(session_on_file("a.bbmodel"), "rename-bone head tail").notes, "no group");
}

TEST(a_step_that_is_asked_for_as_an_easing_points_to_lerp)
{
    put_file("a.bbmodel", walking_project(5));
    expect_refused(session_on_file("a.bbmodel"), "select head; ease step", "use: lerp step");
}
