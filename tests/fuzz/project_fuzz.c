/* Any Blockbench project: its model read, drawn and extracted, and its clips played and edited. */
#include "editing.h"
#include "keybone/convert/extract.h"
#include "keybone/format/project_outliner.h"
#include "keybone/render/render.h"
#include "keybone/rig/bbmodel.h"

enum { PICTURE_SIDE = 24 };

static void draw(const Rig *rig, const Clip *clip)
{
    MolangScope scope = {0};
    Pose *pose = pose_create(rig);
    pose_play(pose, clip, 0.15, &scope);
    Bounds bounds = {0};
    bounds_add_pose(&bounds, VIEW_THREE_QUARTER, pose);
    const Camera camera = camera_fit(VIEW_THREE_QUARTER, bounds, PICTURE_SIDE, PICTURE_SIDE, 1);
    Side *sides = render_find_sides(rig);
    const Paint paint = {.sides = sides, .selected = NOT_FOUND, .texture = rig_main_texture(rig)};
    Image image = render_image(pose, &camera, &paint);
    image_free(&image);
    free(sides);
    pose_free(pose);
    molang_scope_free(&scope);
}

/* The geometry must be JSON, and no path may lead out of the pack. */
static void extract(const Rig *rig)
{
    Extraction extraction;
    Error error;
    if (extract_model(rig, target_reference(), &extraction, &error)) {
        const Buffer *geometry = &extraction.files.items[0].bytes;
        hold(json_parse(&extraction.arena, "", geometry->data, geometry->length, 0, &error));
        ARRAY_EACH (const ExtractedFile, file, extraction.files)
            hold(file->path[0] != '/' && !strstr(file->path, ".."));
    }
    extraction_free(&extraction);
}

static void use_model(Document *document)
{
    Arena arena = {0};
    const JsonNode *root = document_outline(document, &arena);
    if (outliner_is_in(root)) {
        Rig *rig = rig_of_project(document->file.path, root, RIG_WHOLE);
        draw(rig, document->clips.count > 0 ? document_clip(document, 0) : NULL);
        extract(rig);
        rig_free(rig);
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const scripts[] = {
        "check; offset 1 2 3; mirror; flip; export bedrock out 5",
        "select * * 0.1; key 1 2 3; lerp step; delete; select *; reverse; export java Out.java 5",
        "stretch 0.5; snap! 20; simplify 5; copy; new z; paste mirrored; export geckolib out 5",
        "duplicate z; lerp bezier; close-loop; shift 0.1; rename y; delete-clip"};
    Buffer text = text_of(data, size);
    Buffer copy = text_of(data, size);
    Error error;
    Document *document = document_from_text("-", &copy, NULL, &error);
    if (document) {
        use_model(document);
        document_free(document);
        edit_and_undo(text.data, size, scripts[size % COUNT_OF(scripts)], NULL);
    }
    buffer_free(&text);
    return 0;
}
