#include "support/packs.h"

#include "keybone/base/file.h"
#include "keybone/json/json.h"

void put_json(const char *path, const char *text)
{
    put_file(path, quoted(text));
}

/* Each name between two texts, with commas between the results. */
static const char *each_name(const char *names, const char *before, const char *after)
{
    Buffer list = {0};
    for (const char *at = names; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        buffer_add_listed(&list, ", ", formatted("%s%.*s%s", before, (int)length, at, after));
        at += length;
    }
    return kept(&list);
}

void put_rig_of(const char *path, const char *bones)
{
    put_json(path, formatted("{'minecraft:geometry': [{'description': {'identifier': "
                             "'geometry.unknown', 'texture_width': 32, 'texture_height': 16}, "
                             "'bones': [%s]}]}",
                             each_name(bones, "{'name': '",
                                       "', 'cubes': [{'size': [2, 2, 2], 'uv': [0, 0]}]}")));
}

void put_clips_of(const char *path, const char *bones)
{
    put_json(path, formatted("{'animations': {'animation.a.b': {'bones': {%s}}}}",
                             each_name(bones, "'", "': {'position': [0, 5, 0]}")));
}

void put_image(const char *path, int width, int height)
{
    char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0\0\0\0";
    enum { WIDTH_AT = 18, HEIGHT_AT = 22 };
    header[WIDTH_AT] = (char)(width >> 8);
    header[WIDTH_AT + 1] = (char)width;
    header[HEIGHT_AT] = (char)(height >> 8);
    header[HEIGHT_AT + 1] = (char)height;
    put_file(path, "");
    Error error;
    require(file_write(path, header, sizeof header, &error), "%s", error.message);
}

const char *listed_member(const char *arguments, const char *member)
{
    const Run run = keybone(formatted("list --rigs --json %s", arguments));
    require(run.status == 0, "%s", run.err);
    Error error;
    const JsonNode *root =
        json_parse(test_arena(), "report", run.out, strlen(run.out), JSON_DEPTH_LIMIT, &error);
    const JsonNode *value = json_get(json_first(json_get(root, "files")), member);
    require(value, "there is no '%s' in %s", member, run.out);
    return json_string(test_arena(), value);
}
