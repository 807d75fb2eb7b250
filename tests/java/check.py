#!/usr/bin/env python3
"""Compiles what `export --to java` writes, plays it, and compares that with `keybone sample`.

usage: check.py PROGRAM EXAMPLES [FOLDER]

The classes beside this file stand in for Minecraft's, and play by its rules. NeoForge's JSON must hold
the same keys as the compiled class. The sources are those of made.py, the examples, and every animation
file and project in FOLDER, if that exists.
"""
import json
import math
import random
import re
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import made
from harness import CHANNELS, Corpus, Failure, expect, near, parse

TOLERANCE = 0.1
# `sample` prints rounded numbers, and the game turns degrees into radians as floats.
SLACK = 0.001
# A clip is played at every millisecond, unless that would give more than so many poses of a bone.
MOST_MADE_POSES, MOST_REAL_POSES = 8000, 200
MOST_REAL_CLIPS = 4
BAKING = ["--length=2"]
# A real file may be refused for what only its user can supply, or for what its own runtime rejects.
FAIR_REFUSAL = re.compile("give --seed|give the rig|Molang is broken|another channel sets")
NEEDED = re.compile("its Molang needs (.*); give values with --var")
# Within this many seconds of a key, Blockbench's preview shows that key. An export follows the curve.
PREVIEW_MARGIN = 1 / 1200


@dataclass
class Source:
    path: Path
    flags: list
    is_real: bool = False
    name: str = ""  # of its class
    report: dict = None
    times: dict = field(default_factory=dict)  # for each clip, the game's milliseconds and the source's seconds


