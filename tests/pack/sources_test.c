/* Packs in archives, and rigs in Blockbench projects. */
#include "keybone/base/file.h"
#include "support/clips.h"
#include "support/program.h"

#ifdef HAVE_ZIP
#include <string.h>
#include <zip.h>

#define CLIPS "{'animations': {'animation.a': {'bones': {'fin': {'rotation': [1, 2, 3]}}}}}"

static void put_in_archive(const char *path, const char *name, const char *bytes, size_t length)
{
    zip_t *zip = zip_open(path, ZIP_CREATE, NULL);
    require(zip, "the archive could not be made");
    expect(zip_file_add(zip, name, zip_source_buffer(zip, bytes, length, 0), 0) >= 0);
    expect_equal(zip_close(zip), 0);
}

static void put_pack(const char *path)
{
    const char *rig = geometry_file("geometry.fish", "{'name': 'fin'}");
    put_in_archive(path, "rp/animations/a.json", quoted(CLIPS), strlen(CLIPS));
    put_in_archive(path, "rp/models/fish.geo.json", rig, strlen(rig));
}

TEST(an_archive_is_a_folder_that_cannot_be_written)
{
    put_pack("p.mcpack");
    expect_contains(keybone("list p.mcpack").out, "p.mcpack/rp/animations/a.json");
    expect_contains(keybone("render p.mcpack/rp/animations/a.json").err, "geometry.fish");
    const Run refused = keybone("run p.mcpack/rp/animations/a.json -c 'set 9 _ _' -i");
    expect_equal(refused.status, 1);
    expect_contains(refused.err, "read-only");
    expect_equal(keybone("run p.mcpack/rp/animations/a.json -c 'set 9 _ _' -o out.json").status, 0);
    expect_contains(get_file("out.json"), "[9, 2, 3]");
    expect_contains(keybone("list p.mcpack/none.json").err, "no such file");
}

TEST(entries_are_found_however_the_archive_spells_them)
{
    static const char *const rows[][2] = {
        {"./rp/animations/a.json", "./rp/models/fish.geo.json"},
        {"rp\\animations\\a.json", "rp\\models\\fish.geo.json"},
        {".\\rp\\animations\\a.json", "/rp//models/./fish.geo.json"},
    };
    const char *rig = geometry_file("geometry.fish", "{'name': 'fin'}");
    EACH_ROW (i, rows) {
        const char *zip = formatted("%zu.zip", i);
        const char *file = formatted("%s/rp/animations/a.json", zip);
        put_in_archive(zip, "./", "", 0);
        put_in_archive(zip, rows[i][0], quoted(CLIPS), strlen(CLIPS));
        put_in_archive(zip, rows[i][1], rig, strlen(rig));
        expect_contains(keybone(formatted("list %s", zip)).out, file);
        expect_contains(keybone(formatted("render %s", file)).err, "geometry.fish");
        expect_contains(keybone(formatted("list %s/%s", zip, rows[i][0])).out, "animation.a");
    }
}

TEST(an_add_on_may_hold_packs_as_archives)
{
    Buffer inner = {0};
    Error error;
    put_pack("inner");
    expect(file_read("inner", &inner, &error));
    put_in_archive("a.mcaddon", "fish.mcpack", inner.data, inner.length);
    expect_contains(keybone("list a.mcaddon").out, "a.mcaddon/fish.mcpack/rp/animations/a.json");
    buffer_free(&inner);
}

/* The size is at byte 24 of the entry's record in the central directory. */
TEST(an_entry_past_the_size_limit_is_refused)
{
    Buffer bytes = {0};
    Error error;
    put_pack("plain");
    expect(file_read("plain", &bytes, &error));
    char *record = memmem(bytes.data, bytes.length, "PK\1\2", 4);
    if (record)
        record[27] = 0x7F;
    expect(file_write("big.zip", bytes.data, bytes.length, &error));
    expect_contains(keybone("list big.zip/rp/animations/a.json").err, "larger than the limit");
    buffer_free(&bytes);
}
#endif

TEST(a_damaged_archive_is_called_one)
{
    put_file("bad.jar", "PK no more");
    const Run run = keybone("list bad.jar");
    expect_equal(run.status, 2);
#ifdef HAVE_ZIP
    expect_contains(run.err, "this archive is damaged, or is no zip file");
#else
    expect_contains(run.err, "this build opens no archives");
#endif
}

TEST(a_blockbench_project_is_a_rig_with_x_turned_round)
{
    static const char *const outlines[] = {
        "'outliner': [{'name': 'body', 'children': [{'name': 'arm', 'origin': [5, 6, 7], "
        "'rotation': [10, 20, 30], 'children': ['c']}]}]",
        "'groups': [{'uuid': 'a', 'name': 'body'}, {'uuid': 'b', 'name': 'arm', 'origin': [5, 6, "
        "7], 'rotation': [10, 20, 30]}], 'outliner': [{'uuid': 'a', 'children': [{'uuid': 'b', "
        "'children': ['c']}]}]"};
    EACH_ROW (i, outlines) {
        const Rig *rig = rig_in(
            quoted(formatted(
                "{'model_identifier': 'a', 'elements': [{'uuid': 'c', 'from': [1, 2, 3], 'to': [4, "
                "6, 8], 'faces': {'up': {'uv': [9, 8, 1, 2]}, 'down': {'texture': null}}}], %s}",
                outlines[i])),
            "geometry.a");
        const RigBone *arm = rig_find_bone(rig, "arm");
        require(arm && arm->cube_count == 1, "the arm has no cube");
        expect_equal(arm->parent, 0);
        expect_vector(arm->pivot, -5, 6, 7);
        expect_vector(arm->rotation, -10, -20, 30);
        expect_vector(arm->cubes[0].origin, -4, 2, 3);
        expect_vector(arm->cubes[0].size, 3, 4, 5);
        expect_equal(arm->cubes[0].faces[FACE_UP].u, 1);
        expect_equal(arm->cubes[0].faces[FACE_UP].width, 8);
        expect(!arm->cubes[0].faces[FACE_DOWN].drawn);
    }
}

TEST(a_file_with_no_bones_finds_the_rig_that_its_second_word_names)
{
    put_file("p/models/arm.json", geometry_file("geometry.limb", "{'name': 'hand'}"));
    put_file("p/models/main.json", geometry_file("geometry.whole", "{'name': 'hand'}"));
    put_file("p/animations/fp.arm.animation.json", quoted("{'animations': {'a': {}}}"));
    expect_contains(keybone("render p/animations/fp.arm.animation.json").err, "geometry.limb");
}
