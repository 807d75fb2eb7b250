/* The words around the figure. */
#include "../styles.h"
#include "preview_parts.h"

#include "keybone/base/number.h"
#include "keybone/base/text.h"
#include "keybone/render/render.h"
#include "keybone/stage/stage.h"

#include <math.h>
#include <string.h>

static const char *short_name(Arena *arena, const char *name)
{
    const bool abbreviated = text_starts_with(name, "query.") ||
                             text_starts_with(name, "variable.") ||
                             text_starts_with(name, "context.");
    return abbreviated ? arena_printf(arena, "%c%s", name[0], strchr(name, '.')) : name;
}

static bool is_set(const char *name, const MolangScope *scope, const Stage *stage)
{
    return (stage && stage_has_value(stage, name)) || molang_vars_have(scope->given, name) ||
           molang_vars_have(scope->assumed, name) || molang_vars_have(&scope->assigned, name);
}

Strings preview_list_unset(Area area, const Clip *clip, const MolangScope *scope, Stage *stage)
{
    enum { MOST_LINES = 2, MOST_NAMED = 6 };
    Strings inputs = {0};
    Strings unset = {0};
    Strings lines = {0};
    Arena arena = {0};
    if (clip && clip->runtime.target->molang)
        clip_list_inputs(clip, &inputs);
    if (stage)
        stage_list_inputs(stage, &inputs);
    for (size_t i = 0; i < inputs.count; i++)
        if (!is_set(inputs.items[i], scope, stage))
            strings_add(&unset, short_name(&arena, inputs.items[i]));
    for (size_t named = unset.count > MOST_NAMED ? MOST_NAMED : unset.count;
         named > 0 && (lines.count == 0 || lines.count > MOST_LINES); named--) {
        Buffer text = {0};
        buffer_add(&text, "unset: ");
        strings_join(&unset, named, &text);
        strings_free(&lines);
        area_wrap(area, text.data, area.width, &lines);
        buffer_free(&text);
    }
    strings_free(&inputs);
    strings_free(&unset);
    arena_free(&arena);
    return lines;
}

void preview_draw_caption(const Preview *preview, Area area, View view, bool with_rig)
{
    /* The creature's sides, or its front, at the pane's left and right. */
    static const char *const edges[VIEW_COUNT][2] = {
        {"R", "L"}, {"<", ""}, {"L", "R"}, {"", ">"}, {"R", "L"}};

    for (int side = 0; side < 2 && !preview->orbiting && !preview->staged_rig; side++)
        area_text(area, side ? area.width - 1 : 0, 0,
                  edges[view][side][0] == 'R' ? STYLE_RIGHT : STYLE_LEFT, edges[view][side]);
    int x = preview->orbiting ? area_printf(area, 2, 0, STYLE_PLAIN, "orbit %s %s",
                                            number_fixed(preview->yaw, 0).text,
                                            number_fixed(preview->pitch, 0).text)
                              : area_text(area, 2, 0, STYLE_PLAIN, view_name(view));
    if (fabs(preview->magnification - 1) > 0.01)
        x = area_printf(area, x, 0, STYLE_PLAIN, " x%s",
                        number_fixed(preview->magnification, 1).text);
    if (preview->spin_axis != AXIS_COUNT)
        x = area_printf(area, x, 0, STYLE_WARNING, " spin %c", "xyz"[preview->spin_axis]);
    if (with_rig)
        area_text_fitted(area, x + 2, 0, area.width - x - 4, STYLE_DIM,
                         rig_title(pose_rig(preview->pose)));
}

void preview_draw_no_rig(Area area)
{
    static const char *const lines[] = {
        "No rig was found.",    "", "Give one with",         " :rig FILE.geo.json", " :rig player",
        " :rig bedrock-player", "", "Editing works without."};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        area_text(area, 1, 2 + (int)i, i ? STYLE_DIM : STYLE_PLAIN, lines[i]);
}
