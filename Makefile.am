# _GNU_SOURCE is for ppoll and FNM_CASEFOLD.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include $(CJSON_CFLAGS) $(CGLM_CFLAGS) $(CURSES_CFLAGS) \
	$(STB_CFLAGS) $(CGIF_CFLAGS) $(ZIP_CFLAGS)
# Nothing reads errno or a flag after arithmetic, and saying so lets floor and sqrt be inlined.
AM_CFLAGS = -std=c11 -fno-math-errno -fno-trapping-math  $(WARNINGS) $(SANITIZERS)

ARFLAGS = cr

bin_PROGRAMS = keybone
noinst_LIBRARIES = libkeybone.a

# Of cglm only the inline functions are used, so it is not linked.
keybone_LDADD = libkeybone.a $(CJSON_LIBS) $(CURSES_LIBS) $(STB_LIBS) $(CGIF_LIBS) $(ZIP_LIBS)

libkeybone_a_SOURCES = \
	include/keybone/buffer.h \
	include/keybone/check.h \
	include/keybone/clip.h \
	include/keybone/clock.h \
	include/keybone/command.h \
	include/keybone/compare.h \
	include/keybone/csv.h \
	include/keybone/diff.h \
	include/keybone/document.h \
	include/keybone/easing.h \
	include/keybone/entity.h \
	include/keybone/entity_files.h \
	include/keybone/error.h \
	include/keybone/export.h \
	include/keybone/file.h \
	include/keybone/fit.h \
	include/keybone/image.h \
	include/keybone/journal.h \
	include/keybone/json.h \
	include/keybone/json_edit.h \
	include/keybone/line_diff.h \
	include/keybone/memory.h \
	include/keybone/molang.h \
	include/keybone/names.h \
	include/keybone/number.h \
	include/keybone/operations.h \
	include/keybone/pack.h \
	include/keybone/plain_clip.h \
	include/keybone/pose.h \
	include/keybone/progress.h \
	include/keybone/reconcile.h \
	include/keybone/rename.h \
	include/keybone/render.h \
	include/keybone/rig.h \
	include/keybone/rotation.h \
	include/keybone/sample.h \
	include/keybone/scene.h \
	include/keybone/selection.h \
	include/keybone/session.h \
	include/keybone/sides.h \
	include/keybone/splice.h \
	include/keybone/stage.h \
	include/keybone/target.h \
	include/keybone/text.h \
	include/keybone/tui.h \
	include/keybone/walk.h \
	include/keybone/workspace.h \
	src/base/archive.c \
	src/base/archive.h \
	src/base/buffer.c \
	src/base/clock.c \
	src/base/csv.c \
	src/base/easing.c \
	src/base/error.c \
	src/base/file.c \
	src/base/gif.c \
	src/base/image.c \
	src/base/line_diff.c \
	src/base/memory.c \
	src/base/names.c \
	src/base/number.c \
	src/base/path.c \
	src/base/progress.c \
	src/base/splice.c \
	src/base/splice_record.c \
	src/base/text.c \
	src/json/edit.c \
	src/json/lexical.c \
	src/json/lexical.h \
	src/json/node.c \
	src/json/scan.c \
	src/json/strict.c \
	src/json/style.c \
	src/molang/evaluate.c \
	src/molang/math.c \
	src/molang/parse.c \
	src/molang/retime.c \
	src/molang/rewrite.c \
	src/molang/survey.c \
	src/molang/tree.h \
	src/anim/clip.c \
	src/anim/compare.c \
	src/anim/fit.c \
	src/anim/read_channel.c \
	src/anim/read_channel.h \
	src/anim/read_clip.c \
	src/anim/sample.c \
	src/anim/target.c \
	src/rig/assemble.h \
	src/rig/bbmodel.c \
	src/rig/bbmodel.h \
	src/rig/geometry.c \
	src/rig/pairing.c \
	src/rig/player.c \
	src/rig/pose.c \
	src/rig/rig.c \
	src/rig/rotation.c \
	src/rig/side_marks.c \
	src/rig/side_marks.h \
	src/rig/uv.c \
	src/rig/uv.h \
	src/stage/client.h \
	src/stage/client_play.c \
	src/stage/client_read.c \
	src/stage/entity.c \
	src/stage/graph.h \
	src/stage/graph_play.c \
	src/stage/graph_read.c \
	src/stage/inputs.c \
	src/stage/mixer.h \
	src/stage/play.c \
	src/stage/scripts.c \
	src/stage/stage.c \
	src/stage/walk.c \
	src/pack/content.c \
	src/pack/entities.c \
	src/pack/entities.h \
	src/pack/entity_files.c \
	src/pack/find_rig.c \
	src/pack/find_texture.c \
	src/pack/place.c \
	src/pack/rename.c \
	src/edit/bake.c \
	src/edit/bake.h \
	src/edit/bake_ops.c \
	src/edit/bake_stage.c \
	src/edit/clip_ops.c \
	src/edit/clipboard.c \
	src/edit/curve_ops.c \
	src/edit/cycle.c \
	src/edit/cycle.h \
	src/edit/document.c \
	src/edit/document_choice.c \
	src/edit/document_disk.c \
	src/edit/document_rig.c \
	src/edit/draft.c \
	src/edit/draft.h \
	src/edit/effects.c \
	src/edit/effects.h \
	src/edit/export.c \
	src/edit/export_channel.c \
	src/edit/export_members.c \
	src/edit/export_names.c \
	src/edit/export_parts.h \
	src/edit/journal.c \
	src/edit/merge.c \
	src/edit/mirror.c \
	src/edit/mirror.h \
	src/edit/parts.c \
	src/edit/parts.h \
	src/edit/plain_clip.c \
	src/edit/pose_table.c \
	src/edit/pose_table.h \
	src/edit/reconcile.c \
	src/edit/refit.c \
	src/edit/refit.h \
	src/edit/reload.c \
	src/edit/reparent.c \
	src/edit/save.c \
	src/edit/scene.c \
	src/edit/scene_graph.c \
	src/edit/scene_parts.h \
	src/edit/selection.c \
	src/edit/session.c \
	src/edit/simplify.c \
	src/edit/symmetry.c \
	src/edit/table_clip.c \
	src/edit/time_ops.c \
	src/edit/tween.c \
	src/edit/twins.c \
	src/edit/value_ops.c \
	src/edit/workspace.c \
	src/edit/write_key.c \
	src/edit/write_key.h \
	src/edit/write_keys.c \
	src/edit/write_keys.h \
	src/check/bedrock_pack_rules.c \
	src/check/check.c \
	src/check/checker.h \
	src/check/clip_rules.c \
	src/check/curve_rules.c \
	src/check/diff.c \
	src/check/key_rules.c \
	src/check/molang_rules.c \
	src/check/moves_pack_rules.c \
	src/check/pack_check.c \
	src/check/pack_check.h \
	src/check/rules.c \
	src/check/text_rules.c \
	src/render/ascii.c \
	src/render/braille.c \
	src/render/camera.c \
	src/render/colour.c \
	src/render/picture.c \
	src/render/raster.c \
	src/render/raster.h \
	src/command/check_commands.c \
	src/command/clip_commands.c \
	src/command/complete.c \
	src/command/file_commands.c \
	src/command/handlers.h \
	src/command/key_commands.c \
	src/command/run.c \
	src/command/select_commands.c \
	src/command/syntax.c \
	src/command/table.c \
	src/command/time_commands.c \
	src/command/usage.h \
	src/tui/bindings.c \
	src/tui/canvas.c \
	src/tui/canvas.h \
	src/tui/chooser.c \
	src/tui/chooser.h \
	src/tui/clip_list.c \
	src/tui/commands.c \
	src/tui/cursor.c \
	src/tui/curves.c \
	src/tui/dopesheet.c \
	src/tui/easing_picker.c \
	src/tui/edit_commands.c \
	src/tui/editor.c \
	src/tui/editor.h \
	src/tui/findings.c \
	src/tui/form.c \
	src/tui/handlers.h \
	src/tui/help.c \
	src/tui/inspector.c \
	src/tui/keys.c \
	src/tui/keys.h \
	src/tui/line_edit.c \
	src/tui/line_edit.h \
	src/tui/link.c \
	src/tui/link.h \
	src/tui/loop.c \
	src/tui/molang_line.c \
	src/tui/mouse.c \
	src/tui/move_commands.c \
	src/tui/pager.c \
	src/tui/palette.c \
	src/tui/playback.c \
	src/tui/plot.c \
	src/tui/plot.h \
	src/tui/preview.c \
	src/tui/preview_commands.c \
	src/tui/preview_marks.c \
	src/tui/preview_text.c \
	src/tui/prompt.c \
	src/tui/question.c \
	src/tui/recovery.c \
	src/tui/rig_picker.c \
	src/tui/rows.c \
	src/tui/screen.c \
	src/tui/settings.c \
	src/tui/squeeze.c \
	src/tui/squeeze.h \
	src/tui/stage_clock.c \
	src/tui/stage_commands.c \
	src/tui/stage_view.c \
	src/tui/terminal.c \
	src/tui/terminal.h \
	src/tui/terminal_input.c \
	src/tui/terminal_output.c \
	src/tui/terminal_state.h \
	src/tui/text_editor.c \
	src/tui/timeline.c \
	src/tui/view_commands.c \
	src/tui/watch.c

