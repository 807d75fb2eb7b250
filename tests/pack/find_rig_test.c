#include "support/files.h"
#include "support/script.h"

static const char PATH[] = "pack/animations/crab.animation.json";
static const char BOTH_BONES[] = "{'name': 'Shell'}, {'name': 'claw'}";

static const Rig *rig_found_for(const char *bones)
{
    put_file(PATH, file_of_bones(bones));
    return document_rig(session_on_file(PATH)->document);
}

static const char *id_found(void)
{
    const Rig *rig = rig_found_for("'shell': {'scale': 2}, 'claw': {'scale': 2}");
    return rig ? rig->id : NULL;
}

TEST(a_rig_of_the_same_name_beats_a_stranger_with_more_bones)
{
    expect_text(id_found(), NULL);
    put_file("pack/models/entity/crab.geo.json",
             geometry_file("geometry.crab", "{'name': 'shell'}"));
    put_file("pack/models/entity/broken.geo.json", "{");
    put_file("pack/models/entity/ant.geo.json", geometry_file("geometry.ant", BOTH_BONES));
    expect_text(id_found(), "geometry.crab");
    put_file("pack/models/entity/crab.geo.json", geometry_file("geometry.crab", BOTH_BONES));
    put_file("pack/models/entity/wasp.geo.json", geometry_file("geometry.wasp", BOTH_BONES));
    expect_text(id_found(), "geometry.crab");
}

TEST(a_geo_folder_is_searched_and_a_parent_may_be_in_another_file)
{
    put_file("pack/geo/base.json", quoted("{'geometry.base': {'bones': [{'name': 'shell'}]}}"));
    put_file("pack/geo/big.json",
             quoted("{'geometry.big:geometry.base': {'bones': [{'name': 'claw'}]}}"));
    expect_text(id_found(), "geometry.big");
}

TEST(a_players_bones_get_a_built_in_player)
{
    static const char *const arms[] = {"right_arm", "rightArm"};
    EACH_ROW (i, arms) {
        const Rig *rig = rig_found_for(formatted("'%s': {'scale': [2, 2, 2]}", arms[i]));
        expect(rig && !rig->path && rig_find_bone(rig, arms[i]));
    }
}
