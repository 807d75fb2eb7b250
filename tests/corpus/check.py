#!/usr/bin/env python3
"""Checks the program against a folder of real packs.

usage: check.py PROGRAM FOLDER

FOLDER is searched for animation files and rigs. If it, or the folder above it, has golden/,
schema/ or cases/, the checks that need those run too; the others are counted as skipped.
"""
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import batches
import cases
import easings
import entities
import exports
import extractions
import faults
import files
import findings
import goldens
import merges
import mod_rigs
import pictures
import projects
import retargets
import runtimes
import twins
from harness import Corpus, Failure, Skip

MODULES = (files, goldens, projects, runtimes, pictures, mod_rigs, twins, merges, cases, faults, findings, exports,
           easings, extractions, batches, retargets, entities)


def attempt(job):
    label, function, *arguments = job
    try:
        function(*arguments)
    except Skip:
        return "skipped"
    except Failure as failure:
        print(f"FAILED {function.__name__}: {label}: {failure}", flush=True)
        return "failed"
    return "passed"


def main():
    if len(sys.argv) != 3 or not sys.argv[2] or not Path(sys.argv[2]).is_dir():
        sys.exit("usage: make check-corpus CORPUS=FOLDER")
    corpus = Corpus(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    if not corpus.animations:
        sys.exit(f"{sys.argv[2]} holds no animation files")
    everything = []
    with ThreadPoolExecutor(cpu_count()) as pool:
        for module in MODULES:
            for title, jobs in module.groups(corpus):
                results = list(pool.map(attempt, jobs)) or ["skipped"]
                skipped = results.count("skipped")
                remark = f" ({skipped} skipped)" if skipped else ""
                print(f"{results.count('passed'):5} of {len(results) - skipped:<5} {title}{remark}", flush=True)
                everything += results
    print(", ".join(f"{everything.count(word)} {word}" for word in ("passed", "failed", "skipped")))
    sys.exit("failed" in everything)


main()
