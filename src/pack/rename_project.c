/* Renames a clip, a bone or an effect in a Blockbench project, which is a pack in one file. */
#include "rename_parts.h"

#include "keybone/base/text.h"
#include "keybone/format/project.h"

/* Returns why the Molang cannot follow, or NULL. */
static const char *follow_bone_in_molang(const ProjectRename *project, const PackRename *rename)
{
    JsonEdit *edit = project->edit;
    Renamer renamer = {
        .rename = rename, .arena = &edit->arena, .text = edit->text, .splices = edit->splices};
    for (const char *const *member = PROJECT_PLAYED_MEMBERS; *member; member++)
        rename_bone_in_molang_below(&renamer, json_get(project->root, *member));
    edit->splices = renamer.splices;
    return renamer.clash;
}

static void edit_project(ProjectRename *project, const PackRename *rename)
{
    if (rename->kind == RENAME_CLIP) {
        project->clash = rename_refuse_clip_name(rename->from, rename->to);
        project_rename_listed_clip(project);
    } else if (rename->kind == RENAME_BONE) {
        project->clash = follow_bone_in_molang(project, rename);
        project_rename_group(project);
    } else {
        project_rename_effect(project);
    }
}

static bool may_be_made(const char *path, const ProjectRename *project, const PackRename *rename,
                        Error *error)
{
    if (!project->found)
        return rename_refuse_missing(path, rename, error);
    if (!project->clash)
        return true;
    error_set(error, ERROR_REFUSED, "%s", project->clash);
    error_in_file(error, path);
    return false;
}

bool pack_rename_in_project(const char *path, const Buffer *text, const PackRename *rename,
                            RenamedFiles *files, Strings *warnings, Error *error)
{
    JsonEdit edit =
        json_edit_begin(text->data, "", PROJECT_FORMAT.learn_style(text->data, text->length));
    ProjectRename project = {
        .edit = &edit,
        .root = json_parse(&edit.arena, path, text->data, text->length, JSON_DEPTH_LIMIT, error),
        .from = rename->from,
        .to = rename->to,
        .warnings = warnings};
    if (project.root)
        edit_project(&project, rename);
    const bool done = project.root && may_be_made(path, &project, rename, error);
    if (done) {
        RenamedFile file = {.path = mem_strdup(path)};
        buffer_append(&file.before, text->data, text->length);
        buffer_append(&file.after, text->data, text->length);
        splices_apply(json_edit_splices(&edit), &file.after, NULL);
        ARRAY_PUSH(*files, file);
        strings_add(warnings, "files that were exported from the project keep the old name; "
                              "'keybone rename PACK' changes those");
    }
    json_edit_free(&edit);
    return done;
}
