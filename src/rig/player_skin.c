/* The skin that a built-in player wears unless it is given another. Its sleeves and shoes are green
 * on the right and blue on the left, as the editor colours the two sides. The right sleeve is also
 * the longer, for styles without colour. */
#include "player_parts.h"

static const Colour PALETTE[] = {
    ['.'] = {240, 196, 160, OPAQUE}, /* skin */
    [','] = {216, 160, 126, OPAQUE}, /* skin in shadow */
    ['H'] = {140, 62, 34, OPAQUE},   /* hair */
    ['h'] = {166, 80, 42, OPAQUE},   /* a lighter strand */
    ['O'] = {28, 26, 44, OPAQUE},    /* eyes */
    ['m'] = {150, 48, 56, OPAQUE},   /* mouth */
    ['V'] = {190, 66, 62, OPAQUE},   /* vest */
    ['w'] = {240, 236, 224, OPAQUE}, /* the whites of the eyes, shirt and toe caps */
    ['b'] = {84, 58, 44, OPAQUE},    /* belt */
    ['T'] = {104, 108, 128, OPAQUE}, /* trousers */
    ['R'] = {70, 176, 84, OPAQUE},   /* right sleeve and shoe */
    ['L'] = {58, 150, 226, OPAQUE},  /* left sleeve and shoe */
};

enum { MOST_ROWS = 12 };

/* A row goes once round the part: its right side from back to front, its front, its left side from
 * front to back, and its back. The spaces between those are not drawn. */
typedef struct {
    int u, v; /* the corner that the cube is unfolded from */
    int width, depth;
    char top, bottom;
    const char *rows[MOST_ROWS];
} SkinPart;

/* clang-format off */
static const SkinPart PARTS[] = {
    {0, 0, 8, 8, 'H', ',', {
        "HHHHHHHH HHHHHHHH HHHHHHHH HHHHHHHH",
        "HhHHhHHH HHhHHhHH HHHhHHhH HhHHHHhH",
        "HhHHH... H......H ...HHHhH HhHhhHhH",
        "HHHHH... .wO..Ow. ...HHHHH HHHhhHHH",
        "HHHH,... .wO..Ow. ...,HHHH HhHHHHhH",
        "HHHH.... ........ ....HHHH HhHHHHhH",
        "HHH..... ..,mm,.. .....HHH HHHHHHHH",
        "........ ........ ........ ..HHHH.."}},
    {16, 16, 8, 4, 'V', 'T', {
        "VVVV VVw..wVV VVVV VVVVVVVV",
        "VVVV VVwwwwVV VVVV VVVVVVVV",
        "VVVV VVwwwwVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "VVVV VVVwwVVV VVVV VVVVVVVV",
        "bbbb bbbbbbbb bbbb bbbbbbbb",
        "TTTT TTTTTTTT TTTT TTTTTTTT"}},
};
/* clang-format on */

/* A limb is the same all round, so it has one letter for each row, from the top. */
typedef struct {
    int u, v;
    const char *rows;
    bool has_toe_cap;
} Limb;

static const Limb LIMBS[] = {
    {40, 16, "RRRRRRRRR...", false},
    {32, 48, "LLLLL.......", false},
    {0, 16, "TTTTTTTTTRRR", true},
    {16, 48, "TTTTTTTTTLLL", true},
};

static void fill(Image *skin, int x, int y, int width, int height, char letter)
{
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            skin->pixels[row * skin->width + column] = PALETTE[(unsigned char)letter];
}

/* uv.c shows how a cube is unfolded. */
static void paint_part(Image *skin, const SkinPart *part)
{
    fill(skin, part->u + part->depth, part->v, part->width, part->depth, part->top);
    fill(skin, part->u + part->depth + part->width, part->v, part->width, part->depth,
         part->bottom);
    for (int row = 0; row < MOST_ROWS && part->rows[row]; row++) {
        int x = part->u;
        for (const char *letter = part->rows[row]; *letter; letter++)
            if (*letter != ' ')
                fill(skin, x++, part->v + part->depth + row, 1, 1, *letter);
    }
}

static void paint_limb(Image *skin, const Limb *limb)
{
    enum { SIDE = 4, LENGTH = 12 };
    const int top = limb->v + SIDE;
    fill(skin, limb->u + SIDE, limb->v, SIDE, SIDE, limb->rows[0]);
    fill(skin, limb->u + 2 * SIDE, limb->v, SIDE, SIDE, limb->rows[LENGTH - 1]);
    for (int row = 0; row < LENGTH; row++)
        fill(skin, limb->u, top + row, 4 * SIDE, 1, limb->rows[row]);
    /* The cap is on the front of the lowest row, and reaches a texel round each side. */
    if (limb->has_toe_cap)
        fill(skin, limb->u + SIDE - 1, top + LENGTH - 1, SIDE + 2, 1, 'w');
}

Image rig_player_skin(void)
{
    Image skin = {SKIN_SIDE, SKIN_SIDE, mem_alloc((size_t)SKIN_SIDE * SKIN_SIDE, sizeof(Colour))};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        paint_part(&skin, &PARTS[i]);
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++)
        paint_limb(&skin, &LIMBS[i]);
    return skin;
}
