/* Draws the list of pairs, the two figures beside it, and the keys below them. */
#include "retarget_pairs_parts.h"

#include "../layout.h"
#include "../styles.h"
#include "common.h"

#include "keybone/base/clock.h"
#include "keybone/base/text.h"

enum { LEAST_LIST_WIDTH = 34, MOST_LIST_WIDTH = 56, REASON_WIDTH = 9, LEAST_NAME_WIDTH = 16 };

static bool is_keyed(const PairsOverlay *pairs, size_t bone)
{
    const Clip *clip = session_clip(pairs->editor->session);
    return clip && clip_find_bone(clip, pairs->rigs.from->bones[bone].name);
}

static int name_width(Area list)
{
    const bool shows_reason = list.width >= ITEM_INDENT + 2 * LEAST_NAME_WIDTH + REASON_WIDTH;
    return (list.width - ITEM_INDENT - (shows_reason ? REASON_WIDTH : 0)) / 2;
}

static void draw_names(Area row, Style first_style, const char *first, Style second_style,
                       const char *second)
{
    const int width = name_width(row);
    area_text_fitted(row, ITEM_INDENT, 0, width - 1, first_style, first);
    area_text_fitted(row, ITEM_INDENT + width, 0, width - 1, second_style, second);
}

/* A bone that the clip does not key is dim, and a keyed one without a partner stands out. */
static void draw_source(const PairsOverlay *pairs, Area row, size_t bone, bool chosen)
{
    const BoneLink link = pairs->map.from.links[bone];
    const char *name = pairs->rigs.from->bones[bone].name;
    const bool keyed = is_keyed(pairs, bone);
    const Style style = keyed || chosen ? overlay_item_style(chosen) : STYLE_DIM;
    if (link.partner == NOT_FOUND) {
        draw_names(row, style, name, keyed ? STYLE_WARNING : STYLE_DIM, "-");
        return;
    }
    const Style partner_style = link.reason == PAIRED_BY_USER && !chosen ? STYLE_KEY : style;
    draw_names(row, style, name, partner_style, pairs->rigs.onto->bones[link.partner].name);
    const int x = ITEM_INDENT + 2 * name_width(row);
    if (row.width - x >= REASON_WIDTH)
        area_text(row, x, 0, STYLE_DIM, pair_reason_name(link.reason));
}

static void draw_destination(const PairsOverlay *pairs, Area row, size_t bone, bool chosen)
{
    const size_t partner = pairs->map.onto.links[bone].partner;
    const char *name = pairs->rigs.onto->bones[bone].name;
    if (partner == NOT_FOUND)
        draw_names(row, overlay_item_style(chosen), name, STYLE_KEY, "(left over)");
    else
        draw_names(row, overlay_item_style(chosen), name, STYLE_DIM,
                   pairs->rigs.from->bones[partner].name);
}

static void draw_list(PairsOverlay *pairs, Area list)
{
    const BoneMap *map = &pairs->map;
    const Area titles = area_cut_top(&list, 1);
    const Area counts = area_cut_bottom(&list, 1);
    if (pairs->is_choosing)
        draw_names(titles, STYLE_STRONG, rig_title(map->onto.rig), STYLE_STRONG, "paired with");
    else
        draw_names(titles, STYLE_STRONG, rig_title(map->from.rig), STYLE_STRONG,
                   rig_title(map->onto.rig));
    area_printf(counts, ITEM_INDENT, 0, STYLE_DIM, "%zu pair%s, %zu and %zu left over",
                map->pair_count, text_plural(map->pair_count),
                map->from.rig->bone_count - map->pair_count,
                map->onto.rig->bone_count - map->pair_count);

    Chooser *chooser = pairs->is_choosing ? &pairs->destinations : &pairs->sources;
    size_t place = chooser_scroll(chooser, 1, list.height);
    for (int y = 0; y < list.height && place < chooser->shown.count; y++, place++) {
        const Area row = area_part(list, 0, y, list.width, 1);
        const bool chosen = place == chooser->chosen;
        overlay_draw_marker(row, 0, chosen);
        if (pairs->is_choosing)
            draw_destination(pairs, row, chooser->shown.items[place], chosen);
        else
            draw_source(pairs, row, chooser->shown.items[place], chosen);
    }
}

/* Draws a line at the area's left and the rig's name at its top, and returns the rest. */
static Area draw_frame(Area area, const Rig *rig)
{
    enum { DIVIDER = 0x2502 };
    area_fill(area_part(area, 0, 0, 1, area.height), area_glyph(area, DIVIDER, '|'), STYLE_DIM);
    const int width = min_int(area_text_width(area, rig_title(rig)), area.width - 1);
    area_text_fitted(area, 1 + (area.width - 1 - width) / 2, 0, width, STYLE_DIM, rig_title(rig));
    return area_part(area, 1, 1, area.width - 1, area.height - 1);
}

