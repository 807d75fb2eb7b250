/* A file's clips become one class, or one JSON file each. Every name that goes into a path comes
 * from java_name, and so cannot lead out of the folder. */
#include "export_java.h"

#include "keybone/base/line_diff.h"
#include "keybone/base/text.h"

#include <stdlib.h>

typedef struct {
    JavaOutput *output;
    const Batch *batch;
    Delivery *delivery;
    const char *destination; /* that of -o; NULL for standard output */
    Strings *paths;
} Placing;

bool export_java_check_flags(JavaForm form, const Options *options, Error *error)
{
    const char *to = options_text(options, FLAG_TO);
    const char *destination = options_text(options, FLAG_OUTPUT);
    if (options_has(options, FLAG_IN_PLACE))
        return BAD_INPUT(error, "--to %s writes another kind of file, so give -o in place of -i",
                         to);
    if (destination && !*destination)
        return BAD_INPUT(error, "-o needs a path");
    if (options_has(options, FLAG_PREFIX))
        return BAD_INPUT(
            error, "--to %s takes its names from the clips and from -o, not from --prefix", to);
    const char *package = options_text(options, FLAG_PACKAGE);
    if (package && !java_package_is_legal(package))
        return BAD_INPUT(error,
                         "--package needs a name such as com.example.client, with no keyword of "
                         "Java in it, not '%s'",
                         package);
    if (form == JAVA_FORM_CODE && options_has(options, FLAG_MINIFY))
        return BAD_INPUT(error, "--minify is for JSON, and --to java writes code");
    if (batch_is_several(options) && !destination && !options_has(options, FLAG_DRY_RUN))
        return BAD_INPUT(error, "several files need -o FOLDER or --dry-run");
    return true;
}

void export_java_name_input(JavaOutput *output, const char *path)
{
    char *stem = path_stem(path);
    const JavaNameKind kind = output->form == JAVA_FORM_CODE ? JAVA_NAME_CLASS : JAVA_NAME_RESOURCE;
    const char *plain = java_name(&output->arena, kind, stem);
    output->name = java_claim_name(&output->arena, &output->names, plain);
    free(stem);
}

void export_java_free(JavaOutput *output)
{
    names_free(&output->names);
    arena_free(&output->arena);
}

static const char *path_within(const Placing *placing, const char *folder, const char *name,
                               const char *extension)
{
    char *path = path_join(folder ? folder : ".", name);
    const char *whole = arena_printf(&placing->output->arena, "%s%s", path, extension);
    free(path);
    return whole;
}

static void add_difference(const char *path, const Buffer *text, Buffer *out)
{
    Buffer old = {0};
    Error ignored;
    buffer_add(&old, "");
    if (file_is_regular(path))
        file_read(path, &old, &ignored);
    line_diff(path, &old, text, out);
    buffer_free(&old);
}

static bool add_file(const Placing *placing, const char *path, const Buffer *text, Error *error)
{
    Delivery *delivery = placing->delivery;
    const Strings *inputs = &placing->batch->inputs.paths;
    if (placing->destination && file_is_same(path, inputs->items[placing->batch->current]))
        return BAD_INPUT(error, "the export would replace its source, %s", path);
    if (options_has(delivery->options, FLAG_DRY_RUN))
        add_difference(path, text, &delivery->printed);
    else if (placing->destination)
        delivery_add_file(delivery, path, text);
    else
        buffer_append(&delivery->printed, text->data, text->length);
    if (placing->destination)
        strings_add(placing->paths, path);
    return true;
}

/* Whether -o names the one file to write. A new path is that of a class, but NeoForge's files need
 * a folder, so for them it must end in .json. */
static bool names_file(const Placing *placing)
{
    const char *path = placing->destination;
    if (!path || placing->batch->is_several || file_is_folder(path) || text_ends_with(path, "/"))
        return false;
    const bool is_device = file_exists(path) && !file_is_regular(path);
    return placing->output->form == JAVA_FORM_CODE || is_device || path_is_json(path);
}

static bool add_class(const Placing *placing, const JavaClips *clips, Error *error)
{
    const char *path = placing->destination;
    if (!names_file(placing))
        path = path_within(placing, path, placing->output->name, ".java");
    JavaClass outer = {.name = placing->output->name, .is_public = true};
    if (placing->destination && text_ends_with(path, ".java"))
        outer = java_class_at(&placing->output->arena, path);
    if (options_has(placing->batch->options, FLAG_PACKAGE))
        outer.package = options_text(placing->batch->options, FLAG_PACKAGE);
    if (!outer.is_public)
        cli_say(path, arena_printf(&placing->output->arena, JAVA_CLASS_NOT_PUBLIC, outer.name));
    Buffer text = {0};
    const bool added =
        java_write_class(&outer, clips, &text, error) && add_file(placing, path, &text, error);
    buffer_free(&text);
    return added;
}

static bool add_json_files(const Placing *placing, const JavaClips *clips, Error *error)
{
    const Options *options = placing->batch->options;
    const bool has_path = names_file(placing);
    const bool prints = !placing->destination && !options_has(options, FLAG_DRY_RUN);
    if ((has_path || prints) && clips->count != 1)
        return BAD_INPUT(error,
                         "NeoForge has one file for each clip, and there are %zu; give -o FOLDER, "
                         "or choose one with --clip",
                         clips->count);
    const char *folder = placing->destination;
    if (placing->batch->is_several)
        folder = path_within(placing, folder, placing->output->name, "");
    bool added = true;
    for (size_t i = 0; added && i < clips->count; i++) {
        const JavaClip *clip = &clips->items[i];
        Buffer text = {0};
        java_write_neoforge(clip, &text);
        if (options_has(options, FLAG_MINIFY))
            json_minify(&text);
        const char *path =
            has_path ? placing->destination : path_within(placing, folder, clip->name, ".json");
        added = add_file(placing, path, &text, error);
        buffer_free(&text);
    }
    return added;
}

bool export_java_deliver(JavaOutput *output, const Batch *batch, const JavaClips *clips,
                         Delivery *delivery, Strings *paths, Error *error)
{
    const char *destination = options_text(batch->options, FLAG_OUTPUT);
    if (destination && text_equal(destination, "-"))
        destination = NULL;
    const Placing placing = {output, batch, delivery, destination, paths};
    if (destination && file_is_regular(destination) && !names_file(&placing))
        return BAD_INPUT(error, "-o needs a folder or a .json file, and %s is neither",
                         destination);
    if (output->form == JAVA_FORM_CODE)
        return add_class(&placing, clips, error);
    return add_json_files(&placing, clips, error);
}
