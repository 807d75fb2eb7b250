/* Sixel is decoded here, and kitty's PNG by stb, so neither shares code with its encoder. */
#include "support/graphics.h"

enum { MOST_IMAGES = 4096, SIXEL_REGISTERS = 256, SIXEL_HEIGHT = 6 };

static Image blank_image(int width, int height)
{
    return (Image){width, height,
                   arena_alloc(test_arena(), (size_t)width * (size_t)height, sizeof(Colour))};
}

static Image move_to_arena(Image *image)
{
    const Image copy = blank_image(image->width, image->height);
    memcpy(copy.pixels, image->pixels, (size_t)copy.width * (size_t)copy.height * sizeof(Colour));
    image_free(image);
    return copy;
}

Image read_png(const char *path)
{
    Image image;
    Error error;
    require(image_read(path, &image, &error), "%s", error.message);
    return move_to_arena(&image);
}

/* Steps over the number, and a semicolon after it. */
static int read_number(const char **at)
{
    char *end = NULL;
    const long number = strtol(*at, &end, 10);
    *at = *end == ';' ? end + 1 : end;
    return (int)number;
}

static uint8_t read_percentage(const char **at)
{
    return (uint8_t)((read_number(at) * 255 + 50) / 100);
}

/* Reads "1" or "1;2;RED;GREEN;BLUE", and gives that register's colour. */
static Colour read_register(const char **at, Colour *registers)
{
    const int index = read_number(at);
    require(index < SIXEL_REGISTERS, "there is no register %d", index);
    if ((*at)[-1] == ';') {
        expect_equal(read_number(at), 2);
        registers[index].red = read_percentage(at);
        registers[index].green = read_percentage(at);
        registers[index].blue = read_percentage(at);
        registers[index].alpha = OPAQUE;
    }
    return registers[index];
}

static void paint_sixel(Image *image, int x, int top, char sixel, Colour colour)
{
    for (int bit = 0; bit < SIXEL_HEIGHT; bit++) {
        if (!((sixel - '?') >> bit & 1))
            continue;
        require(x < image->width && top + bit < image->height, "a pixel is outside the image");
        image->pixels[(top + bit) * image->width + x] = colour;
    }
}

static Image decode_sixel(const char *at, const char *end)
{
    static const char start[] = "\033P0;1q\"1;1;"; /* square pixels, on what is there */
    require(strncmp(at, start, strlen(start)) == 0, "a sixel image starts with %.12s", at + 1);
    at += strlen(start);
    const int width = read_number(&at);
    Image image = blank_image(width, read_number(&at));
    Colour registers[SIXEL_REGISTERS] = {{0}};
    Colour colour = {0};
    int x = 0;
    int top = 0;
    int repeats = 1;
    while (at < end) {
        const char byte = *at++;
        if (byte == '#') {
            colour = read_register(&at, registers);
        } else if (byte == '!') {
            repeats = read_number(&at);
        } else if (byte == '$' || byte == '-') {
            x = 0;
            top += byte == '-' ? SIXEL_HEIGHT : 0;
        } else {
            require(byte >= '?' && byte <= '~', "byte %d is no sixel", byte);
            for (; repeats > 0; repeats--)
                paint_sixel(&image, x++, top, byte, colour);
            repeats = 1;
        }
    }
    return image;
}

/* The keys have a comma before and after each. */
static long id_in(const char *keys)
{
    const char *id = strstr(keys, ",i=");
    return id ? strtol(id + strlen(",i="), NULL, 10) : 0;
}

static void delete_images(SentImages *images, const char *keys)
{
    for (size_t i = 0; i < images->count; i++)
        if (strstr(keys, ",d=A,") || (id_in(keys) != 0 && images->items[i].id == id_in(keys)))
            images->items[i].is_deleted = true;
}

typedef struct {
    SentImages images;
    SentImage next;
    Buffer url; /* of the PNG whose chunks are coming */
} Reader;