static void draw_figures(PairsOverlay *pairs, Area area)
{
    const size_t source = chooser_item(&pairs->sources);
    const double now = pairs->paused_at > 0 ? pairs->paused_at : clock_now();
    const Area second = draw_frame(area_cut_right(&area, area.width / 2), pairs->rigs.onto);
    FigureShot shot = {session_clip(pairs->editor->session), now - pairs->started, pairs->view,
                       source};
    figure_draw(pairs->editor, &pairs->from, draw_frame(area, pairs->rigs.from), shot);
    shot.clip = pairs->result;
    shot.selected = pairs->is_choosing ? chooser_item(&pairs->destinations)
                                       : pairs->map.from.links[source].partner;
    if (pairs->result || pairs->is_choosing)
        figure_draw(pairs->editor, &pairs->onto, second, shot);
    else
        area_paragraph(area_part(second, 1, 1, second.width - 1, second.height), STYLE_ERROR,
                       pairs->failure.message);
}

static const char *reason_in_words(PairReason reason)
{
    static const char *const words[] = {[PAIRED_BY_USER] = "as you chose",
                                        [PAIRED_BY_NAME] = "by its name",
                                        [PAIRED_BY_SPELLING] = "by another spelling",
                                        [PAIRED_BY_SYNONYM] = "by another word for it",
                                        [PAIRED_BY_CHAIN] = "by its place in a chain",
                                        [PAIRED_BY_PLACE] = "by its place",
                                        [PAIRED_AS_ROOTS] = "since both are roots"};
    return words[reason];
}

static bool has_paired_descendant(const MappedRig *side, size_t bone)
{
    const size_t end = rig_subtree_end(side->rig, bone);
    for (size_t i = bone + 1; i < end; i++)
        if (side->links[i].partner != NOT_FOUND)
            return true;
    return false;
}

static void draw_status(const PairsOverlay *pairs, Area line)
{
    const size_t bone = chooser_item(&pairs->sources);
    const BoneLink link = pairs->map.from.links[bone];
    Buffer text = {0};
    buffer_add(&text, pairs->rigs.from->bones[bone].name);
    if (link.partner != NOT_FOUND)
        buffer_printf(&text, " moves %s, %s", pairs->rigs.onto->bones[link.partner].name,
                      reason_in_words(link.reason));
    else if (!is_keyed(pairs, bone))
        buffer_add(&text, " has no partner, and no keys");
    else if (has_paired_descendant(&pairs->map.from, bone))
        buffer_add(&text, " has no partner; paired bones below it carry its motion");
    else
        buffer_add(&text, " has no partner, so its keys are dropped");
    area_sentence(line, 0, 0, STYLE_PLAIN, text.data);
    buffer_free(&text);
}

static void draw_keys(const PairsOverlay *pairs, Area line)
{
    const char *const keys[][2] = {{"c", "change"},
                                   {"x", "unpair"},
                                   {"a", "auto"},
                                   {"v", "view"},
                                   {"Space", pairs->paused_at > 0 ? "play" : "pause"},
                                   {"Enter", "retarget"},
                                   {"Esc", "back out"}};
    int x = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        x = area_text(line, x, 0, STYLE_KEY, keys[i][0]);
        x = area_printf(line, x, 0, STYLE_DIM, " %s  ", keys[i][1]);
    }
}

static void draw_footer(const PairsOverlay *pairs, Area footer)
{
    if (pairs->is_choosing) {
        Buffer label = {0};
        buffer_printf(&label,
                      "%s moves: ", pairs->rigs.from->bones[chooser_item(&pairs->sources)].name);
        chooser_draw_footer(&pairs->destinations, footer, label.data,
                            "Type to filter, arrows choose, Enter pairs, Esc goes back");
        buffer_free(&label);
        return;
    }
    area_fill(footer, ' ', STYLE_PLAIN);
    draw_status(pairs, area_cut_top(&footer, 1));
    draw_keys(pairs, footer);
}

void retarget_pairs_draw(PairsOverlay *pairs, Area screen)
{
    Area list = overlay_clear_body(screen);
    const int list_width = clamp_int(list.width * 3 / 8, LEAST_LIST_WIDTH, MOST_LIST_WIDTH);
    const Area figures = area_cut_right(&list, max_int(list.width - list_width, 0));
    draw_list(pairs, list);
    draw_figures(pairs, figures);
    draw_footer(pairs, layout_footer(screen));
}
