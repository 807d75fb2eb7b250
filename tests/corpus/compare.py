#!/usr/bin/env python3
"""Shows where two builds of the program behave differently, for a change that should alter nothing.

Both builds run the same subcommands and edits on every animation file under the folders. Their exit
codes, output and messages must agree byte for byte. No file is written.
"""
import argparse
import difflib
import json
import random
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from harness import Corpus, quoted

TARGETS = ("moves", "bedrock", "geckolib")
LARGE_FILE_BYTES = 300_000

# The fields are filled in from a key of the clip: {key} selects it, and {channel} its channel.
EDITS = """
{key}; set 1 2 3
{key}; set _ "math.sin(q.anim_time*90)" _
{key}; pre 4 5 6
{key}; post 4 5 6
{key}; split; split
{key}; split; offset 1 0 0 pre
{key}; lerp catmullrom
{key}; lerp step; set 7 7 7
{key}; ease easeOutBack
{key}; ease easeInQuad; ease none
{key}; delete
{key}; move 0.013
{key}; tween 0.5
{key}; copy; goto 0.33; paste
{key}; copy; goto 0.33; paste mirrored
{channel}; goto 0.21; key
{channel}; goto 0.21; key 1 2 3; undo; redo
{channel}; lerp linear
{channel}; lerp catmullrom
{channel}; delete
{channel}; reset
{channel}; bake
{channel}; symmetrize 0.5
symmetry on; {key}; offset 3 2 1
select added rotation; goto 0.1; key 1 2 3
offset 1 2 3
multiply 2
round
simplify 1
bake 1
move 0.25
stretch 1.5
speed 1.25
shift 0.2
reverse
snap! 10
close-loop
flip
mirror! twin
copy-pose; new animation.pose; paste
copy; new animation.copy; paste
duplicate animation.copy; merge {clip}
rename animation.renamed
rename-bone {bone} renamed
delete-clip
length 3; loop hold
length auto; loop off
loop on; property anim_time_update "q.life_time"; property blend_weight 0.5; property start_delay
goto 0.2; effect sound step; add-effect sound splash; effect particle dust foot; effect timeline "v.a=1;"
goto 0.2; effect sound step; select-effects sound; move 0.1; delete
find-pop; delete
fix
""".strip().splitlines()


def file_runs(path):
    """The argument lists that take a file as a whole."""
    yield ["list", path]
    yield ["mirror", path]
    for flags in ([], *(["--target", target] for target in TARGETS)):
        yield ["list", path, "--json", *flags]
        yield ["check", path, "--json", *flags]
        yield ["check", path, "--fix", "--dry-run", *flags]
    if path.stat().st_size < LARGE_FILE_BYTES:
        for target in TARGETS:
            yield ["export", path, "--to", target, "--length", 2, "--seed", 0, "--json"]
            yield ["export", path, "--to", "bedrock", "--length", 2, "--seed", 0, "--target", target]


def keyed_places(clip):
    """Every (bone, channel, time) in a clip; the time is "0" for a channel that is one value."""
    bones = clip.get("bones") if isinstance(clip, dict) else None
    for bone, channels in bones.items() if isinstance(bones, dict) else ():
        for channel, keys in channels.items() if isinstance(channels, dict) else ():
            for time in keys if isinstance(keys, dict) else ["0"]:
                yield bone, channel, time


def clip_runs(path, name, clip, edit_count, chance):
    """The argument lists that take one clip."""
    chosen = [path, f"--clip={name}"]
    yield ["sample", *chosen, "--time=0.3", "--world", "--json"]
    yield ["render", *chosen, "--time=0.3"]
    yield ["simulate", *chosen, "--time=0.6", "--set=speed=4", "--bake=animation.baked"]
    for target in TARGETS:
        yield ["sample", *chosen, "--time=0,0.1,0.25,0.5,0.77,1,2.5", "--target", target, "--json"]
    places = list(keyed_places(clip)) or [("body", "rotation", "0")]
    for edit in chance.sample(EDITS, min(edit_count, len(EDITS))):
        bone, channel, time = chance.choice(places)
        selection = f"select {quoted(bone)} {quoted(channel)}"
        commands = edit.format(
            key=f"{selection} {quoted(time)}", channel=selection, bone=quoted(bone), clip=quoted(name)
        )
        target_flags = chance.choice([[], ["--target", chance.choice(TARGETS)]])
        yield ["run", *chosen, "-c", commands, "--length", 2, "--dry-run", *target_flags]


def pack_runs(root):
    """The argument lists that take a Bedrock pack or one of its entities."""
    for pack in sorted({path.parent.parent for path in root.rglob("entity/*.json")}):
        yield ["check", pack, "--json"]
        yield ["rename", pack, "--bone", "head", "--as", "skull"]
        for path in sorted(pack.glob("entity/*.json")):
            try:
                entity = json.loads(path.read_bytes())["minecraft:client_entity"]["description"]["identifier"]
            except (ValueError, KeyError):
                continue
            yield ["simulate", pack, "--entity", entity, "--time=0.5,1", "--set=speed=3", "--world", "--json"]


def all_runs(folder, edit_count):
    corpus = Corpus(None, folder)
    previous = None
    for path, clips in corpus.animations.items():
        chance = random.Random(corpus.label(path))
        yield from file_runs(path)
        yield ["diff", previous or path, path]
        previous = path
        if clips:
            name = chance.choice(sorted(clips))
            yield from clip_runs(path, name, clips[name], edit_count, chance)
    yield from pack_runs(corpus.root)


def outcome(program, arguments):
    """The exit code, the output and the messages, as lines."""
    result = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    return [b"exit %d" % result.returncode, *result.stdout.split(b"\n"), b"messages:", *result.stderr.split(b"\n")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the build from before the change")
    parser.add_argument("new")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=12, help="how many edits to try on each file (default 12)")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="make only about one run in N")
    parser.add_argument("--only", metavar="SUBCOMMAND", action="append", help="may be repeated")
    options = parser.parse_args()

    runs = [[str(word) for word in run] for folder in options.folders for run in all_runs(folder, options.edits)]
    runs = [run for run in runs if not options.only or run[0] in options.only]
    runs = random.Random(0).sample(runs, len(runs) // options.every)
    if not runs:
        sys.exit("there is nothing to compare")

    def difference(run):
        old, new = outcome(options.old, run), outcome(options.new, run)
        if old == new:
            return None
        lines = list(difflib.diff_bytes(difflib.unified_diff, old[:20000], new[:20000], n=0))[2:10]
        return "\n    ".join([shlex.join(run), *(line[:200].decode(errors="replace").rstrip() for line in lines)])

    with ThreadPoolExecutor(cpu_count()) as pool:
        differences = [text for text in pool.map(difference, runs) if text]
    for text in differences:
        print(text)
    print(f"{len(differences)} of {len(runs)} runs differ")
    sys.exit(bool(differences))


main()
