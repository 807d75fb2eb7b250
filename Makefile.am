# _GNU_SOURCE is for ppoll and FNM_CASEFOLD.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include $(CJSON_CFLAGS) $(CGLM_CFLAGS) $(CURSES_CFLAGS) \
	$(STB_CFLAGS) $(CGIF_CFLAGS) $(ZIP_CFLAGS) $(PNG_CFLAGS) $(SIXEL_CFLAGS)
# Nothing reads errno or a flag after arithmetic, and saying so lets floor and sqrt be inlined.
AM_CFLAGS = -std=c11 -fno-math-errno -fno-trapping-math  $(WARNINGS) $(SANITIZERS)

ARFLAGS = cr

bin_PROGRAMS = keybone
noinst_LIBRARIES = libkeybone.a

# Of cglm only the inline functions are used, so it is not linked. libsixel exports a copy of stb
# that works only for itself, so the real one must come before it.
keybone_LDADD = libkeybone.a $(CJSON_LIBS) $(CURSES_LIBS) $(STB_LIBS) $(CGIF_LIBS) $(ZIP_LIBS) \
	$(PNG_LIBS) $(SIXEL_LIBS)

# Each folder lists its own files. They are in the order of doc/architecture.md.
libkeybone_a_SOURCES =
include src/base/base.am
include src/json/json.am
include src/molang/molang.am
include src/target/target.am
include src/anim/anim.am
include src/format/format.am
include src/rig/rig.am
include src/stage/stage.am
include src/pack/pack.am
include src/merge/merge.am
include src/store/store.am
include src/edit/edit.am
include src/scene/scene.am
include src/convert/convert.am
include src/check/check.am
include src/render/render.am
include src/command/command.am
include src/term/term.am
include src/tui/tui.am
include src/cli/cli.am

EXTRA_DIST = .clang-format .clang-tidy .flake8 bootstrap doc examples tests/install_check tests/standalone_check \
	tests/bench tests/corpus tests/fuzz tests/java

include src/cli/install.am
include tests/tests.am

# One closing line for all the cmocka cases.
count-tests:
	@cat $(TESTS:=.log) | awk '/^\[       OK \]/ { ok++ } /^\[ RUN      \]/ { run++ } \
		END { printf "%d passed, %d failed\n", ok, run - ok; exit !ok || run > ok }'

PYTHON = python3
# The benchmarks use the corpus checks' harness. -B keeps compiled files out of the source tree.
PYTHON_RUN = PYTHONPATH=$(srcdir)/tests/corpus $(PYTHON) -B

# Checks the program against a folder of real packs: make check-corpus CORPUS=FOLDER
CORPUS = $(srcdir)/../shared/corpus
LARGE = $(CORPUS)/ysm/default/animations/slashblade.animation.json
check-corpus: keybone
	$(PYTHON_RUN) $(srcdir)/tests/corpus/check.py ./keybone "$(CORPUS)"

# Compiles and plays the exports for Java Edition. It needs a JDK: make check-java [REAL=FOLDER]
REAL = $(srcdir)/../shared
check-java: keybone
	$(PYTHON_RUN) $(srcdir)/tests/java/check.py ./keybone $(srcdir)/examples "$(REAL)"

# Shows where another build behaves differently: make compare OLD=PROGRAM CORPUS=FOLDER
compare: keybone
	$(PYTHON_RUN) $(srcdir)/tests/corpus/compare.py "$(OLD)" ./keybone "$(CORPUS)"

# Measures the program beside jq: make bench LARGE=FILE CORPUS=FOLDER
bench: keybone
	$(PYTHON_RUN) $(srcdir)/tests/bench/bench.py ./keybone "$(LARGE)" "$(CORPUS)" $(PARTS)

# Edits through a real OpenSSH server on 127.0.0.1.
check-ssh: keybone
	$(PYTHON_RUN) $(srcdir)/tests/bench/ssh_check.py ./keybone $(srcdir)/examples

# Looks for the picture in a real xterm and a real kitty, under Xvfb.
check-terminals: keybone
	$(PYTHON_RUN) $(srcdir)/tests/bench/real_terminals.py ./keybone $(srcdir)/examples

# Captures the editor in kitty, for the README.
screenshot: keybone
	$(PYTHON_RUN) $(srcdir)/tests/bench/real_terminals.py ./keybone $(srcdir)/examples $(srcdir)/doc/pixels.png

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
	flake8 --config $(srcdir)/.flake8 $(srcdir)/tests
	find $(srcdir)/src $(srcdir)/tests -name '*.c' | xargs -P $$(getconf _NPROCESSORS_ONLN) -I {} \
		clang-tidy --quiet {} -- -std=c11 $(DEFS) $(AM_CPPFLAGS) -I$(srcdir)/tests

.PHONY: deb reference count-tests check-corpus check-java compare check-install check-ssh check-terminals screenshot bench fuzz format lint
