/* Compares colours as the eye does, in the Oklab space, and finds the nearest that a 256-colour
 * terminal has. */
#include "keybone/base/terminal_colours.h"

#include "keybone/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Colours 16 to 231 are a 6x6x6 cube, and the last 24 are the greys 8, 18 ... 238. The first 16
 * are left alone, since themes change them. */
enum { FIRST_IN_CUBE = 16, CUBE_SIDE = 6, FIRST_GREY = 232, PALETTE_SIZE = 256 };

/* An error of colour counts for more than one of lightness. */
static const float HUE_WEIGHT = 1.6F;

typedef struct {
    float lightness, green_to_red, blue_to_yellow;
    float chroma; /* the distance from the grey of the same lightness */
} Oklab;

static float linear_light(uint8_t level)
{
    const float share = (float)level / UINT8_MAX;
    return share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
}

static Oklab oklab_of(Colour colour)
{
    const float red = linear_light(colour.red);
    const float green = linear_light(colour.green);
    const float blue = linear_light(colour.blue);
    /* The responses of the eye's long, medium and short cones. */
    const float l = cbrtf(0.41222147F * red + 0.53633254F * green + 0.05144599F * blue);
    const float m = cbrtf(0.21190350F * red + 0.68069955F * green + 0.10739696F * blue);
    const float s = cbrtf(0.08830246F * red + 0.28171884F * green + 0.62997870F * blue);
    const float a = 1.97799850F * l - 2.42859221F * m + 0.45059371F * s;
    const float b = 0.02590404F * l + 0.78277177F * m - 0.80867577F * s;
    return (Oklab){0.21045426F * l + 0.79361779F * m - 0.00407205F * s, a, b, sqrtf(a * a + b * b)};
}

static float squared_distance(Oklab a, Oklab b)
{
    const float lighter = a.lightness - b.lightness;
    const float redder = (a.green_to_red - b.green_to_red) * HUE_WEIGHT;
    const float yellower = (a.blue_to_yellow - b.blue_to_yellow) * HUE_WEIGHT;
    return lighter * lighter + redder * redder + yellower * yellower;
}

float colour_difference(Colour a, Colour b)
{
    return sqrtf(squared_distance(oklab_of(a), oklab_of(b)));
}

float colour_lightness(Colour colour)
{
    return oklab_of(colour).lightness;
}

Colour colour_of_terminal_index(int index)
{
    static const uint8_t LEVELS[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    if (index >= FIRST_GREY) {
        const uint8_t grey = (uint8_t)(8 + 10 * (index - FIRST_GREY));
        return (Colour){grey, grey, grey, OPAQUE};
    }
    const int place = index - FIRST_IN_CUBE;
    return (Colour){LEVELS[place / (CUBE_SIDE * CUBE_SIDE)], LEVELS[place / CUBE_SIDE % CUBE_SIDE],
                    LEVELS[place % CUBE_SIDE], OPAQUE};
}

/* The palette has many greys and few dark hues, so by plain distance most browns and dark greens
 * would turn grey. A grey therefore costs more the more colourful the wanted colour is. A wrong hue
 * costs more too, or a brown that may not be grey would turn olive. */
static float palette_cost(Oklab wanted, Oklab offered)
{
    static const float NEARLY_GREY = 0.02F;
    static const float GREYING_COST = 0.5F;
    static const float TURNING_COST = 3.5F;
    /* This is the square of the part of the distance that is due to hue alone. */
    const float turned =
        2 * (wanted.chroma * offered.chroma - wanted.green_to_red * offered.green_to_red -
             wanted.blue_to_yellow * offered.blue_to_yellow);
    float cost = squared_distance(wanted, offered) + TURNING_COST * turned;
    if (offered.chroma < NEARLY_GREY && wanted.chroma > NEARLY_GREY)
        cost += GREYING_COST * (wanted.chroma - NEARLY_GREY);
    return cost;
}

/* Returns a colour of the cube that is near this one. Its levels are 0, and 95 to 255 by 40s. */
static int first_guess(Colour colour)
{
    const uint8_t levels[] = {colour.red, colour.green, colour.blue};
    int place = 0;
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        place = place * CUBE_SIDE + (levels[i] < 35 ? 0 : (levels[i] - 35) / 40);
    return FIRST_IN_CUBE + place;
}

static int search_palette(Colour colour)
{
    static Oklab palette[PALETTE_SIZE];
    static bool is_filled;
    for (int i = FIRST_IN_CUBE; i < PALETTE_SIZE && !is_filled; i++)
        palette[i] = oklab_of(colour_of_terminal_index(i));
    is_filled = true;
    const Oklab wanted = oklab_of(colour);
    int nearest = first_guess(colour);
    float least = palette_cost(wanted, palette[nearest]);
    for (int i = FIRST_IN_CUBE; i < PALETTE_SIZE; i++) {
        /* Most of the palette is ruled out by its lightness alone, which is part of the cost. */
        const float lighter = wanted.lightness - palette[i].lightness;
        if (lighter * lighter >= least)
            continue;
        const float distance = palette_cost(wanted, palette[i]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

enum { LEVELS_A_STEP = 4, STEPS = 256 / LEVELS_A_STEP };

/* Returns the level that stands for all those of its step. The first is 0 and the last 255. */
static uint8_t step_level(uint8_t level)
{
    return (uint8_t)(level / LEVELS_A_STEP * UINT8_MAX / (STEPS - 1));
}

/* Each frame asks for much the same colours as the last, so the answers are kept. The levels of a
 * step share one, which still tells all the palette's own colours apart. */
int colour_terminal_index(Colour colour)
{
    static uint8_t answers[STEPS][STEPS][STEPS]; /* 0 if there is none yet */
    uint8_t *answer = &answers[colour.red / LEVELS_A_STEP][colour.green / LEVELS_A_STEP]
                              [colour.blue / LEVELS_A_STEP];
    if (*answer == 0)
        *answer = (uint8_t)search_palette((Colour){step_level(colour.red), step_level(colour.green),
                                                   step_level(colour.blue), OPAQUE});
    return *answer;
}

void colour_add_sequence(Colour colour, ColourLayer layer, bool direct, Buffer *out)
{
    const int parameter = (int)layer;
    if (!colour.alpha)
        buffer_printf(out, "\033[%dm", parameter + 1);
    else if (direct)
        buffer_printf(out, "\033[%d;2;%d;%d;%dm", parameter, colour.red, colour.green, colour.blue);
    else
        buffer_printf(out, "\033[%d;5;%dm", parameter, colour_terminal_index(colour));
}

bool environment_offers_direct_colour(void)
{
    const char *depth = getenv("COLORTERM");
    if (depth && (text_equal_folded(depth, "truecolor") || text_equal_folded(depth, "24bit")))
        return true;
    const char *terminal = getenv("TERM");
    return terminal && text_ends_with(terminal, "-direct");
}

bool environment_offers_many_colours(void)
{
    const char *terminal = getenv("TERM");
    const bool has_256 = terminal && strstr(terminal, "256col");
    return !environment_forbids_colour() && (has_256 || environment_offers_direct_colour());
}

bool environment_forbids_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    return no_colour && *no_colour;
}
