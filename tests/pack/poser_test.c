#include "keybone/pack/poser.h"
#include "support/test.h"

/* Each mention as GROUP/NAME, cut from the places that the reader gives in the text. */
static const char *mentions_in(const char *json)
{
    const char *text = quoted(json);
    Error error;
    const JsonNode *root =
        json_parse(test_arena(), "poser.json", text, strlen(text), JSON_DEPTH_LIMIT, &error);
    require(root, "%s", error.message);
    PoserClips clips = {0};
    poser_list_clips(test_arena(), root, &clips);
    Buffer list = {0};
    ARRAY_EACH (const PoserClip, clip, clips) {
        const PoserWord group = clip->group;
        const PoserWord name = clip->name;
        buffer_printf(&list, "%.*s/%.*s ", (int)(group.end - group.start), group.start,
                      (int)(name.end - name.start), name.start);
    }
    ARRAY_FREE(clips);
    return kept(&list);
}

TEST(every_form_of_a_clips_name_is_found_with_its_place)
{
    static const struct {
        const char *json, *mentions;
    } rows[] = {
        {"{'poses': {'a': {'animations': ['q.look(`head`)', 'q.bedrock(`eel`, `swim`)']}}}",
         "eel/swim "},
        {"{'animations': {'cry': 'query.bedrock_stateful( `eel`,`cry` )'}}", "eel/cry "},
        {"['q.bedrock_primary(`eel`, `bite`, q.curve(`one`))']", "eel/bite "},
        {"['q.bedrock_quirk(`eel`, q.array(`blink`, `wink`), 8, 30)']", "eel/blink eel/wink "},
        {"['q.bedrock_primary_quirk(`eel`, `yawn`, `x`)']", "eel/yawn "},
        {"{'faint': 'bedrock(eel, faint)', 'x': [{'animation': 'bedrock(ray,glide)'}]}",
         "eel/faint ray/glide "},
        {"['v.a ? q.bedrock(`eel`, `a`) : q.bedrock(`eel`, `b`)']", "eel/a eel/b "},
        {"['q.bedrock(\\u0027eel\\u0027, \\u0027swim\\u0027)']", "eel/swim "},
        {"['q.bedrock(v.group, v.name)', 'q.bedrock(`eel`, `open', 'my_bedrock(a, b)']", ""},
    };
    EACH_ROW (i, rows)
        expect_text(mentions_in(rows[i].json), rows[i].mentions);
}

TEST(posers_are_known_by_their_folder_and_groups_by_their_files_name)
{
    expect(poser_is_at("assets/sea/bedrock/pokemon/posers/0001_eel/eel.json"));
    expect(poser_is_at("bedrock/posers/eel.json"));
    expect(!poser_is_at("assets/sea/bedrock/pokemon/models/posers/eel.json"));
    expect(!poser_is_at("my_bedrock/posers/eel.json"));
    expect_text(poser_group_of(test_arena(), "a/mr.eel.animation.json"), "mr.eel");
}
