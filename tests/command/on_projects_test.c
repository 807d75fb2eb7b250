/* Every command that edits is run on a project of each version and on the equal Bedrock file. The
 * motions must agree, the project must be one that Blockbench loads, and undo must restore it. */
#include "keybone/anim/compare.h"
#include "support/files.h"
#include "support/poses.h"
#include "support/projects.h"
#include "support/script.h"

/* Each side may bake within the tolerance of 0.1. */
static const double SLACK = 0.21;

/* The last command of each is the one that it is for. */
static const char *const SCRIPTS[] = {
    "new wag; select tail rotation 0.5; key 1 2 3; length 0.5",
    "new wag",
    "duplicate copy",
    "rename other",
    "delete-clip",
    "rename-bone head tail",
    "length 2",
    "length 2; length auto",
    "loop hold",
    "property blend_weight 0.5",
    "goto 0.5; effect sound thud",
    "goto 0.5; effect sound thud; add-effect sound tap",
    "merge nod",
    "select head rotation 0.4; key",
    "select tail position 0.4; key 1 2 3",
    "select head rotation 0.25; set 1 _ 'q.anim_time > 0.5 ? 20 : 10'",
    "select head rotation 0.25; set 'math.sin(q.anim_time * 90) + 1' 'v.a = 2; return v.a;' 3",
    "select head rotation 0.25; pre 1 2 3",
    "select head rotation 0.25; post 1 2 3",
    "select * * 0.2..0.6; offset 1 2 3",
    "falloff 0.4; select head rotation 0.5; offset 10 20 30",
    "select head; multiply 2 -1 0.5",
    "select head; round 5",
    "select head rotation 0.25; tween 0.3",
    "select head rotation 0.25; reset",
    "select head rotation 0.25; split; post 1 2 3",
    "select head rotation 0.25; split",
    "select head rotation 0.25; delete",
    "select body; delete",
    "select head rotation 0.25; lerp step",
    "select head rotation 0.25; lerp step; set 1 2 3; select *; reverse",
    "select head rotation 0.25; lerp step; select head rotation 0.5..1; reverse",
    "select head; lerp step; shift 0.3",
    "select body; lerp catmullrom",
    "select head rotation 0.5; ease easeInOutSine",
    "select head rotation 0.5; ease easeInQuad; move 0.1",
    "select body; lerp catmullrom; bake",
    "simplify",
    "select head rotation 0.25..0.5; copy; select tail rotation 0.1; paste",
    "goto 0.3; copy-pose; clip nod; goto 0.7; paste mirrored",
    "select head rotation 0.25; move 0.1",
    "stretch 1.5",
    "speed 2",
    "shift 0.3",
    "reverse",
    "snap 7",
    "close-loop",
    "select right_*; stagger 0.1",
    "select head; unwrap",
    "select head rotation 0.25; turn y 20",
    "select head rotation 0.25; turn-about 1 1 0 20",
    "select head position 0.25; slide 1 2 3",
    "select right_foot * 0.5; reach -2 4 -3",
    "select right_foot * 0.5; reach-by 1 2 -1",
    "select right_foot * 0.5; swivel 20",
    "select right_foot * 0..0.5; pin",
    "select body * 0..1; ground",
    "mirror",
    "flip",
    "select right_*; symmetrize 0.5",
    "symmetry 0.5; select right_thigh rotation 0.5; offset 5 6 7",
    "select head; offset 1 2 3; repeat",
};

/* These have no like in a Bedrock file, so each has a test of its own below. */
static const char *const NOT_COMPARABLE[] = {"handle", "reparent", "fix", NULL};

static Session *open_text(const char *path, const char *text)
{
    put_file(path, text);
    return session_on_file(path);
}

static void expect_same_clips(const char *script, Document *project, Document *bedrock)
{
    expect_that(project->clips.count == bedrock->clips.count, "%s: other clips", script);
    for (size_t i = 0; i < bedrock->clips.count; i++) {
        const Clip *wanted = document_clip(bedrock, i);
        const size_t index = document_find_clip(project, wanted->name);
        if (!expect_that(index != NOT_FOUND, "%s: there is no clip %s", script, wanted->name))
            continue;
        const Clip *clip = document_clip(project, index);
        const Difference gap = clip_compare(clip, wanted);
        expect_that(gap.degrees <= SLACK, "%s: %s is off by %g at %g s", script, gap.bone,
                    gap.degrees, gap.time);
        expect_that(clip->loop == wanted->loop && clip->length == wanted->length,
                    "%s: another clock", script);
        expect_that(!clip->flaws, "%s: the project has a flaw", script);
        for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
            expect_equal(clip->effects[kind].count, wanted->effects[kind].count);
    }
}

