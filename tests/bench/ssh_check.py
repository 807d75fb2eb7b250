#!/usr/bin/env python3
"""Checks, with no figure that depends on the clock, what must hold over a real, slow SSH link.

usage: ssh_check.py PROGRAM EXAMPLES
"""
import shutil
import sys
import tempfile
from pathlib import Path

from link import remote
from screen import Screen

# One frame of the least window, a key's answer, and a line of text that is never split.
MOST_UNANSWERED = 2600


def check_backlog(screen):
    """A slow first reply makes the round trip look longer than it is, and the window then starts too wide.
    Late replies narrow it, so it gets some rounds to settle. A program that does not pace fails them all."""
    screen.send(":style blocks; loop on; play\r")
    backlogs = []
    for _ in range(4):
        for _ in range(12):
            screen.frame()
        backlogs.append(len(screen.read_without_answering(1)))
        if 0 < backlogs[-1] <= MOST_UNANSWERED:
            return
    raise AssertionError(f"so many bytes were sent with no reply: {backlogs}")


def recover_if_offered(command, scratch):
    """Starts the editor. If it offers to recover edits, accepts them and saves."""
    with Screen(command, scratch) as screen:
        shown = (screen.frame() or b"") + screen.settle(1)
        if b"go back" not in shown:
            return False
        screen.send("y:wq\r")
        return screen.ends_within(20)


def main():
    program, examples = (Path(path).resolve() for path in sys.argv[1:3])
    with tempfile.TemporaryDirectory(prefix="keybone-ssh-") as folder:
        scratch = Path(folder)
        shutil.copytree(examples / "bedrock", scratch / "pack", copy_function=shutil.copyfile)
        path = scratch / "pack/animations/terrier.animation.json"
        command = ["env", f"XDG_STATE_HOME={scratch}/state", program, path]
        with remote(command, scratch, 8000, 0.1) as screen:
            screen.until(b" fps")
            check_backlog(screen)
            screen.send(":new animation.from_afar\r")
            screen.until(b"no length")
        print("passed: a slow link is not flooded")

        # The journal is its editor's until that has heard of the hang-up, so the offer may take some tries.
        for _ in range(30):
            if recover_if_offered(command, scratch):
                break
        assert "animation.from_afar" in path.read_text(), "the edit did not come back"
        print("passed: an edit survives a cut connection")


main()
