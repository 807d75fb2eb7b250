/* Writes the pack of kennel.h. */
#include "support/kennel.h"

#include "support/files.h"

static const char RIG[] =
    "{'format_version': '1.12.0', 'minecraft:geometry': [{'description': {'identifier': "
    "'geometry.dog'}, 'bones': ["
    "{'name': 'body', 'pivot': [0, 8, 0], 'cubes': [{'origin': [-4, 0, -6], 'size': [8, 8, 12]}]},"
    "{'name': 'head', 'parent': 'body', 'pivot': [0, 8, -6],"
    " 'cubes': [{'origin': [-3, 8, -10], 'size': [6, 6, 6]}]},"
    "{'name': 'tail', 'pivot': [0, 40, 6], 'cubes': [{'origin': [-1, 38, 6], 'size': [2, 2, 8]}]}"
    "]}]}";

static const char OWN_CLIPS[] =
    "{'format_version': '1.8.0', 'animations': {\n"
    "'animation.dog.fresh': {'loop': true, 'animation_length': 1, 'bones': {'tail': {'position':"
    " {'0.0': [0, 1, 0], '0.5': [0, 9, 0], '1.0': [0, 1, 0]}}}},\n"
    "'animation.dog.sit': {'loop': true, 'bones': {'tail': {'position': [0, '-20 - this', 0]}}},\n"
    "'animation.dog.lift': {'loop': true, 'bones': {'tail': {'position': [0, 'v.lift', 0]}}},\n"
    "'animation.dog.pant': {'loop': true, 'bones': {'head': {'position': [0, 2, 0]}}},\n"
    "'animation.dog.wake': {'animation_length': 1, 'bones': {'tail': {'position': [0, 5, 0]}}},\n"
    "'animation.dog.look': {'loop': true, 'bones': {'head': {'rotation':"
    " ['q.target_x_rotation - this', 'q.target_y_rotation - this', 0]}}},\n"
    "'animation.dog.walk': {'loop': true, 'anim_time_update': 'q.modified_distance_moved',"
    " 'bones': {'tail': {'rotation': ['math.cos(q.anim_time * 38) * 80', 0, 0]}}}}}\n";

static const char SHARED_CLIPS[] =
    "{'format_version': '1.8.0', 'animations': {'animation.dog.setup': {'loop': true, 'bones': {"
    "'Tail': {'position': [0, '-14 - this', 0]}}}}}\n";

static const char ENTITY[] =
    "{'format_version': '1.10.0', 'minecraft:client_entity': {'description': {"
    "'identifier': 'kennel:dog', 'geometry': {'default': 'geometry.dog'}, 'animations': {"
    "'setup': 'animation.dog.setup', 'sit': 'animation.dog.sit', 'lift': 'animation.dog.lift',"
    "'pant': 'animation.dog.pant', 'wake': 'animation.dog.wake', 'look': 'animation.dog.look',"
    "'walk': 'animation.dog.walk', 'brain': 'controller.animation.brain',"
    "'inner': 'controller.animation.inner'}, MEMBERS}}}";

static void put(const char *folder, const char *name, const char *text)
{
    put_file(formatted("%s/%s", folder, name), quoted(text));
}

void put_kennel(const char *folder, const char *members, const char *controllers)
{
    put(folder, "manifest.json",
        "{'format_version': 2, 'header': {'name': 'kennel', 'min_engine_version': [1, 21, 0]},"
        " 'modules': [{'type': 'resources'}]}");
    put(folder, "models/entity/dog.geo.json", RIG);
    put(folder, "animations/dog.animation.json", OWN_CLIPS);
    put(folder, "animations/shared.animation.json", SHARED_CLIPS);
    put(folder, "entity/dog.entity.json", replaced(ENTITY, "MEMBERS", members));
    put(folder, "animation_controllers/dog.json",
        formatted("{'format_version': '1.10.0', 'animation_controllers': {%s}}", controllers));
}
