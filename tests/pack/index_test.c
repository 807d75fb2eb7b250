/* What the index lists, how long it remembers, and whose text it reads. */
#include "support/program.h"
#include "support/script.h"

#include "keybone/pack/index.h"

#include <unistd.h>

static void release_index(void *index)
{
    pack_index_free(index);
}

static PackIndex *new_index(void)
{
    PackIndex *index = pack_index_create(NULL);
    test_release_later(release_index, index);
    return index;
}

static const char *listed(const Strings *paths)
{
    Buffer text = {0};
    for (size_t i = 0; i < paths->count; i++)
        buffer_add_listed(&text, " ", paths->items[i]);
    return kept(&text);
}

TEST(files_are_found_by_folder_and_path)
{
    put_file("p/textures/mobs/Cow.png", "");
    put_file("p/textures/cow.v2.png", "");
    put_file("p/textures/cowboy.png", "");
    put_file("p/textures/list.JSON", "");
    put_file("outside.png", "");
    PackIndex *index = new_index();
    expect_text(listed(pack_index_json_files(index, "p", "")), "p/textures/list.JSON");
    expect_text(listed(pack_index_folders_in(index, "p/textures")), "p/textures/mobs");
    expect_text(listed(pack_index_files(index, "p", "models")), "");
    expect_text(pack_index_find(index, "p", "textures/mobs/Cow.png"), "p/textures/mobs/Cow.png");
    expect(pack_index_find(index, "p", "textures/mobs") == NULL);
    expect(pack_index_find(index, "p", "../outside.png") == NULL);
}

TEST(links_neither_loop_nor_lead_out_of_the_pack)
{
    put_file("p/a/one.json", "{}");
    put_file("outside.json", "{}");
    require(symlink("..", "p/a/loop") == 0 && symlink("a/one.json", "p/inner.json") == 0 &&
                symlink("../outside.json", "p/outer.json") == 0,
            "cannot make links");
    PackIndex *index = new_index();
    expect_text(listed(pack_index_files(index, "p", "")), "p/a/one.json p/inner.json");
    expect(pack_index_find(index, "p", "outer.json") == NULL);
}

TEST(build_output_is_passed_over_only_beside_a_build_script)
{
    put_file("p/build.gradle.kts", "");
    put_file("p/.git/a.json", "{}");
    put_file("p/build/a.json", "{}");
    put_file("p/src/build/a.json", "{}");
    PackIndex *index = new_index();
    expect_text(listed(pack_index_json_files(index, "p", "")), "p/src/build/a.json");
    expect_text(listed(pack_index_json_files(index, "p/build", "")), "p/build/a.json");
}

TEST(changes_on_disk_show_after_a_refresh)
{
    put_file("p/a.json", "[1]");
    PackIndex *index = new_index();
    expect_text(listed(pack_index_files(index, "p", "")), "p/a.json");
    const JsonNode *first = pack_index_json(index, "p/a.json", NULL);
    put_file("p/a.json", "[1,");
    put_file("p/b.json", "[]");
    expect(first && pack_index_json(index, "p/a.json", NULL) == first);
    expect_text(listed(pack_index_files(index, "p", "")), "p/a.json");

    pack_index_refresh(index);
    Error error;
    expect(pack_index_json(index, "p/a.json", &error) == NULL);
    expect_contains(error.message, "cut short");
    expect_text(listed(pack_index_files(index, "p", "")), "p/a.json p/b.json");
}

static OpenText read_unsaved(const void *text, const char *path)
{
    return (OpenText){.text = text_equal(path, "open.json") ? text : NULL};
}

TEST(unsaved_text_is_read_in_place_of_the_disk)
{
    put_file("open.json", "[]");
    put_file("closed.json", "[]");
    Buffer unsaved = {0};
    buffer_add(&unsaved, "{}");
    PackIndex *index = new_index();
    pack_index_read_through(index, read_unsaved, &unsaved);
    expect(json_is(pack_index_json(index, "open.json", NULL), JSON_OBJECT));
    expect(json_is(pack_index_json(index, "closed.json", NULL), JSON_ARRAY));
    buffer_free(&unsaved);
}
