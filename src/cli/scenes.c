/* From flags to a scene, for `simulate` and for the editor. */
#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

bool cli_is_graph(const char *path)
{
    Buffer text = {0};
    Error ignored;
    const bool graph = file_is_regular(path) && file_read_up_to(path, 1 << 20, &text, &ignored) &&
                       scene_is_graph_text(buffer_text(&text));
    buffer_free(&text);
    return graph;
}

bool cli_start_blank(Session *session, const Options *options, Error *error)
{
    const Target *target = NULL;
    return cli_target(options, &target, error) &&
           cli_start(session, document_blank(target), options, error);
}

bool cli_steer(Scene *scene, const Options *options, Error *error)
{
    const Strings *settings = &options->values[FLAG_SET];
    const char *path = options_text(options, FLAG_INPUTS);
    for (size_t i = 0; i < settings->count; i++)
        if (!stage_add_input(scene->stage, 0, settings->items[i], error))
            return false;
    Buffer bytes = {0};
    Buffer text = {0};
    const bool read = !path || file_read(path, &bytes, error);
    text_decode(buffer_text(&bytes), bytes.length, &text);
    const bool steered = read && stage_read_inputs(scene->stage, path, buffer_text(&text), error);
    buffer_free(&bytes);
    buffer_free(&text);
    return steered;
}
