/* `keybone cycle` turns a table of poses into a looping clip, in a new file or an existing one. */
#include "cli.h"

#include "delivery.h"
#include "input.h"
#include "keybone/base/file.h"
#include "keybone/base/text.h"
#include "made_clip.h"
#include "output.h"

/* `name` is NULL if --lerp is not given. */
static bool read_lerp(const char *name, CycleLerp *lerp, Error *error)
{
    if (!name || text_equal_folded(name, "step"))
        *lerp = CYCLE_STEP;
    else if (text_equal_folded(name, "linear"))
        *lerp = CYCLE_LINEAR;
    else if (text_equal_folded(name, "catmullrom"))
        *lerp = CYCLE_SMOOTH;
    else
        return BAD_INPUT(error, "--lerp is step, linear or catmullrom, not '%s'", name);
    return true;
}

static bool read_request(const Options *options, CycleRequest *request, Error *error)
{
    const bool by_time = options_has(options, FLAG_RATE);
    const bool by_distance = options_has(options, FLAG_PER_BLOCK);
    *request =
        (CycleRequest){.by_distance = by_distance, .phase = options_text(options, FLAG_PHASE)};
    if (!options_has(options, FLAG_NAME))
        return BAD_INPUT(error, "cycle needs --name CLIP");
    if (by_time == by_distance)
        return BAD_INPUT(error, "cycle needs either --rate ROWS_PER_SECOND or --per-block ROWS");
    if (!read_lerp(options_text(options, FLAG_LERP), &request->lerp, error))
        return false;
    return options_number(options, by_distance ? FLAG_PER_BLOCK : FLAG_RATE, &request->rate, error);
}

/* Only a rig that the user gave is sure to be the one that the table is meant for. */
static void note_unknown_bones(Session *home, const PlainClip *clip)
{
    if (!resolver_rig_is_given(home->document->resolver))
        return;
    const Rig *rig = document_rig(home->document);
    ARRAY_EACH (const PlainBone, bone, clip->bones)
        if (rig && !rig_find_bone(rig, bone->name))
            strings_printf(&home->notes, "the rig has no bone '%s'", bone->name);
}

static bool read_table(const char *path, const CycleRequest *request, PlainClip *clip,
                       Strings *notes, Error *error)
{
    Buffer text = {0};
    const bool read = file_read(path, &text, error) &&
                      plain_clip_from_table(path, &text, request, clip, notes, error);
    buffer_free(&text);
    return read;
}

/* `home` holds the file that the clip goes into. */
static bool add_cycle(Session *home, const CycleRequest *request, Delivery *delivery, Error *error)
{
    const Options *options = delivery->options;
    const Target *to = home->document->runtime.target;
    if (!to->scripts && (request->by_distance || request->phase))
        return REFUSE(error,
                      "%s has no anim_time_update, which --per-block and --phase need; use --rate",
                      to->title);
    if (!cli_apply_rig_flags(home->document, options, error))
        return false;

    const char *path = options->operands.items[0];
    PlainClip clip = {0};
    bool done = read_table(path, request, &clip, &home->notes, error);
    if (done) {
        note_unknown_bones(home, &clip);
        cli_say_notes(path, &home->notes);
        const char *name = options_text(options, FLAG_NAME);
        done = delivery_add_clip(delivery, home, &clip, name, to, error);
    }
    plain_clip_free(&clip);
    return done;
}

static bool make_cycle(const Options *options, Delivery *delivery, Error *error)
{
    CycleRequest request;
    if (!read_request(options, &request, error))
        return false;
    const Target *target = NULL;
    if (!cli_target(options, &target, error))
        return false;
    Session home;
    if (!cli_open_home(&home, options, target ? target : target_reference(), error))
        return false;
    const bool done = add_cycle(&home, &request, delivery, error);
    session_free(&home);
    return done;
}

static bool cycle(const Options *options, Error *error)
{
    Delivery delivery;
    const bool done =
        delivery_begin(&delivery, options, error) && make_cycle(options, &delivery, error);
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
