#include "cli.h"

#include "keybone/base/file.h"
#include "keybone/base/text.h"

static bool read_request(const Options *options, CycleRequest *request, Error *error)
{
    static const char *const lerps[] = {"step", "linear", "catmullrom"};
    const char *lerp = options_text(options, FLAG_LERP);
    *request = (CycleRequest){.by_distance = options_has(options, FLAG_PER_BLOCK),
                              .phase = options_text(options, FLAG_PHASE)};
    if (!options_has(options, FLAG_NAME))
        return BAD_INPUT(error, "cycle needs --name CLIP");
    if (request->by_distance == options_has(options, FLAG_RATE))
        return BAD_INPUT(error, "cycle needs either --rate ROWS_PER_SECOND or --per-block ROWS");
    while (lerp && request->lerp < COUNT_OF(lerps) &&
           !text_equal_folded(lerp, lerps[request->lerp]))
        request->lerp++;
    if (request->lerp == COUNT_OF(lerps))
        return BAD_INPUT(error, "--lerp is step, linear or catmullrom, not '%s'", lerp);
    return options_number(options, request->by_distance ? FLAG_PER_BLOCK : FLAG_RATE,
                          &request->rate, error);
}

static void note_unknown_bones(Session *home, const PlainClip *clip)
{
    const Rig *rig =
        resolver_rig_is_given(home->document->resolver) ? document_rig(home->document) : NULL;
    ARRAY_EACH (const PlainBone, bone, clip->bones)
        if (rig && !rig_find_bone(rig, bone->name))
            strings_printf(&home->notes, "the rig has no bone '%s'", bone->name);
}

static bool add_cycle(Session *home, const CycleRequest *request, Delivery *delivery, Error *error)
{
    const char *path = delivery->options->operands.items[0];
    const Target *to = home->document->runtime.target;
    if (!to->scripts && (request->by_distance || request->phase))
        return REFUSE(error,
                      "%s has no anim_time_update, which --per-block and --phase need; use --rate",
                      to->title);
    Buffer text = {0};
    PlainClip clip = {0};
    bool done = cli_apply_rig_flags(home->document, delivery->options, error) &&
                file_read(path, &text, error) &&
                plain_clip_from_table(path, &text, request, &clip, &home->notes, error);
    if (done) {
        note_unknown_bones(home, &clip);
        cli_say_notes(path, &home->notes);
        done = delivery_add_clip(delivery, home, &clip, options_text(delivery->options, FLAG_NAME),
                                 to, error);
    }
    plain_clip_free(&clip);
    buffer_free(&text);
    return done;
}

static bool cycle(const Options *options, Error *error)
{
    CycleRequest request;
    Delivery delivery;
    Session home;
    const Target *target = NULL;
    bool done = delivery_begin(&delivery, options, error) &&
                read_request(options, &request, error) && cli_target(options, &target, error) &&
                cli_open_home(&home, options, target ? target : target_reference(), error);
    if (done) {
        done = add_cycle(&home, &request, &delivery, error);
        session_free(&home);
    }
    return delivery_finish(&delivery, done, error);
}

static void describe_tables(Buffer *out)
{
    buffer_add(
        out, "\nA table has a header of BONE.CHANNEL.AXIS (rotation and y if left out), and a row\n"
             "for each pose. If -o names an animation file, its other clips are kept.\n");
}

const Subcommand CYCLE_SUBCOMMAND = {
    .name = "cycle",
    .usage = "TABLE --name CLIP (--rate ROWS_PER_SECOND | --per-block ROWS) [--lerp "
             "step|linear|catmullrom]",
    .summary = "Turn a CSV table of poses into a looping clip",
    .flags = FLAG(NAME) | FLAG(RATE) | FLAG(PER_BLOCK) | FLAG(LERP) | FLAG(PHASE) | FLAG(TO) |
             FLAG(TARGET) | FLAG(RIG) | FLAG(OUTPUT) | FLAG(DRY_RUN) | FLAG(JSON),
    .least_operands = 1,
    .most_operands = 1,
    .run = cycle,
    .more_help = describe_tables,
};
