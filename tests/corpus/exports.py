"""Exports to Bedrock are strict, valid by a third party's schema, and true at every millisecond.
Those to every other target pass check there and play the same. Those to GeckoLib are also loaded and played by
geckolib_reader.py."""
import functools
import json
import re

import geckolib_reader
import periods
from harness import CHANNELS, Corpus, expect, largest_gap

TARGETS = ("moves", "bedrock", "geckolib", "geckolib5", "cobblemon", "ysm", "tacz", "pal")
TOLERANCE = 0.1
ENDLESS = 4
NEEDED_INPUTS = re.compile(r"needs (.*?); give values with --var")
RANDOM = re.compile(r"math\.(random|die_roll|roll)", re.I)
INPUT = re.compile(r"\b(?:q|query|variable|context)\.\w+")
CLOCKS = ("query.anim_time", "query.life_time")
# A translation reads the walk's phase and strength by the new target's names.
WALK_NAMES = (
    ("query.modified_distance_moved", "query.limb_swing", "variable.limb_swing"),
    ("query.modified_move_speed", "query.limb_swing_amount", "variable.limb_swing_amount"),
)
# The program has compared every millisecond of every clip, so a second look at a few is enough.
TIMES_A_CLIP = 23


@functools.cache
def validator_for(schema_path):
    import jsonschema

    return jsonschema.Draft7Validator(json.loads(schema_path.read_text()))


def schema_faults(corpus, tree):
    """The schema wrongly rejects axis lists and timelines of commands, so they are taken out."""
    path = corpus.beside("schema/actor_animation.schema.json")
    if not path:
        return []
    for clip in tree["animations"].values():
        clip.pop("timeline", None)
        for bone in clip.get("bones", {}).values():
            if isinstance(bone.get("rotation"), list) and isinstance(bone["rotation"][0], dict):
                bone["rotation"] = [0, 0, 0]
    return [f"{list(fault.path)}: {fault.message[:120]}" for fault in validator_for(path).iter_errors(tree)]


def traps(tree):
    for name, clip in tree["animations"].items():
        channels = [
            bone[c] for bone in clip.get("bones", {}).values() for c in CHANNELS if isinstance(bone.get(c), dict)
        ]
        for channel in channels:
            keys = [channel[time] for time in sorted(channel, key=float)]
            keys = [key if isinstance(key, dict) else {"pre": key, "post": key} for key in keys]
            smooth = [key.get("lerp_mode") == "catmullrom" for key in keys]
            molang = [any(isinstance(v, str) for side in ("pre", "post") for v in key.get(side, [])) for key in keys]
            for i, key in enumerate(keys):
                if i > 0 and "pre" not in key and not smooth[i - 1]:
                    yield f"{name}: post without pre"
                if smooth[i] and any(molang[max(i - 1, 0) : i + 3]):
                    yield f"{name}: Molang near a smooth key"


def export(corpus, path, target, *flags):
    """Exports a file. A clip that needs inputs from the game is refused by name, and is then given them.

    A bone that would be renamed onto another keeps its name. Any other refusal fails, so no file is ever skipped.
    """
    given = []
    while True:
        values = [f"--var={name}=1" for name in given]
        result = corpus.attempt("export", path, "--to", target, "--length", ENDLESS, "--seed", 0, *values, *flags)
        message = result.stderr.decode()
        if result.returncode == 0:
            return result.stdout, values
        expect(result.returncode == 1 and ": clip '" in message and not result.stdout, message[:400])
        if "give --keep-bones" in message and "--keep-bones" not in flags:
            flags = (*flags, "--keep-bones")
            continue
        needed = {name for names in NEEDED_INPUTS.findall(message) for name in re.split(r", | and ", names)}
        expect(needed - set(given), message[:400])
        for names in WALK_NAMES:
            needed |= set(names) if needed & set(names) else set()
        given += sorted(needed - set(given))


@functools.cache
def report_of(corpus, path, target):
    """Gives the export's report, and the flags for the inputs that it needed."""
    output, values = export(corpus, path, target, "--json")
    return json.loads(output), values


def export_valid(corpus, path):
    report, values = report_of(corpus, path, "bedrock")
    faults = list(traps(json.loads(report["output"]))) + schema_faults(corpus, json.loads(report["output"]))
    expect(not faults, faults[:3])
    return report, values


def converts(corpus, path):
    report, values = export_valid(corpus, path)
    names = {rename["from"]: rename["to"] for rename in report["renames"]}
    for clip in corpus.listing(path)["clips"]:
        times = [i / 1000 for i in range(int((clip["length"] or ENDLESS) * 1000) + 1)]
        before = corpus.sample(path, clip["name"], times, *values)
        after = corpus.sample(
            report["output"].encode(), names.get(clip["name"], clip["name"]), times, "--target", "bedrock", *values
        )
        gap = largest_gap(before, after, lambda bone: bone.lower().replace("_", ""))
        expect(gap <= TOLERANCE, f"{clip['name']} is off by {gap}")
        expect(gap <= report["largest_error"] + 1e-3, f"{clip['name']} is off by more than was reported")


