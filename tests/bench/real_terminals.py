#!/usr/bin/env python3
"""Runs the editor in a real xterm and a real kitty, on an X server of its own, and looks at the screen.

usage: real_terminals.py PROGRAM EXAMPLES            checks that the picture comes and goes
       real_terminals.py PROGRAM EXAMPLES OUT.png    captures the editor in kitty, for the README
"""
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageChops, ImageFilter, ImageGrab

# Only a failing check waits this long.
PATIENCE_SECONDS = 120
DARK, LIGHT = ("#1d1f21", "#d8d8d8"), ("#ffffff", "#000000")  # background, foreground
# The terrier covers several times as many pixels, even with the edges of its shapes worn away.
LEAST_FUR = 400


def xterm(colours):
    resources = ["XTerm*numColorRegisters: 256", "XTerm*locale: false", "XTerm*utf8: 1"]
    flags = ["-ti", "vt340", "-tn", "xterm-256color", "-geometry", "100x30+0+0", "-bg", colours[0], "-fg", colours[1]]
    return ["xterm", *flags, *(word for resource in resources for word in ("-xrm", resource)), "-e"]


def kitty(colours):
    options = {
        "update_check_interval": 0,
        "remember_window_size": "no",
        "initial_window_width": "100c",
        "initial_window_height": "30c",
        "cursor_blink_interval": 0,
        "background": colours[0],
        "foreground": colours[1],
    }
    return ["kitty", "--config", "NONE", *(f"--override={name}={value}" for name, value in options.items())]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def x_server():
    """Gives the name of its display, which it chooses itself."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with running(command, stdout=subprocess.PIPE) as server:
        number = server.stdout.readline().decode().strip()
        if not number:
            sys.exit("Xvfb did not start")
        yield f":{number}"


class Window:
    def __init__(self, display, process):
        self.display, self.process, self.id = display, process, None
        self.wait("a window", self.find)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env={**os.environ, "DISPLAY": self.display}, capture_output=True).stdout.decode()

    def find(self):
        self.id = next(iter(self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()), None)
        return self.id

    def focus(self):
        """There is no window manager to do this."""
        self.xdotool("windowfocus", "--sync", self.id)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def command(self, text):
        self.xdotool("type", f":{text}")
        self.press("Return")

    def look(self):
        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split())
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab(xdisplay=self.display).convert("RGB").crop((x, y, x + width, y + height))

    def wait(self, what, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if self.process.poll() is not None:
                sys.exit(f"FAILED: {self.process.args[0]} ended while waiting for {what}")
            if time.monotonic() > deadline:
                ImageGrab.grab(xdisplay=self.display).save("terminal-failure.png")
                sys.exit(f"FAILED: {self.process.args[0]} never showed {what}; see terminal-failure.png")
            time.sleep(0.1)

    def wait_for_screen(self, what, condition):
        """The screen must meet the condition twice without changing, so that no half-drawn one counts."""
        screens = [None]

        def holds():
            screens.append(self.look())
            return screens.pop(0) == screens[0] and condition(screens[0])

        self.wait(what, holds)
        return screens[0]


@contextmanager
def terminal(display, command, script, folder, locale="C.UTF-8"):
    """A window in which a shell with job control runs the script."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "DISPLAY": display,
        "LC_ALL": "C.UTF-8",
        "LIBGL_ALWAYS_SOFTWARE": "1",
    }
    shell = ["env", f"LC_ALL={locale}", "sh", "-c", f"set -m; {script}"]
    with running([*command, *shell], env=environment, cwd=folder, stdin=subprocess.DEVNULL) as process:
        yield Window(display, process)


def fur(screen):
    """A mask of the solid patches that have the hue of the terrier's coat. Text is too thin to count."""
    hue, saturation, value = screen.convert("HSV").split()
    mask = hue.point(lambda level: 255 * (10 <= level <= 32))
    mask = ImageChops.darker(mask, saturation.point(lambda level: 255 * (level >= 40)))
    mask = ImageChops.darker(mask, value.point(lambda level: 255 * (level >= 30)))
    return mask.filter(ImageFilter.BoxBlur(2)).point(lambda level: 255 * (level == 255))


def has_picture(screen):
    return fur(screen).histogram()[255] >= LEAST_FUR


def has_picture_in_pane(screen):
    """The dopesheet has the left half."""
    return has_picture(screen) and fur(screen).getbbox()[0] > screen.width / 2


