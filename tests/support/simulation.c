#include "support/simulation.h"

#include "keybone/base/number.h"

const JsonNode *simulated(const char *arguments)
{
    const Run run = keybone(formatted("simulate %s --json", arguments));
    Error error;
    require(run.status == 0, "%s", run.err);
    return json_get(
        json_parse(test_arena(), "", run.out, strlen(run.out), JSON_DEPTH_LIMIT, &error),
        "samples");
}

static const JsonNode *follow(const JsonNode *node, const char *path)
{
    while (*path) {
        const char *part = arena_strndup(test_arena(), path, strcspn(path, "/"));
        const bool listed = json_is(node, JSON_ARRAY);
        node = listed ? node->first : json_get(node, part);
        for (long skipped = listed ? strtol(part, NULL, 10) : 0; node && skipped > 0; skipped--)
            node = node->next;
        path += strlen(part) + (path[strlen(part)] ? 1 : 0);
    }
    return node;
}

double reported(const JsonNode *samples, const char *path)
{
    double value = NAN;
    json_number(follow(samples, path), &value);
    return value;
}

double reported_turn(const JsonNode *samples, size_t sample, const char *bone)
{
    return reported(samples, formatted("%zu/bones/%s/rotation/0", sample, bone));
}

double reported_node(const JsonNode *samples, size_t sample, const char *node, const char *member)
{
    JSON_EACH (entry, follow(samples, formatted("%zu/nodes", sample)))
        if (text_equal(json_string(test_arena(), json_get(entry, "name")), node))
            return reported(entry, member);
    return 0;
}

const char *times_every(double step, double until)
{
    Buffer times = {0};
    for (long i = 0; i <= lround(until / step); i++)
        buffer_add_listed(&times, ",", number_text((double)i * step).text);
    return kept(&times);
}
