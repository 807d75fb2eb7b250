#include "support/script.h"

TEST(clips_and_their_properties_change)
{
    static const EditCase rows[] = {
        {TARGET_MOVES, "'a': {}", "new 'b c'", "'a': {}, 'b c': {}"},
        {TARGET_MOVES, "'a': {}", "new a", FAILS("there is already a clip 'a'")},
        {TARGET_MOVES, "'a': {'x': 1.0}, 'z': {}", "duplicate b",
         "'a': {'x': 1.0}, 'b': {'x': 1.0}, 'z': {}"},
        {TARGET_MOVES, "'a': {}, 'b': {}", "clip b; rename c # a comment", "'a': {}, 'c': {}"},
        {TARGET_MOVES, "'a': {}, 'b': {}, 'a': {}", "clip a\ndelete-clip", "'b': {}"},
        {TARGET_MOVES, "'a': {'bones': {'x': {}}}", "rename-bone X y", "'a': {'bones': {'y': {}}}"},
        {TARGET_MOVES, "'a': {'bones': {'x': {}, 'y': {}}}", "rename-bone x y",
         FAILS("'a' already has a bone 'y'")},
        {TARGET_BEDROCK, "'a': {'loop_delay': 3}", "length 2; loop hold",
         "'a': {'loop': 'hold_on_last_frame', 'animation_length': 2, 'loop_delay': 3}"},
        {TARGET_BEDROCK, "'a': {'loop': true, 'animation_length': 2}", "length auto; loop off",
         "'a': {}"},
        {TARGET_BEDROCK, "'a': {'animation_length': 2, 'timeline': {'1': 'x'}}", "move 0.5",
         "'a': {'animation_length': 2.5, 'timeline': {'1.5': 'x'}}"},
        {TARGET_MOVES, "'a': {}", "new b; new c; undo; undo; redo; quit; new d",
         "'a': {}, 'b': {}"},
    };
    EACH_ROW (i, rows)
        expect_edit(&rows[i], file_of_clips);
}
