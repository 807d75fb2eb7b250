"""Merges of edits to real files, and what diff calls a change to a whole clip."""
import json
import re
import tempfile
from pathlib import Path

from harness import Skip, expect, parse, quoted

MARKED = re.compile(rb"^<<<<<<< [^\n]*\n(.*?)^=======\r?\n(.*?)^>>>>>>> [^\n]*\n", re.S | re.M)
LARGEST = 1 << 20
OURS = "0.0131; key 11 12 13"
THEIRS = "0.0173; key 21 22 23"


def timed_channel(path):
    """A clip, and a bone whose rotation has plain keys at three times or more."""
    clips = parse(path.read_bytes()).get("animations") or {}
    for name, clip in clips.items() if isinstance(clips, dict) else ():
        for bone, channels in (clip.get("bones") or {}).items() if isinstance(clip, dict) else ():
            keys = channels.get("rotation") if isinstance(channels, dict) else None
            if isinstance(keys, dict) and len({json.dumps(key) for key in keys.values()}) > 2:
                return name, bone
    for clip in clips if isinstance(clips, list) else ():
        for animator in clip.get("animators", {}).values():
            keys = [key for key in animator.get("keyframes", []) if key["channel"] == "rotation"]
            if len({json.dumps(key["data_points"]) for key in keys}) > 2:
                return clip["name"], animator["name"]
    return None


class Branches:
    def __init__(self, corpus, path, clip):
        self.corpus, self.clip, self.base = corpus, clip, path.read_bytes()
        self.target = corpus.listing(path)["target"]

    def edited(self, data, commands):
        flags = ["--target", self.target, "--clip", self.clip, "-c", commands]
        result = self.corpus.attempt("run", "-", *flags, data=data)
        if result.returncode != 0 or result.stdout == data:
            raise Skip
        return result.stdout

    def attempt(self, subcommand, texts, *flags):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, str(i)) for i in range(len(texts))]
            for path, text in zip(paths, texts):
                path.write_bytes(text)
            return self.corpus.attempt(subcommand, *paths, *flags)

    def merged(self, ours, theirs):
        return self.attempt("merge-file", [self.base, ours, theirs])


def without_keyframe_order(tree):
    for clip in tree["animations"] if isinstance(tree["animations"], list) else ():
        for animator in clip.get("animators", {}).values():
            animator.get("keyframes", []).sort(key=lambda key: (key["channel"], key["time"]))
    return tree


def equals_both_edits(corpus, path, clip, bone):
    """A key that splits a step, a baked easing or a Bézier changes its neighbours, and may rightly conflict."""
    branches = Branches(corpus, path, clip)
    select = f"select {quoted(bone)} rotation "
    ours, theirs = (branches.edited(branches.base, select + edit) for edit in (OURS, THEIRS))
    both = branches.edited(ours, select + THEIRS)
    result = branches.merged(ours, theirs)
    if result.returncode == 1 and (re.search(rb"made a step|baked an easing", result.stderr) or b'"bezier"' in ours):
        raise Skip
    expect(result.returncode == 0, result.stderr.decode())
    if path.suffix == ".json":
        expect(result.stdout == both, "the bytes differ from those of both edits")
    else:
        expect(without_keyframe_order(parse(result.stdout)) == without_keyframe_order(parse(both)), "it differs")


def conflicts_with_new_key(corpus, path, clip, bone, command):
    branches = Branches(corpus, path, clip)
    sides = [branches.edited(branches.base, edit) for edit in (command, f"select {quoted(bone)} rotation {THEIRS}")]
    if branches.attempt("diff", [branches.base, sides[0]], "--target", branches.target).returncode == 0:
        raise Skip
    result = branches.merged(*sides)
    expect(result.returncode == 1, f"exit {result.returncode}")
    for group, side in enumerate(sides, 1):
        expect(parse(MARKED.sub(lambda match: match[group], result.stdout)) == parse(side), "a side is not whole")


def is_summarised(corpus, path, clip, command, words):
    branches = Branches(corpus, path, clip)
    texts = [branches.base, branches.edited(branches.base, command)]
    report = branches.attempt("diff", texts, "--json", "--target", branches.target).stdout
    differences = json.loads(report)["differences"]
    if not differences or len(differences[0]["changes"]) < 2:
        raise Skip
    expect(re.fullmatch(words, differences[0].get("summary", "")), f"it says {differences[0].get('summary')}")


def groups(corpus):
    golden = corpus.beside("golden")
    mods = corpus.beside("mods")
    paths = [*corpus.animations, *(sorted(golden.rglob("*.bbmodel")) if golden else [])]
    paths += sorted(mods.rglob("*.animation.json"))[::10] if mods else []
    found = [(path, timed_channel(path)) for path in paths if path.stat().st_size < LARGEST]
    cases = [(path, *channel) for path, channel in found if channel]
    yield "merges equal both edits", [(case[0].name, equals_both_edits, corpus, *case) for case in cases]
    yield "retimed and mirrored clips conflict with a new key", [
        (f"{case[0].name}: {command}", conflicts_with_new_key, corpus, *case, command)
        for case in cases
        for command in ("speed 1.2", "reverse", "flip")
    ]
    # A symmetric cycle is the same whether it is mirrored, reversed or shifted.
    summaries = {"speed 1.2": "1.2 times as fast", "reverse": "reversed", "flip": "mirrored|reversed|shifted by .*"}
    yield "diff names what was done to a whole clip", [
        (f"{path.name}: {command}", is_summarised, corpus, path, clip, command, words)
        for path, clip, _ in cases
        for command, words in summaries.items()
    ]
