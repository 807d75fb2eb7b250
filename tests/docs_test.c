/* The manual is run: every sh block of a page, in order, in a folder that has the examples. */
#include "keybone/base/file.h"
#include "support/program.h"
#include "support/pty.h"

#include <unistd.h>

static const char *in_tree(const char *path)
{
    return formatted("%s/%s", path_from_environment("KEYBONE_SOURCE"), path);
}

static Strings list_pages(void)
{
    Strings files = {0};
    Strings pages = {0};
    strings_add(&pages, in_tree("README.md"));
    folder_list(in_tree("doc"), &files);
    for (size_t i = 0; i < files.count; i++)
        if (text_ends_with(files.items[i], ".md"))
            strings_add(&pages, files.items[i]);
    strings_free(&files);
    return pages;
}

static const char *blocks_of(const char *page, const char *language)
{
    const char *fence = formatted("\n```%s\n", language);
    Buffer blocks = {0};
    for (const char *at = page; (at = strstr(at, fence)); at = strstr(at, "\n```\n")) {
        at += strlen(fence);
        buffer_append(&blocks, at, (size_t)(strstr(at, "\n```\n") + 1 - at));
    }
    return kept(&blocks);
}

/* An editor that the script opens is closed again. */
static void expect_runs(const char *name, const char *script)
{
    put_file(formatted("%s.sh", name), script);
    Pty *pty = pty_start(
        formatted("mkdir %s; cd %s; cp -R '%s' .; chmod -R u+w .; PATH=${KEYBONE%%/*}:$PATH "
                  "HOME=$PWD TERM=xterm-256color\n"
                  "export GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@localhost "
                  "GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@localhost GIT_PAGER=cat\n"
                  "unset MAKEFLAGS MAKELEVEL GIT_DIR; exec sh -e ../%s.sh",
                  name, name, in_tree("examples"), name),
        "");
    pty->leaves_editors = true;
    const int status = pty_finish(pty);
    expect_that(status == 0, "%s ended with %d after:\n%s", name, status,
                buffer_text(&pty->seen) + (pty->seen.length > 600 ? pty->seen.length - 600 : 0));
}

TEST(the_commands_that_the_manual_shows_all_work)
{
    Strings pages = list_pages();
    size_t commands = 0;
    for (size_t i = 0; i < pages.count; i++) {
        const char *page = get_file(pages.items[i]);
        const char *script = blocks_of(page, "sh");
        expect_that(!strstr(page, "\n    keybone ") || strstr(pages.items[i], "recovery.md"),
                    "%s has a command outside an sh block", pages.items[i]);
        commands += occurrences(script, "keybone ");
        if (*script)
            expect_runs(path_name(pages.items[i]), script);
    }
    expect(commands > 30);
    strings_free(&pages);
}

TEST(every_link_of_the_manual_leads_to_a_file)
{
    Strings pages = list_pages();
    for (size_t i = 0; i < pages.count; i++) {
        const int folder = (int)(path_name(pages.items[i]) - pages.items[i]);
        for (const char *at = get_file(pages.items[i]); (at = strstr(at, "](")); at++) {
            const char *path =
                formatted("%.*s%.*s", folder, pages.items[i], (int)strcspn(at + 2, "#)"), at + 2);
            expect_that(file_exists(path), "%s links to %s", pages.items[i], path);
        }
    }
    strings_free(&pages);
}

TEST(the_table_in_the_readme_has_every_page)
{
    const char *readme = get_file(in_tree("README.md"));
    const char *table = strstr(readme, "\n## Manual\n");
    require(table, "the README has no table of pages");
    Strings pages = list_pages();
    for (size_t i = 0; i < pages.count; i++) {
        const char *name = path_name(pages.items[i]);
        if (!text_equal(name, "README.md"))
            expect_that(strstr(table, formatted("](doc/%s)", name)), "the table lacks %s", name);
    }
    strings_free(&pages);
}

TEST(the_reference_is_up_to_date)
{
    expect_that(text_equal(keybone("reference").out, get_file(in_tree("doc/reference.md"))),
                "run: make reference");
}

TEST(the_graph_that_the_manual_shows_plays)
{
    put_file("hero.animation.json", get_file(in_tree("examples/hero/hero.animation.json")));
    put_file("g.json", blocks_of(get_file(in_tree("doc/graphs.md")), "json"));
    expect_contains(keybone("simulate g.json --set speed=2 --set slot.arms=wave --time 1").out,
                    "arms at 1 s");
}

TEST(the_recipes_let_good_work_through_and_stop_bad)
{
    const char *page = get_file(in_tree("doc/recipes.md"));
    Buffer job = {0};
    for (const char *at = blocks_of(page, "yaml"); (at = strstr(at, "run: keybone ")); at++)
        buffer_printf(&job, "%.*s\n", (int)strcspn(at + 5, "\n"), at + 5);
    put_file("Makefile", blocks_of(page, "make"));
    put_file("pre-commit", blocks_of(page, "bash"));
    put_file("job", kept(&job));
    expect_runs("recipes",
                "cp -R examples/moves pack; rm -r examples; cp ../Makefile .; "
                "file=pack/assets/punchy_moves/animations/player.json\n"
                "echo '{\"animations\": {}}' >\"${file%/*}/with space.json\"\n"
                "fails() { if \"$@\"; then echo \"$* should have failed\"; exit 1; fi; }\n"
                "git init -q; install ../pre-commit .git/hooks; git add pack\n"
                "fails git commit -qm 'no twin'; fails sh -e ../job\n"
                "make; grep -q punch_left $file; sh -e ../job\n"
                "fails git commit -qm 'twin not staged'; git add pack; git commit -qm good\n"
                "echo '{' >>$file; git add pack; fails git commit -qm broken; fails make; fails sh "
                "-e ../job\n");
}