static void add_image(Reader *reader, Image image)
{
    require(reader->images.count < MOST_IMAGES, "too many images");
    reader->next.image = image;
    reader->images.items[reader->images.count++] = reader->next;
    reader->next.bytes = 0;
}

static void read_kitty_command(Reader *reader, const char *at, const char *end)
{
    const int key_length = (int)strcspn(at, ";\033");
    const char *keys = formatted(",%.*s,", key_length, at);
    if (strstr(keys, ",a=q,"))
        return;
    if (reader->url.length == 0) {
        expect_contains(keys, ",q=2,");
        delete_images(&reader->images, keys);
        if (strstr(keys, ",a=d,"))
            return;
        expect(strstr(keys, ",a=T,") && strstr(keys, ",f=100,"));
        reader->next.id = id_in(keys);
        buffer_add(&reader->url, "data:image/png;base64,");
    }
    const char *payload = at + key_length + 1;
    expect(end - payload <= 4096 && (end - payload) % 4 == 0);
    buffer_append(&reader->url, payload, (size_t)(end - payload));
    reader->next.bytes += (size_t)(end - at) + strlen("\033_G\033\\");
    if (strstr(keys, ",m=1,"))
        return;
    Image image;
    Error error;
    require(image_read_data_url(kept(&reader->url), &image, &error), "%s", error.message);
    add_image(reader, move_to_arena(&image));
}

static void read_move(Reader *reader, const char *at)
{
    const int row = read_number(&at);
    const int column = read_number(&at);
    if (*at == 'H') {
        reader->next.row = row - 1;
        reader->next.column = column - 1;
    }
}

SentImages read_sent_images(const char *bytes)
{
    Reader reader = {.images.items = arena_alloc(test_arena(), MOST_IMAGES, sizeof(SentImage))};
    for (const char *at = strchr(bytes, '\033'); at; at = strchr(at + 1, '\033')) {
        if (at[1] == '[')
            read_move(&reader, at + 2);
        if (at[1] != 'P' && at[1] != '_')
            continue;
        const char *end = strstr(at, "\033\\");
        if (!end)
            break;
        if (at[1] == '_') {
            read_kitty_command(&reader, at + strlen("\033_G"), end);
        } else {
            reader.next.bytes = (size_t)(end - at) + strlen("\033\\");
            add_image(&reader, decode_sixel(at, end));
        }
    }
    buffer_free(&reader.url);
    return reader.images;
}

size_t count_undeleted(SentImages images)
{
    size_t count = 0;
    for (size_t i = 0; i < images.count; i++)
        count += !images.items[i].is_deleted;
    return count;
}

Image lay_out_images(SentImages images, ImageSize cell, int columns, int rows)
{
    const Image screen = blank_image(columns * cell.width, rows * cell.height);
    for (size_t i = 0; i < images.count; i++) {
        const SentImage *sent = &images.items[i];
        const Image *image = &sent->image;
        const int left = sent->column * cell.width;
        const int top = sent->row * cell.height;
        require(left + image->width <= screen.width && top + image->height <= screen.height,
                "an image is off the screen");
        for (int y = 0; y < image->height && !sent->is_deleted; y++)
            memcpy(&screen.pixels[(top + y) * screen.width + left],
                   &image->pixels[(ptrdiff_t)y * image->width],
                   (size_t)image->width * sizeof(Colour));
    }
    return screen;
}

int image_difference(const Image *a, const Image *b)
{
    if (a->width != b->width || a->height != b->height)
        return UINT8_MAX;
    const uint8_t *first = (const uint8_t *)a->pixels;
    const uint8_t *second = (const uint8_t *)b->pixels;
    int largest = 0;
    for (size_t i = 0; i < (size_t)a->width * (size_t)a->height * sizeof(Colour); i++)
        if (abs(first[i] - second[i]) > largest)
            largest = abs(first[i] - second[i]);
    return largest;
}
