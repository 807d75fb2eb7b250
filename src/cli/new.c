/* Starts a pack. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* In a text, ' stands for a double quote, $ for the pack's name and # for a new UUID. */
static const struct {
    TargetId target;
    const char *path, *text;
} FILES[] = {
    {TARGET_MOVES, "pack.mcmeta",
     "{\n"
     "  'pack': {'description': $, 'pack_format': 75, 'min_format': 75, 'max_format': 75}\n"
     "}\n"},
    {TARGET_MOVES, "assets/punchy_moves/compat/clips.json",
     "{\n"
     "  'format_version': 2,\n"
     "  'emotes': {\n"
     "    'entries': [{'id': 'bow', 'display_name': 'Bow', 'animation': 'bow'}]\n"
     "  }\n"
     "}\n"},
    {TARGET_MOVES, "assets/punchy_moves/animations/clips.json",
     "{\n"
     "  'format_version': '1.8.0',\n"
     "  'animations': {\n"
     "    'bow': {\n"
     "      'animation_length': 1.5,\n"
     "      'bones': {\n"
     "        'head': {\n"
     "          'rotation': {\n"
     "            '0.0': [0, 0, 0],\n"
     "            '0.5': {'post': [35, 0, 0], 'easing': 'easeOutCubic'},\n"
     "            '1.5': {'post': [0, 0, 0], 'easing': 'easeInOutSine'}\n"
     "          }\n"
     "        }\n"
     "      }\n"
     "    }\n"
     "  }\n"
     "}\n"},
    {TARGET_BEDROCK, "manifest.json",
     "{\n"
     "  'format_version': 2,\n"
     "  'header': {\n"
     "    'name': $,\n"
     "    'description': '',\n"
     "    'uuid': #,\n"
     "    'version': [1, 0, 0],\n"
     "    'min_engine_version': [1, 20, 0]\n"
     "  },\n"
     "  'modules': [{'type': 'resources', 'uuid': #, 'version': [1, 0, 0]}]\n"
     "}\n"},
    {TARGET_BEDROCK, "entity/figure.entity.json",
     "{\n"
     "  'format_version': '1.10.0',\n"
     "  'minecraft:client_entity': {\n"
     "    'description': {\n"
     "      'identifier': 'custom:figure',\n"
     "      'materials': {'default': 'entity_alphatest'},\n"
     "      'textures': {'default': 'textures/entity/steve'},\n"
     "      'geometry': {'default': 'geometry.figure'},\n"
     "      'animations': {'nod': 'animation.figure.nod'},\n"
     "      'scripts': {'animate': ['nod']},\n"
     "      'render_controllers': ['controller.render.default']\n"
     "    }\n"
     "  }\n"
     "}\n"},
    {TARGET_BEDROCK, "models/entity/figure.geo.json",
     "{\n"
     "  'format_version': '1.12.0',\n"
     "  'minecraft:geometry': [{\n"
     "    'description': {'identifier': 'geometry.figure', 'texture_width': 64, 'texture_height': "
     "64},\n"
     "    'bones': [\n"
     "      {'name': 'body', 'pivot': [0, 0, 0],\n"
     "       'cubes': [{'origin': [-4, 0, -2], 'size': [8, 12, 4], 'uv': [16, 16]}]},\n"
     "      {'name': 'head', 'parent': 'body', 'pivot': [0, 12, 0],\n"
     "       'cubes': [{'origin': [-4, 12, -4], 'size': [8, 8, 8], 'uv': [0, 0]}]}\n"
     "    ]\n"
     "  }]\n"
     "}\n"},
    {TARGET_BEDROCK, "animations/figure.animation.json",
     "{\n"
     "  'format_version': '1.8.0',\n"
     "  'animations': {\n"
     "    'animation.figure.nod': {\n"
     "      'loop': true,\n"
     "      'animation_length': 1.5,\n"
     "      'bones': {\n"
     "        'head': {\n"
     "          'rotation': {\n"
     "            '0.0': [0, 0, 0],\n"
     "            '0.5': [25, 0, 0],\n"
     "            '1.5': [0, 0, 0]\n"
     "          }\n"
     "        }\n"
     "      }\n"
     "    }\n"
     "  }\n"
     "}\n"},
};

static bool add_uuid(Buffer *out, Error *error)
{
    unsigned char bytes[16];
    if (getentropy(bytes, sizeof bytes) != 0)
        return REFUSE(error, "cannot make a UUID: %s", strerror(errno));
    /* The marks of a random one: version 4, variant 1. */
    bytes[6] = (unsigned char)((bytes[6] & 0x0F) | 0x40);
    bytes[8] = (unsigned char)((bytes[8] & 0x3F) | 0x80);
    for (size_t i = 0; i < sizeof bytes; i++)
        buffer_printf(out, "%s%02x",
                      i == 0                            ? "\""
                      : i >= 4 && i <= 10 && i % 2 == 0 ? "-"
                                                        : "",
                      bytes[i]);
    buffer_add_char(out, '"');
    return true;
}

static bool fill_in(const char *text, const char *name, Buffer *out, Error *error)
{
    for (; *text; text++) {
        if (*text == '$')
            json_quote(out, name);
        else if (*text != '#')
            buffer_add_char(out, (char)(*text == '\'' ? '"' : *text));
        else if (!add_uuid(out, error))
            return false;
    }
    return true;
}

/* A folder that cannot be made is reported by the write that follows. */
static void make_folders_for(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
}

static bool add_files(Delivery *delivery, const char *folder, TargetId target, Error *error)
{
    char *inside = path_join(folder, "pack");
    make_folders_for(inside);
    char *whole = path_absolute_folder(inside);
    bool going = true;
    for (size_t i = 0; going && i < COUNT_OF(FILES); i++) {
        if (FILES[i].target != target)
            continue;
        Buffer text = {0};
        char *path = path_join(folder, FILES[i].path);
        going = fill_in(FILES[i].text, path_name(whole), &text, error);
        make_folders_for(path);
        delivery_add_file(delivery, path, &text);
        buffer_free(&text);
        free(path);
    }
    free(whole);
    free(inside);
    return going;
}

static bool start_pack(const Options *options, Error *error)
{
    const char *folder = options->operands.items[0];
    const Target *target = NULL;
    Strings entries = {0};
    Delivery delivery;
    if (!cli_target(options, &target, error))
        return false;
    if (!*folder || !target || target->id == TARGET_GECKOLIB)
        return BAD_INPUT(error, "new needs a folder, and --target moves or --target bedrock");
    folder_list(folder, &entries);
    const bool taken = entries.count > 0 || (file_exists(folder) && !file_is_folder(folder));
    strings_free(&entries);
    if (taken)
        return REFUSE(error, "%s is not an empty folder", folder);
    const bool ready = delivery_begin(&delivery, options, error) &&
                       add_files(&delivery, folder, target->id, error);
    if (!delivery_finish(&delivery, ready, error))
        return false;
    cli_say(folder, "the pack has one clip to start from; give the folder to keybone to edit it");
    return true;
}

const Subcommand NEW_SUBCOMMAND = {
    .name = "new",
    .usage = "FOLDER --target moves|bedrock",
    .summary = "Start a pack in a new or empty folder",
    .flags = FLAG(TARGET),
    .least_operands = 1,
    .most_operands = 1,
    .run = start_pack,
};