def as_float(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def in_file_units(target, added):
    """Turns what is added to a model part back into Bedrock's signs and units."""
    if target == "rotation":
        return [math.degrees(angle) for angle in added]
    if target == "position":
        return [added[0], -added[1], added[2]]
    return [1 + share for share in added]


def export(corpus, source, form, output):
    """Gives a real file's Molang the inputs that it asks for. Returns None if it is still refused, and fairly."""
    result = corpus.attempt("export", source.path, "--to", form, "-o", output, "--json", *source.flags, *BAKING)
    lines = result.stderr.decode(errors="replace").splitlines()
    if result.returncode == 1 and source.is_real:
        refusals = [line for line in lines if ": clip '" in line]
        needed = {name for line in refusals for names in NEEDED.findall(line) for name in names.split(" and ")}
        flags = {f"--var={name}=0.5" for name in needed} - set(source.flags)
        if flags:
            source.flags += sorted(flags)
            return export(corpus, source, form, output)
        if refusals and all(map(FAIR_REFUSAL.search, refusals)):
            return None
    expect(result.returncode == 0, f"exit {result.returncode}: {lines[-3:]}")
    return json.loads(result.stdout)


def new_name(report, old, kind="renames"):
    return next((rename["to"] for rename in report[kind] if rename["from"] == old), old)


def key_times(node):
    """Those of a project's keys, or of an animation file's keys that may jump."""
    if isinstance(node, list):
        return {time for item in node for time in key_times(item)}
    if not isinstance(node, dict):
        return set()
    if "data_points" in node:
        return {node.get("time", 0)}
    jumps = [name for name, key in node.items() if isinstance(key, dict) and "pre" in key]
    own = {float(name) for name in jumps if re.fullmatch(r"\d*\.?\d+", name)}
    return own | key_times(list(node.values()))


def later_times(clip):
    """A loop goes on as its source does. Any other clip keeps the pose that it ends in."""
    times = [round(clip["length"] * rounds * 1000) for rounds in (1.13, 2.57, 3.91)]
    return {time: time / 1000 if clip["loop"] == "on" else clip["length"] for time in times}


def choose_times(source, listing):
    """`sample` blurs the moment of a key in a project, and that of a jump in GeckoLib 5."""
    chance = random.Random(1)
    clips = listing["clips"]
    if source.is_real:
        clips = chance.sample(clips, min(len(clips), MOST_REAL_CLIPS))
    blurs = listing["target"] in ("blockbench", "geckolib5")
    blurred = key_times(parse(source.path.read_bytes())) if blurs else ()
    skipped = {round(time * 1000) + step for time in blurred for step in (-1, 0, 1)
               if abs((round(time * 1000) + step) / 1000 - time) < PREVIEW_MARGIN}
    for clip in clips:
        times = range(math.ceil((clip["length"] or 2) * 1000 - 1e-6))
        most = (MOST_REAL_POSES if source.is_real else MOST_MADE_POSES) // max(clip["bones"], 1) + 8
        chosen = sorted(set(chance.sample(times, min(most, len(times)))) - skipped) or [1]
        source.times[clip["name"]] = {time: time / 1000 for time in chosen}
        # Cobblemon's query.anim_time is the entity's age. An export says that it starts again with each round.
        reads_age = listing["target"] == "cobblemon" and clip["loop"] == "on"
        if clip["length"] and not (blurs or reads_age or source.is_real):
            source.times[clip["name"]].update(later_times(clip))


def compile_and_play(sources, folder):
    """Returns the player's answer for each source's clips."""
    files = [*Path(__file__).parent.rglob("*.java"), *(folder / f"{source.name}.java" for source in sources)]
    subprocess.run(["javac", "-Xlint:all", "-Werror", "-encoding", "ascii", "-d", folder / "classes", *files],
                   check=True)
    asked = [(source, clip) for source in sources for clip in source.times]
    lines = [" ".join([s.name, new_name(s.report, clip), *map(str, s.times[clip])]) for s, clip in asked]
    played = subprocess.run(["java", "-cp", folder / "classes", "Player"], input="\n".join(lines), text=True,
                            stdout=subprocess.PIPE, check=True)
    return zip(asked, map(json.loads, played.stdout.splitlines()), strict=True)


def bone_of(channel):
    return bytes.fromhex(channel["bone"]).decode("utf-16-be")


def null_objects(path):
    """They only steer a project's IK, and no model has a part for them."""
    elements = parse(path.read_bytes()).get("elements", []) if path.suffix == ".bbmodel" else []
    return {element["name"] for element in elements if element.get("type") == "null_object"}


def largest_error(corpus, source, clip, answer):
    played = {(bone_of(channel), channel["target"]): channel["played"] for channel in answer["channels"]}
    samples = corpus.sample(source.path, clip, list(source.times[clip].values()), *source.flags)
    bones = {bone: new_name(source.report, bone, "bone_renames") for bone in samples[0]["bones"]}
    left_out = null_objects(source.path)
    expect({bone for bone, _ in played} <= set(bones.values()), "it moves a bone that the source does not")
    worst = 0
    for i, sample in enumerate(samples):
        for bone in bones.keys() - left_out:
            values = sample["bones"][bone]
            for target, (unit, default) in CHANNELS.items():
                channel = played.get((bones[bone], target))
                got = in_file_units(target, channel[i]) if channel else [default] * 3
                gap = max(abs(a - b) for a, b in zip(got, values[target])) / unit
                expect(gap <= TOLERANCE + SLACK, f"{bone} {target} at {sample['time']} is {got}, not {values[target]}")
                worst = max(worst, gap)
    return worst


def check_ending(listed, answer):
    """Past its length a loop starts again. Any other clip must stand still, though the game plays on."""
    if listed["length"]:
        expect(as_float(answer["length"]) == as_float(listed["length"]) or answer["length"] == 2, "the length differs")
    expect(not answer["loop"] or listed["loop"] == "on", "it loops")
    expect(answer["loop"] or listed["loop"] != "on" or not listed["length"], "it does not loop")
    for channel in answer["channels"]:
        expect(channel["keys"][0][0] >= 0 and channel["keys"][-1][0] <= answer["length"], "a key is outside the clip")


def check_neoforge(path, answer):
    clip = json.loads(path.read_text(encoding="utf-8"))
    expect(re.fullmatch(r"[a-z0-9_]+\.json", path.name), f"{path.name} cannot be part of an id")
    expect((as_float(clip["length"]), clip["loop"]) == (as_float(answer["length"]), answer["loop"]),
           "the JSON ends otherwise")
    expect(len(clip["animations"]) == len(answer["channels"]), "the JSON has other channels")
    for ours, compiled in zip(clip["animations"], answer["channels"]):
        target = compiled["target"]
        expect((ours["bone"], ours["target"]) == (bone_of(compiled), f"minecraft:{target}"), "a channel differs")
        expect(len(ours["keyframes"]) == len(compiled["keys"]), "the JSON has other keys")
        for key, (time, added, is_smooth) in zip(ours["keyframes"], compiled["keys"]):
            expect(as_float(key["timestamp"]) == as_float(time)
                   and near(key["target"], in_file_units(target, added), 1e-6 * (1 + max(map(abs, key["target"]))))
                   and key["interpolation"] == ("minecraft:catmullrom" if is_smooth else "minecraft:linear"),
                   f"the JSON's key {key} differs")


def find_sources(corpus, folder, is_real):
    listing = json.loads(corpus.attempt("list", folder, "--json").stdout)
    paths = {Path(entry["file"]) for entry in listing["files"]} | set(folder.rglob("*.bbmodel"))
    return [Source(path, [], is_real) for path in sorted(paths)]


def check(corpus, sources, folder):
    """Prints a line for each failure and one for the rest, and returns how many failed."""
    failures, exported, listings, json_names = [], [], {}, {}
    for number, source in enumerate(sources):
        source.name = f"Clips{number}"
        try:
            listing = json.loads(corpus.run("list", source.path, "--json", *source.flags))["files"][0]
            source.report = export(corpus, source, "java", folder / f"{source.name}.java")
            if source.report:
                json_names[source.name] = export(corpus, source, "neoforge", folder / source.name)
                listings[source.name] = {clip["name"]: clip for clip in listing["clips"]}
                choose_times(source, listing)
                exported.append(source)
        except Failure as failure:
            failures.append(f"{source.path}: {failure}")
    refused = len(sources) - len(exported) - len(failures)
    errors = []
    for (source, clip), answer in compile_and_play(exported, folder):
        try:
            check_ending(listings[source.name][clip], answer)
            check_neoforge(folder / source.name / f"{new_name(json_names[source.name], clip)}.json", answer)
            errors.append(largest_error(corpus, source, clip, answer))
        except Failure as failure:
            failures.append(f"{source.path} {clip!r}: {failure}")
    for failure in failures:
        print("FAILED", failure)
    print(f"{len(exported)} files compile, and {len(errors)} clips play within {max(errors):.4f} degrees; "
          f"{refused} files were fairly refused; {len(failures)} failed", flush=True)
    return len(failures)


def main():
    if len(sys.argv) not in (3, 4):
        sys.exit("usage: make check-java [REAL=FOLDER]")
    examples = Path(sys.argv[2])
    corpus = Corpus(Path(sys.argv[1]).resolve(), examples)
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Source(path, [f"--target={target}"]) for path, target in made.write_all(Path(scratch))]
        failed = check(corpus, sources + find_sources(corpus, examples, True), Path(scratch))
    if len(sys.argv) == 4 and Path(sys.argv[3]).is_dir():
        with tempfile.TemporaryDirectory() as scratch:
            failed += check(corpus, find_sources(corpus, Path(sys.argv[3]), True), Path(scratch))
    else:
        print("real files: SKIPPED, since there is no folder of them")
    sys.exit(failed > 0)


main()
