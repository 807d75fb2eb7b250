"""What must hold for any animation file and any rig."""
import math
import random
import re
import shutil
import tempfile
from pathlib import Path

from harness import CHANNELS, Skip, expect, largest_gap, parse, quoted

NUMBER = re.compile(rb"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")


def plays_and_saves(corpus, path, clips):
    listed = corpus.listing(path)["clips"]
    expect([clip["name"] for clip in listed] == list(clips), "the clips are not the file's")
    for name, clip in clips.items():
        for sample in corpus.sample(path, name, [0, 0.37, 1.5, 100]):
            expect(list(sample["bones"]) == list(clip.get("bones", {})), f"{name}: the bones are not the clip's")
            values = [v for bone in sample["bones"].values() for channel in bone.values() for v in channel]
            expect(all(v is not None and math.isfinite(v) for v in values), f"{name}: a value is not finite")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / "copy.json"))
        corpus.run("run", copy, "-c", "write", "-i")
        expect(copy.read_bytes() == path.read_bytes(), "saving changed it")


def plain_numbers(clips):
    """Every (clip, bone, channel, time) whose value is three numbers, written once and no step."""
    for name, clip in clips.items():
        for bone, channels in clip.get("bones", {}).items():
            for channel, keys in channels.items():
                if channel not in CHANNELS:
                    continue
                timed = isinstance(keys, dict) and "vector" not in keys
                if timed and any(
                    isinstance(key, dict) and "pre" in key and key["pre"] != key.get("post") for key in keys.values()
                ):
                    continue
                for time, key in keys.items() if timed else [("", keys)]:
                    value = key.get("post", key.get("vector")) if isinstance(key, dict) and "pre" not in key else key
                    if isinstance(value, list) and len(value) == 3 and all(isinstance(v, (int, float)) for v in value):
                        yield name, bone, channel, time


def one_number_changes(corpus, path, clips):
    places = list(plain_numbers(clips))
    if not places:
        raise Skip
    before = NUMBER.split(path.read_bytes())
    for name, bone, channel, time in random.Random(path.name).choices(places, k=4):
        script = f"clip {quoted(name)}; select {quoted(bone)} {channel} {time}; set _ 731.25 _"
        after = NUMBER.split(corpus.run("run", path, "-c", script))
        changed = [b for a, b in zip(before, after) if a != b]
        expect(len(before) == len(after) and changed == [b"731.25"], f"{script}: changed {changed[:4]}")


def edits_undo(corpus, path, clips):
    places = list(plain_numbers(clips))
    steps = ["new zz_new", "select head rotation 0.5", "key 1 2 3"]
    for name, bone, channel, _ in random.Random(path.name).choices(places, k=3) if places else []:
        steps += [f"clip {quoted(name)}", f"duplicate zz_{len(steps)}", f"clip {quoted(name)}"]
        steps += [f"select {quoted(bone)} {channel} 0.01{len(steps)}", "key 101 102 103", "pre 7 8 9", "offset 1 1 1"]
        steps += [f"length {len(steps)}.125", "delete"]
    edits = sum(not step.startswith(("clip", "select")) for step in steps)
    edited = corpus.run("run", path, "-c", "; ".join(steps))
    expect("zz_new" in parse(edited)["animations"], "the edits were not made")
    undone = "; ".join(steps + ["undo"] * edits)
    expect(corpus.run("run", path, "-c", undone) == path.read_bytes(), "undo did not restore the bytes")
    expect(corpus.run("run", path, "-c", undone + "; redo" * edits) == edited, "redo did not restore the edits")


def flips_back(corpus, path, clips):
    """Byte for byte, unless one value for all three axes had to become three."""
    flip_all = "".join(f"clip {quoted(name)}; flip; flip\n" for name in clips)
    result = corpus.run("run", path, "-f", "-", data=flip_all.encode() or b"#")
    if result == path.read_bytes():
        return
    target = corpus.listing(path)["target"]
    for name, clip in parse(result)["animations"].items():
        for bone, channels in clip.get("bones", {}).items():
            for channel, value in channels.items():
                old = clips[name]["bones"].get(bone, {}).get(channel)
                expect(value == old or not isinstance(old, (list, dict)), f"{name}: {bone} {channel} changed")
        if clip != clips[name]:
            plays = [
                corpus.sample(source, name, [0, 0.3, 1.1], "--target", target) for source in (path.read_bytes(), result)
            ]
            expect(largest_gap(*plays) < 1e-6, f"{name} plays differently")
    expect(parse(result) != parse(path.read_bytes()), "the text changed though no form did")


def rig_draws(corpus, path, geometries):
    still = b'{"animations": {"still": {}}}'
    for identifier, geometry in geometries.items():
        flags = ["--rig", path, "--geometry", identifier]
        world = {name.lower() for name in corpus.sample(still, "still", [0], "--world", *flags)[0]["world"]}
        bones = geometry.get("bones") or []
        expect(world >= {bone["name"].lower() for bone in bones}, f"{identifier}: bones are missing")
        # A cube that is a line or a point has no face to show.
        if any(
            cube["size"].count(0) < 2 for bone in bones if not bone.get("neverRender") for cube in bone.get("cubes", [])
        ):
            pictures = b"".join(
                corpus.run("render", "-", "--view", view, *flags, data=still) for view in ("front", "left", "top")
            )
            expect(pictures.strip(b" ~\n"), f"{identifier}: nothing is drawn")


def groups(corpus):
    for title, check in (
        ("animation files open, play and save byte for byte", plays_and_saves),
        ("change by one number when one number is set", one_number_changes),
        ("undo to the first bytes", edits_undo),
        ("are restored by flipping every clip twice", flips_back),
    ):
        yield title, [(corpus.label(path), check, corpus, path, clips) for path, clips in corpus.animations.items()]
    yield "rig files load and draw", [
        (corpus.label(path), rig_draws, corpus, path, g) for path, g in corpus.rigs.items()
    ]