def has_no_picture(screen):
    return fur(screen).getbbox() is None


def has_text(screen):
    """The editor's last line has the hints, while a shell's is empty."""
    bottom = screen.crop((4, screen.height - 16, screen.width - 4, screen.height - 4))
    return len(bottom.getcolors(1 << 16)) > 1


def editor_command(program, clip):
    return shlex.join([str(program), "pack/animations/terrier.animation.json", "--clip", clip])


def open_pixels(window):
    """Ctrl+K goes from ASCII to pixels only if the terminal has said that it has them."""
    window.wait_for_screen("the editor in ASCII", lambda screen: has_text(screen) and has_no_picture(screen))
    window.focus()
    window.press("ctrl+k")
    return window.wait_for_screen("the picture in the pane", has_picture_in_pane)


def check(window, folder):
    first = open_pixels(window)

    def is_first_picture(screen):
        return fur(screen) == fur(first)

    def is_picture_in_wider_window(screen):
        return has_picture_in_pane(screen) and fur(screen).getbbox()[2] > first.width

    window.press("question")
    window.wait_for_screen("the help without the picture", has_no_picture)
    window.press("q")
    window.wait_for_screen("the picture after the help", is_first_picture)

    window.command("full-screen on")
    window.wait_for_screen("the full screen", lambda screen: has_picture(screen) and not has_picture_in_pane(screen))
    window.command("full-screen off")
    window.wait_for_screen("the picture back in the pane", is_first_picture)

    window.command("play")
    window.wait("a moving picture", lambda: has_picture(screen := window.look()) and not is_first_picture(screen))
    window.press("space", "Home")
    window.wait_for_screen("no trace of the playback", is_first_picture)

    window.xdotool("windowsize", window.id, first.width * 3 // 2, first.height)
    window.wait_for_screen("only the new picture after a resize", is_picture_in_wider_window)
    window.xdotool("windowsize", window.id, first.width, first.height)
    window.wait_for_screen("the first picture at the first size", is_first_picture)

    window.press("ctrl+z")
    window.wait("the shell", (folder / "suspended").exists)
    window.wait_for_screen("the shell without the picture", has_no_picture)
    window.press("Return")
    window.wait_for_screen("the picture after the suspension", is_first_picture)

    window.command("q")
    window.wait("the editor's end", (folder / "ended").exists)
    window.wait_for_screen("no picture after the editor's end", has_no_picture)


@contextmanager
def copy_of_example(examples):
    with tempfile.TemporaryDirectory(prefix="keybone-terminal-", ignore_cleanup_errors=True) as scratch:
        shutil.copytree(examples / "bedrock", Path(scratch) / "pack", copy_function=shutil.copyfile)
        yield Path(scratch)


def check_all(display, program, examples):
    script = f"{editor_command(program, '*walk')}; : >suspended; read line; fg; : >ended; read line"
    for start in (xterm, kitty):
        # Without UTF-8 there are no blocks, so a solid patch can only be pixels.
        for name, colours, locale in (("dark", DARK, "C.UTF-8"), ("light", LIGHT, "C")):
            with copy_of_example(examples) as folder:
                with terminal(display, start(colours), script, folder, locale) as window:
                    check(window, folder)
            print(f"passed: {start.__name__}, {name}, LC_ALL={locale}", flush=True)


def capture(display, program, examples, path):
    script = editor_command(program, "*paw_right")
    with copy_of_example(examples) as folder, terminal(display, kitty(DARK), script, folder) as window:
        first = open_pixels(window)
        window.command("preview-width 45")
        window.command("view right; orbit 40 15; find front_leg_right; jump 1; jump 1")
        screen = window.wait_for_screen("the turned picture", lambda now: has_picture(now) and fur(now) != fur(first))
        screen.save(path, optimize=True)


def main():
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    missing = [name for name in ("Xvfb", "xterm", "kitty", "xdotool") if not shutil.which(name)]
    if missing:
        sys.exit(f"{', '.join(missing)} not found; the packages are xvfb, xterm, kitty, libgl1-mesa-dri and xdotool")
    program, examples = (Path(path).resolve() for path in sys.argv[1:3])
    with x_server() as display:
        if len(sys.argv) == 4:
            capture(display, program, examples, sys.argv[3])
        else:
            check_all(display, program, examples)


if __name__ == "__main__":
    main()
