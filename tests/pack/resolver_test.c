/* Which entity, and so which rig, a clip of a pack gets. */
#include "support/program.h"
#include "support/script.h"

#define CLIPS "p/animations/cow.animation.json"

/* Its head turns about a point at that height. */
static void put_rig(int height)
{
    put_file(formatted("p/models/%d.geo.json", height),
             geometry_file(formatted("geometry.h%d", height),
                           formatted("{'name': 'head', 'pivot': [0, %d, 0]}", height)));
}

static void put_entity(const char *file, const char *id, const char *version, const char *clip,
                       int height)
{
    put_rig(height);
    put_file(formatted("p/entity/%s.entity.json", file),
             quoted(formatted("{'minecraft:client_entity': {'description': {'identifier': '%s', "
                              "'min_engine_version': '%s', 'geometry': {'default': "
                              "'geometry.h%d'}, 'animations': {'a': '%s'}, 'scripts': {'animate': "
                              "['a']}}}}",
                              id, version, height, clip)));
}

static void put_pack(const char *engine)
{
    put_file("p/manifest.json",
             quoted(formatted("{'format_version': 2, 'header': {'min_engine_version': [%s]}, "
                              "'modules': [{'type': 'resources'}]}",
                              engine)));
    put_file(CLIPS, file_of_clips("'animation.walk': {'bones': {'head': {'rotation': [1, 0, 0]}}}, "
                                  "'animation.old': {'bones': {'head': {'rotation': [2, 0, 0]}}}"));
}

static const char *rig_id_for(Document *document, const char *clip)
{
    const Rig *rig = document_clip_rig(document, clip);
    require(rig, "there is no rig");
    return rig->id;
}

TEST(every_subcommand_takes_the_newest_entity_that_the_engine_allows)
{
    static const struct {
        const char *engine;
        int height;
    } rows[] = {{"1, 12, 0", 105}, {"1, 20, 0", 120}, {"1, 21, 50", 133}};
    put_entity("cow", "x:cow", "1.8.0", "animation.walk", 105);
    put_entity("cow_v2", "x:cow", "1.20.0", "animation.walk", 120);
    put_entity("a_cow", "x:cow", "1.21.40", "animation.walk", 133);
    EACH_ROW (i, rows) {
        const char *height = formatted("%d", rows[i].height);
        put_pack(rows[i].engine);
        expect_contains(keybone("sample " CLIPS " --clip animation.walk --time 0 --world").out,
                        height);
        expect_contains(keybone("simulate p --entity x:cow --time 0 --world").out, height);
        expect_contains(keybone("render " CLIPS " --clip animation.walk").err,
                        formatted("geometry.h%s", height));
    }
}

TEST(a_clip_that_only_an_old_version_names_keeps_that_version)
{
    put_pack("1, 21, 0");
    put_entity("cow", "x:cow", "1.20.0", "animation.walk", 20);
    put_entity("cow_v1", "x:cow", "1.8.0", "animation.old", 5);
    expect_text(rig_id_for(session_on_file(CLIPS)->document, "animation.old"), "geometry.h5");
}

TEST(another_entity_does_not_win_by_being_newer)
{
    put_pack("1, 21, 0");
    put_entity("bull", "x:bull", "1.20.0", "animation.walk", 20);
    put_entity("cow", "x:cow", "1.8.0", "animation.walk", 5);
    expect_text(rig_id_for(session_on_file(CLIPS)->document, "animation.walk"), "geometry.h5");
}

TEST(asking_about_another_clip_leaves_the_shown_rig_alone)
{
    put_pack("1, 21, 0");
    put_entity("cow", "x:cow", "1.8.0", "animation.walk", 20);
    put_entity("calf", "x:calf", "1.8.0", "animation.old", 5);
    Document *document = session_on_file(CLIPS)->document;
    document_show_clip(document, "animation.walk");
    const Rig *shown = document_rig(document);
    const unsigned version = document_rig_version(document, NULL);
    expect_text(rig_id_for(document, "animation.old"), "geometry.h5");
    expect(document_rig_version(document, "animation.old") != version);
    expect(document_rig(document) == shown);
    expect_equal(document_rig_version(document, NULL), version);
    expect_text(rig_id_for(document, NULL), "geometry.h20");
}

TEST(a_working_copy_answers_with_the_rig_that_the_original_was_given)
{
    put_pack("1, 21, 0");
    put_rig(5);
    put_rig(20);
    Session *session = session_on_file(CLIPS);
    perform(session, "rig p/models/5.geo.json");
    Document *copy = document_blank(NULL);
    document_borrow_resolver(copy, session->document);
    expect_text(rig_id_for(copy, NULL), "geometry.h5");
    document_free(copy);
    expect_text(rig_id_for(session->document, "animation.old"), "geometry.h5");
}

TEST(an_entity_of_the_base_names_the_rig)
{
    put_pack("1, 21, 0");
    put_entity("bull", "x:bull", "1.8.0", "animation.walk", 7);
    put_file("own/manifest.json", get_file("p/manifest.json"));
    put_file("own/animations/cow.animation.json", get_file(CLIPS));
    put_file("own/models/cow.geo.json", geometry_file("geometry.cow", "{'name': 'head'}"));
    PackIndex *index = pack_index_create("p");
    Document *document = session_on_file("own/animations/cow.animation.json")->document;
    resolver_share_index(document->resolver, index);
    expect_text(rig_id_for(document, "animation.walk"), "geometry.h7");
    pack_index_free(index);
}

TEST(reload_finds_an_entity_that_has_appeared)
{
    put_pack("1, 21, 0");
    put_rig(5);
    Session *session = session_on_file(CLIPS);
    expect_text(rig_id_for(session->document, "animation.walk"), "geometry.h5");
    put_entity("cow", "x:cow", "1.8.0", "animation.walk", 9);
    perform(session, "reload");
    expect_text(rig_id_for(session->document, "animation.walk"), "geometry.h9");
}
