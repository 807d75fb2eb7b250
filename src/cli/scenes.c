/* Recognises a blend graph's file, and gives a scene the inputs that the flags name. */
#include "scenes.h"

#include "input.h"
#include "keybone/base/encoding.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"

/* Only so many bytes at the start of a file are searched for the mark of a graph. */
enum { SEARCHED_BYTES = 1 << 20 };

bool cli_is_graph(const char *path)
{
    if (!file_is_regular(path))
        return false;
    Buffer text = {0};
    Error ignored;
    const bool read = file_read_up_to(path, SEARCHED_BYTES, &text, &ignored);
    const bool graph = read && scene_is_graph_text(buffer_text(&text));
    buffer_free(&text);
    return graph;
}

bool cli_start_blank(Session *session, const Options *options, Error *error)
{
    const Target *target = NULL;
    if (!cli_target(options, &target, error))
        return false;
    return cli_start(session, document_blank(target), options, error);
}

bool cli_steer(Scene *scene, const Options *options, Error *error)
{
    const Strings *settings = &options->values[FLAG_SET];
    const char *path = options_text(options, FLAG_INPUTS);
    for (size_t i = 0; i < settings->count; i++)
        if (!stage_add_input(scene->stage, 0, settings->items[i], error))
            return false;
    if (!path)
        return true;
    Buffer text = {0};
    const bool read = file_read(path, &text, error) && encoding_decode(path, &text, error);
    const bool steered = read && stage_read_inputs(scene->stage, path, text.data, error);
    buffer_free(&text);
    return steered;
}
