/* The built-in players' skin, face and tools. */
#include "keybone/base/file.h"
#include "keybone/render/render.h"
#include "support/clips.h"
#include "support/program.h"

#include <cJSON.h>
#include <string.h>

static const char *const PLAYERS[] = {"player", "bedrock-player", "pal-player"};

static void put_clip_that_keys(const char *bone)
{
    put_file("a.json",
             quoted(formatted("{'animations': {'a': {'bones': {'%s': {'rotation': [0, 0, 0]}}}}}",
                              bone)));
}

/* The spaces are left out, since their number depends on the framing. */
static const char *drawing(const char *player, const char *flags)
{
    const Run run = keybone(formatted("render a.json --rig %s --size 40x20 %s", player, flags));
    expect_equal(run.status, 0);
    char *text = arena_alloc(test_arena(), strlen(run.out) + 1, 1);
    char *end = text;
    for (const char *at = run.out; *at; at++)
        if (*at != ' ')
            *end++ = *at;
    *end = '\0';
    return text;
}

TEST(the_ascii_head_shows_where_the_player_looks)
{
    put_clip_that_keys("head");
    EACH_ROW (i, PLAYERS) {
        expect_contains(drawing(PLAYERS[i], "--view front"), "|oo|");
        expect_contains(drawing(PLAYERS[i], "--view left"), "<o\"");
        expect_contains(drawing(PLAYERS[i], "--view right"), "\"o>");
        const char *back = drawing(PLAYERS[i], "--view back");
        expect_contains(back, "\"\"\"\"\"");
        expect(strpbrk(back, "o<>") == NULL);
    }
}

static bool shows(const Pose *pose, const char *name)
{
    const Rig *rig = pose_rig(pose);
    return pose_shows_bone(pose, (size_t)(rig_find_bone(rig, name) - rig->bones));
}

TEST(a_prop_shows_while_it_or_the_arm_that_holds_it_is_keyed_or_selected)
{
    static const struct {
        const char *player, *used, *prop;
        bool shown;
    } rows[] = {
        {"player", "right_arm", "right_item", true},
        {"player", "right_item", "right_item", true},
        {"player", "right_arm", "left_item", false},
        {"player", "waist", "right_item", false},
        {"bedrock-player", "leftArm", "leftItem", true},
        {"pal-player", "left_arm", "left_item", true},
        {"pal-player", "cape", "cape", true},
        {"pal-player", "body", "cape", false},
    };
    EACH_ROW (i, rows) {
        Rig *rig = rig_built_in(rows[i].player);
        Pose *pose = pose_create(rig);
        expect(!shows(pose, rows[i].prop));
        pose_set_selected(pose, (size_t)(rig_find_bone(rig, rows[i].used) - rig->bones));
        expect(shows(pose, rows[i].prop) == rows[i].shown);
        pose_set_selected(pose, NOT_FOUND);
        MovedBone keyed = {.name = rows[i].used, .keyed = true};
        keyed.values.channel[CHANNEL_SCALE] = (Vec3){{1, 1, 1}};
        pose_hold(pose, &keyed, 1, target_reference());
        expect(shows(pose, rows[i].prop) == rows[i].shown);
        pose_free(pose);
        rig_free(rig);
    }
}

TEST(the_world_sample_lists_no_cubes_of_a_tool)
{
    put_clip_that_keys("right_item");
    const char *out = keybone("sample a.json --rig player --time 0 --world --json").out;
    cJSON *root = cJSON_Parse(out);
    const cJSON *sample = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "samples"), 0);
    const cJSON *world = cJSON_GetObjectItem(sample, "world");
    const cJSON *bone = NULL;
    int cubes = 0;
    cJSON_ArrayForEach (bone, world)
        cubes += cJSON_GetArraySize(cJSON_GetObjectItem(bone, "cubes"));
    expect_equal(cJSON_GetArraySize(world), 10);
    expect_equal(cubes, 6);
    cJSON_Delete(root);
}

#ifdef HAVE_STB
/* Where the pixels of one kind are, on average, in an image that is SIDE pixels square. */
enum { SIDE = 128 };

typedef struct {
    int count;
    double x;
} Patch;

static bool is_green(Colour colour)
{
    return colour.green > colour.red + 60 && colour.green > colour.blue + 60;
}

static bool is_blue(Colour colour)
{
    return colour.blue > colour.red + 100;
}

static bool is_eye(Colour colour)
{
    return colour.red + colour.green + colour.blue < 120;
}

static bool is_hair(Colour colour)
{
    return colour.red > 120 && colour.red < 180 && colour.green < 90 && colour.blue < 50;
}

static Patch find_patch(const char *player, const char *flags, bool (*matches)(Colour))
{
    Image image = {0};
    Error error;
    Patch patch = {0};
    keybone(formatted("render a.json --rig %s --flat --size %dx%d -o a.png %s", player, SIDE, SIDE,
                      flags));
    require(image_read("a.png", &image, &error), "%s", error.message);
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (image.pixels[i].alpha > 0 && matches(image.pixels[i])) {
            patch.count++;
            patch.x += i % SIDE;
        }
    }
    if (patch.count > 0)
        patch.x /= patch.count;
    image_free(&image);
    return patch;
}

TEST(the_skin_tells_front_from_back_and_left_from_right)
{
    put_clip_that_keys("head");
    EACH_ROW (i, PLAYERS) {
        const char *player = PLAYERS[i];
        expect(find_patch(player, "--view front", is_eye).count > 0);
        expect(find_patch(player, "--view back", is_eye).count == 0);
        expect(find_patch(player, "--view left", is_hair).x > SIDE / 2.0);
        expect(find_patch(player, "--view back", is_green).x > SIDE / 2.0);
        expect(find_patch(player, "--view front", is_blue).x > SIDE / 2.0);
        expect(find_patch(player, "--view left", is_green).count == 0);
    }
}

TEST(a_given_texture_replaces_the_skin)
{
    enum { TEXELS = 64 };
    Image green = {TEXELS, TEXELS, mem_alloc((size_t)TEXELS * TEXELS, sizeof(Colour))};
    for (int i = 0; i < TEXELS * TEXELS; i++)
        green.pixels[i] = (Colour){0, 200, 0, OPAQUE};
    Buffer png = {0};
    Error error;
    expect(image_add_png(&green, &png, &error));
    expect(file_write("green.png", png.data, png.length, &error));
    buffer_free(&png);
    image_free(&green);
    put_clip_that_keys("head");
    expect(find_patch("player", "--texture green.png", is_eye).count == 0);
    expect(find_patch("player", "--texture green.png --view left", is_green).count > 0);
}
#endif