/* Returns whether the script changed the Bedrock file. */
static bool expect_alike(const char *script, int version)
{
    const char *first_text = walking_project(version);
    Session *project = open_text("walker.bbmodel", first_text);
    Session *bedrock = open_text("walker.animation.json", walking_animations());
    perform(bedrock, "target bedrock; rig walker.bbmodel; clip step_right");
    perform(project, "clip step_right");
    const Outcome wanted = attempt(bedrock, script);
    const Outcome outcome = attempt(project, script);
    expect_that(outcome.error == wanted.error, "%s: the project says \"%s\", and the file \"%s\"",
                script, outcome.message, wanted.message);
    expect_same_clips(script, project->document, bedrock->document);
    if (!text_equal(outcome.text, first_text))
        expect_that(text_equal(perform(project, "undo 100"), first_text),
                    "%s: undo leaves a change", script);
    return wanted.error == ERROR_NONE && !text_equal(wanted.text, walking_animations());
}

TEST(an_edit_moves_a_project_as_it_does_a_bedrock_file)
{
    EACH_ROW (i, SCRIPTS)
        for (int version = 4; version <= 5; version++)
            expect_that(expect_alike(SCRIPTS[i], version), "%s: it does nothing", SCRIPTS[i]);
}

static double head_x(Session *session, double time)
{
    return played(session_clip(session), "head", CHANNEL_ROTATION, time).axis[0];
}

/* In the middle of an even segment, a handle has three eighths of the say. */
TEST(handle_bends_both_versions_the_same_way)
{
    for (int version = 4; version <= 5; version++) {
        Session *session = open_text("walker.bbmodel", walking_project(version));
        perform(session, "select head rotation 0.5; handle right 0.1 8 _ _");
        expect_near(head_x(session, 0.625), (12.0 + 8.0) / 2 + 3, 1e-4);
        expect_text(perform(session, "undo 100"), walking_project(version));
    }
}

TEST(reparent_makes_a_group_follow_its_new_parent)
{
    for (int version = 4; version <= 5; version++) {
        Session *session = open_text("walker.bbmodel", walking_project(version));
        perform(session, "new lift; select head position 0; key 0 5 0");
        expect_near(world_pivot(session, "tail", 0).axis[1], 13, 1e-4);
        perform(session, "reparent tail head");
        expect_near(world_pivot(session, "tail", 0).axis[1], 18, 1e-4);
        expect_text(perform(session, "undo 100"), walking_project(version));
    }
}

TEST(fix_writes_an_exponent_in_plain_digits)
{
    for (int version = 4; version <= 5; version++) {
        const char *text = replaced(walking_project(version), "\"z\":\"-6\"", "\"z\":\"2e-3\"");
        Session *session = open_text("walker.bbmodel", text);
        expect_text(perform(session, "fix"), replaced(text, "2e-3", "0.002"));
        expect_text(perform(session, "undo 100"), text);
    }
}

static bool has_script(const char *command)
{
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++) {
        const char *last = strrchr(formatted("; %s ", SCRIPTS[i]), ';');
        if (text_starts_with(last, formatted("; %s ", command)))
            return true;
    }
    return false;
}

/* Each argument that the usage asks for becomes the first of its choices, or else 1. */
static const char *plain_use_of(const Command *command)
{
    Buffer line = {0};
    buffer_printf(&line, "select right_foot * 0..0.5; %s", command->name);
    for (const char *word = command->usage; *word && *word != '['; word += strspn(word, " ")) {
        if (is_lower(*word))
            buffer_printf(&line, " %.*s", (int)strcspn(word, "| "), word);
        else
            buffer_add(&line, " 1");
        word += strcspn(word, " ");
    }
    return kept(&line);
}

TEST(so_does_every_command_that_has_no_script_here)
{
    for (size_t i = 0; command_at(command_table(), i); i++) {
        const Command *command = command_at(command_table(), i);
        if ((command->traits & CHANGES_TEXT) && !has_script(command->name) &&
            !text_is_one_of(command->name, NOT_COMPARABLE))
            expect_alike(plain_use_of(command), 5);
    }
}