keybone_SOURCES = \
	src/cli/check.c \
	src/cli/cli.h \
	src/cli/complete.c \
	src/cli/cycle.c \
	src/cli/diff.c \
	src/cli/edit.c \
	src/cli/export.c \
	src/cli/input.c \
	src/cli/list.c \
	src/cli/made_clip.c \
	src/cli/main.c \
	src/cli/mirror.c \
	src/cli/moments.c \
	src/cli/new.c \
	src/cli/options.c \
	src/cli/options.h \
	src/cli/output.c \
	src/cli/reference.c \
	src/cli/rename.c \
	src/cli/render.c \
	src/cli/run.c \
	src/cli/sample.c \
	src/cli/scenes.c \
	src/cli/simulate.c \
	src/cli/subcommands.c

EXTRA_DIST = .clang-format .clang-tidy bootstrap doc examples tests/install_check tests/bench tests/corpus tests/fuzz

include src/cli/install.am
include tests/tests.am

# One closing line for all the cmocka cases.
count-tests:
	@cat $(TESTS:=.log) | awk '/^\[       OK \]/ { ok++ } /^\[ RUN      \]/ { run++ } \
		END { printf "%d passed, %d failed\n", ok, run - ok; exit !ok || run > ok }'

# Checks the program against a folder of real packs: make check-corpus CORPUS=FOLDER
PYTHON = python3
CORPUS = $(srcdir)/../shared/corpus
LARGE = $(CORPUS)/ysm/default/animations/slashblade.animation.json
check-corpus: keybone
	$(PYTHON) $(srcdir)/tests/corpus/check.py ./keybone "$(CORPUS)"

