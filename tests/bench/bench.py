#!/usr/bin/env python3
"""Measures Keybone beside jq, and prints a table for doc/speed.md.

usage: bench.py PROGRAM LARGE_FILE CORPUS [PART...]

LARGE_FILE is an animation file with its rig nearby. The parts are batch, editor, growth and link.
"""
import sys
import tempfile
from pathlib import Path

import batch
import editor
import growth
import link
from inputs import Inputs

PARTS = {"batch": batch, "editor": editor, "growth": growth, "link": link}


def main():
    if len(sys.argv) < 4 or not Path(sys.argv[2]).is_file() or not Path(sys.argv[3]).is_dir():
        sys.exit("usage: make bench LARGE=FILE CORPUS=FOLDER [PARTS='batch editor growth link']")
    missed = 0
    print("| Work | Measured | Goal | Met |\n|---|---|---|---|")
    # An editor that has just been hung up on may still be writing its journal there.
    with tempfile.TemporaryDirectory(prefix="keybone-bench-", ignore_cleanup_errors=True) as scratch:
        inputs = Inputs(*(Path(path).resolve() for path in [*sys.argv[1:4], scratch]))
        for name in sys.argv[4:] or PARTS:
            for work, measured, goal, met in PARTS[name].measure(inputs):
                print(f"| {work} | {measured} | {goal} | {'yes' if met else 'NO'} |", flush=True)
                missed += not met
    sys.exit(missed > 0)


main()
