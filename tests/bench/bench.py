#!/usr/bin/env python3
"""Measures Keybone beside jq, and prints a table for doc/speed.md.

usage: bench.py PROGRAM LARGE_FILE CORPUS [PART...]

LARGE_FILE is an animation file with its rig nearby. The parts are batch, editor, drags, easings, growth, packs,
link, pixels and whole_packs. The parts drags, easings, packs and pixels generate their inputs, so they need
neither LARGE_FILE nor CORPUS to exist.
"""
import sys
import tempfile
from pathlib import Path

import batch
import drags
import easings
import editor
import growth
import link
import packs
import pixels
import whole_packs
from inputs import Inputs

PARTS = {"batch": batch, "editor": editor, "drags": drags, "easings": easings, "growth": growth, "packs": packs,
         "link": link, "pixels": pixels, "whole_packs": whole_packs}


def main():
    names = sys.argv[4:] or list(PARTS)
    needs_real_files = not set(names) <= {"drags", "easings", "packs", "pixels"}
    has_real_files = len(sys.argv) >= 4 and Path(sys.argv[2]).is_file() and Path(sys.argv[3]).is_dir()
    if not PARTS.keys() >= set(names) or (needs_real_files and not has_real_files):
        sys.exit(f"usage: make bench LARGE=FILE CORPUS=FOLDER [PARTS='{' '.join(PARTS)}']")
    missed = 0
    print("| Work | Measured | Goal | Met |\n|---|---|---|---|")
    # An editor that has just been hung up on may still be writing its journal there.
    with tempfile.TemporaryDirectory(prefix="keybone-bench-", ignore_cleanup_errors=True) as scratch:
        inputs = Inputs(*(Path(path).resolve() for path in [*sys.argv[1:4], scratch]))
        if needs_real_files:
            inputs.copy_large_file()
        for name in names:
            for work, measured, goal, met in PARTS[name].measure(inputs):
                print(f"| {work} | {measured} | {goal} | {'yes' if met else 'NO'} |", flush=True)
                missed += not met
    sys.exit(missed > 0)


main()