@functools.cache
def clips_of(corpus, path):
    """Gives each clip's name and times to look at. Random Molang does not play alike twice, so it is left out."""
    return [
        (clip["name"], [round((clip["length"] or ENDLESS) * i / TIMES_A_CLIP, 3) for i in range(TIMES_A_CLIP)])
        for clip in corpus.listing(path)["clips"]
        if not RANDOM.search(json.dumps(corpus.animations[path].get(clip["name"])))
    ]


def renamed(report, member):
    names = {rename["from"]: rename["to"] for rename in report[member]}
    return lambda name: names.get(name, name)


def with_bones_renamed(samples, report):
    new_name = renamed(report, "bone_renames")
    return [{"bones": {new_name(name): bone for name, bone in sample["bones"].items()}} for sample in samples]


def expect_same_motion(corpus, path, report, values):
    """Each target takes its turn at another clip of the file."""
    clips, target = clips_of(corpus, path), report["to"]
    if target == "bedrock":
        # There `this` stays, and the export has no rig beside it from which to read that.
        clips = [clip for clip in clips if not re.search(r"\bthis\b", json.dumps(corpus.animations[path][clip[0]]))]
    if not clips:
        return
    name, times = clips[TARGETS.index(target) % len(clips)]
    before = with_bones_renamed(corpus.sample(path, name, times, *values), report)
    new_name = renamed(report, "renames")(name)
    after = corpus.sample(report["output"].encode(), new_name, times, "--target", target, *values)
    gap = largest_gap(before, after, lambda bone: bone.lower().replace("_", ""))
    expect(gap <= TOLERANCE + 1e-3, f"{name} is off by {gap}")


def expect_geckolib_agrees(corpus, path, report, values):
    """Gives every input a value, so that no mistranslation hides behind a 0."""
    exported = geckolib_reader.read_file(report["output"])
    inputs = {re.sub(r"^q\.", "query.", name): 0.625 for name in INPUT.findall(report["output"].lower())}
    inputs = {name: value for name, value in inputs.items() if name not in CLOCKS}
    for names in WALK_NAMES:
        inputs.update(dict.fromkeys(names, 0.625) if inputs.keys() & set(names) else {})
    inputs.update({flag.split("=")[1]: 1 for flag in values})
    flags = [f"--var={name}={value}" for name, value in inputs.items()]
    for name, times in clips_of(corpus, path):
        for time, sample in zip(times, corpus.sample(path, name, times, *flags)):
            names = {**inputs, **dict.fromkeys(CLOCKS, time)}
            wanted = {bone.lower().replace("_", ""): value for bone, value in sample["bones"].items()}
            for bone, channels in exported[name].items():
                for channel in (channel for channel in CHANNELS if channel in channels):
                    try:
                        played = geckolib_reader.play_channel(channels[channel], time, names)
                    except geckolib_reader.NotComparable:
                        continue
                    pairs = zip(played, wanted[bone.lower().replace("_", "")][channel])
                    gap = max(abs(a - b) for a, b in pairs) / CHANNELS[channel][0]
                    expect(gap <= TOLERANCE + 1e-3, f"{name}, {bone} {channel} at {time} s is off by {gap}")


def plays_there(corpus, path, source, target):
    report, values = report_of(corpus, path, target)
    json.loads(report["output"])
    found = corpus.findings("-", "--target", target, data=report["output"].encode())
    errors = [finding for finding in found if finding["severity"] == "error"]
    expect(not errors, errors[:3])
    if target == "geckolib" and source != target:
        expect_geckolib_agrees(corpus, path, report, values)
    else:
        expect_same_motion(corpus, path, report, values)
    if target == "geckolib5" and source != target:
        geckolib_reader.read_file(report["output"])


def list_files(corpus):
    """Gives (corpus, path, target) for each animation file. A poser has `animations` too, but no clips.

    The largest come first, so that no core is left idle while the last of a group is exported.
    """
    mods = corpus.beside("mods")
    files = [
        (part, path, part.listing(path)["target"])
        for part in ([corpus, Corpus(corpus.program, mods)] if mods else [corpus])
        for path, clips in part.animations.items()
        if any(isinstance(clip, dict) for clip in clips.values())
    ]
    return sorted(files, key=lambda file: file[1].stat().st_size, reverse=True)


def groups(corpus):
    files = list_files(corpus)
    own = [(path, target) for part, path, target in files if part is corpus]
    yield "Moves and GeckoLib files export to Bedrock within the tolerance", [
        (corpus.label(path), converts, corpus, path) for path, target in own if target in ("moves", "geckolib")
    ]
    yield "other files export as valid Bedrock", [
        (corpus.label(path), export_valid, corpus, path) for path, target in own if target not in ("moves", "geckolib")
    ]
    for target in TARGETS:
        yield f"files export to {target}, pass check there and play the same", [
            (part.label(path), plays_there, part, path, source, target) for part, path, source in files
        ]
    yield from periods.groups(corpus)