# Measures the program beside jq: make bench LARGE=FILE CORPUS=FOLDER
bench: keybone
	$(PYTHON) $(srcdir)/tests/bench/bench.py ./keybone "$(LARGE)" "$(CORPUS)" $(PARTS)

# Edits through a real OpenSSH server on 127.0.0.1.
check-ssh: keybone
	$(PYTHON) $(srcdir)/tests/bench/ssh_check.py ./keybone $(srcdir)/examples

check-install: distcheck
	$(srcdir)/tests/install_check

# Runs each libFuzzer target for so many seconds; it needs clang.
SECONDS = 240
fuzz:
	$(srcdir)/tests/fuzz/run $(abs_srcdir) $(SECONDS) $(TARGETS)

C_FILES = $$(find $(srcdir)/src $(srcdir)/include $(srcdir)/tests -name '*.[ch]')

format:
	clang-format -i $(C_FILES)

lint:
	clang-format --dry-run -Werror $(C_FILES)
	find $(srcdir)/src $(srcdir)/tests -name '*.c' | xargs -P $$(getconf _NPROCESSORS_ONLN) -I {} \
		clang-tidy --quiet {} -- -std=c11 $(DEFS) $(AM_CPPFLAGS) -I$(srcdir)/tests

.PHONY: deb reference count-tests check-corpus check-install check-ssh bench fuzz format lint
