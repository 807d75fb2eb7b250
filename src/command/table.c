#include "handlers.h"

static const Command COMMANDS[] = {
    {"clip", "CLIP", "Open a clip, and select all of it", run_clip, NULL, false},
    {"new", "NAME", "Add an empty clip and open it", run_new, NULL, false},
    {"duplicate", "NAME", "Copy the clip and open the copy", run_duplicate, NULL, false},
    {"rename", "NAME", "Rename the clip", run_rename, NULL, false},
    {"delete-clip", "", "Delete the clip", run_delete_clip, NULL, false},
    {"rename-bone", "BONE NAME", "Rename a bone in this clip", run_rename_bone, NULL, false},
    {"length", "SECONDS|auto", "Set the clip's length; auto lets its keys decide", run_length, NULL,
     false},
    {"loop", "on|off|hold", "Set what the clip does at its end", run_loop, NULL, false},

    {"select", "BONES [CHANNELS [TIME|FROM..TO]]",
     "Select keys by names or globs, with commas between", run_select, NULL, false},
    {"key", "[X Y Z]", "Insert a key at the selected time; alone, it keeps the value there",
     run_key, NULL, false},
    {"set", "X Y Z", "Set both sides of the keys; _ keeps a part, and a part may be Molang",
     run_set, NULL, false},
    {"pre", "X Y Z", "Set the value that the keys are reached with", run_pre, NULL, false},
    {"post", "X Y Z", "Set the value that the keys are left with", run_post, NULL, false},
    {"offset", "X Y Z [pre|post]",
     "Add to the keys, Molang included; to both sides unless one is named", run_offset, NULL,
     false},
    {"split", "", "Give the keys separate pre and post values, or join them again", run_split, NULL,
     false},
    {"lerp", "linear|catmullrom|step", "Set how the motion passes through the keys", run_lerp, NULL,
     false},
    {"ease", "EASING|none", "Shape the way to each key; in Bedrock the curve is baked into keys",
     run_ease, NULL, false},
    {"delete", "", "Delete the keys", run_delete, NULL, false},
    {"move", "SECONDS", "Move the keys in time; on a whole clip, its effects and length too",
     run_move, NULL, false},

    {"bake", "[DEGREES]", "Turn curves and Molang into linear keys, within a tolerance", run_bake,
     NULL, false},
    {"simplify", "[DEGREES]", "Drop the keys that the motion does not need, within a tolerance",
     run_simplify, NULL, false},

    {"check", "", "List what the game will drop or misplay; it fails if there are errors",
     run_check, NULL, false},
    {"fix", "[RULE]", "Make every safe fix in the file, or those of one rule", run_fix, NULL,
     false},
    {"ignore", "RULE", "Turn a rule off", run_ignore, NULL, false},

    {"mirror", "[NAME]", "Add the clip's left or right twin; mirror! replaces one that differs",
     run_mirror, NULL, true},
    {"flip", "", "Swap the clip's sides in place", run_flip, NULL, false},
    {"pair", "BONE BONE", "Make two bones partners in a mirror", run_pair, NULL, false},
    {"negate", "VARIABLE", "Make a Molang input change sign in a mirror", run_negate, NULL, false},

    {"target", "moves|bedrock|geckolib",
     "Choose the runtime that the file is played and written for", run_target, NULL, false},
    {"rig", "PATH|player|bedrock-player [GEOMETRY]", "Choose the rig", run_rig, NULL, false},
    {"var", "VARIABLE VALUE", "Give a Molang variable or query a value", run_var, NULL, false},
    {"export", "bedrock|moves|geckolib PATH [DEGREES]",
     "Write the file for a target, within a tolerance", run_export, NULL, true},
    {"undo", "", "Take back the last change", run_undo, NULL, false},
    {"redo", "", "Make the last undone change again", run_redo, NULL, false},
    {"write", "[PATH]", "Save, or write a copy; write! overwrites without asking", run_write, "w",
     true},
    {"quit", "", "Stop; quit! throws unsaved changes away", run_quit, "q", true},
    {"wq", "", "Save and stop", run_write_quit, NULL, true},
};

CommandTable command_table(void)
{
    return (CommandTable){COMMANDS, COUNT_OF(COMMANDS)};
}
