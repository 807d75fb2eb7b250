"""Blockbench projects: their poses, and what edits leave of their bytes."""
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from harness import Skip, expect, largest_gap, near, parse, quoted

SLACK = 0.005
TOLERANCES = {"rotation": 0.1, "position": 0.01, "scale": 0.001}
# Blockbench reads this one spline a segment too late. Keybone plays what was meant.
QUIRK = ("animation.made.quirk_smooth_jump", 0.7)
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
HANDLES = {f"bezier_{side}_{part}" for side in ("left", "right") for part in ("time", "value")}


def pose_agrees(corpus, folder, case):
    sample = corpus.sample(folder / case["file"], case["clip"], [case["time"]])[0]
    for bone, channels in case["bones"].items():
        expect(bone in sample["bones"], f"there is no bone {bone}")
        for channel, wanted in channels.items():
            got = sample["bones"][bone][channel]
            expect(near(got, wanted, SLACK), f"{bone} {channel} is {got}, not {wanted}")


def edited(corpus, data, commands):
    return corpus.run("run", "-", "-c", "; ".join(commands), data=data)


def keyed_clips(data):
    clips = parse(data).get("animations", [])
    return [c for c in clips if any(a.get("keyframes") for a in c.get("animators", {}).values() if a["type"] == "bone")]


def saves_unchanged(corpus, path):
    data = path.read_bytes()
    expect(edited(corpus, data, [f"clip {quoted(keyed_clips(data)[0]['name'])}"]) == data, "the bytes differ")


def flips_back(corpus, path):
    data = path.read_bytes()
    flips = [line for clip in keyed_clips(data) for line in (f"clip {quoted(clip['name'])}", "flip")]
    expect(edited(corpus, edited(corpus, data, flips), flips) == data, "the bytes differ")


def undoes_edits(corpus, path, name):
    data = path.read_bytes()
    commands = [f"clip {quoted(name)}", "select *", "set 1 2 3", "stretch 1.5", "flip", "duplicate copy_made_here",
                "rename renamed_here", "delete-clip"]
    expect(edited(corpus, data, commands) != data, "nothing changed")
    expect(edited(corpus, data, commands + ["undo 100"]) == data, "the bytes differ")


def faults_of(data):
    """How often the project departs from each thing that Blockbench asks of a writer."""
    faults, uuids = Counter(), Counter()
    for clip in parse(data)["animations"]:
        uuids[clip.get("uuid", "")] += 1
        for animator in clip.get("animators", {}).values():
            keys = animator.get("keyframes", [])
            faults["two keys at one time"] += len(keys) - len({(key["channel"], key["time"]) for key in keys})
            for key in keys:
                uuids[key["uuid"]] += 1
                wanted = HANDLES if key["interpolation"] == "bezier" else set()
                faults["the wrong handles"] += HANDLES & key.keys() != wanted
                faults["a key past the end"] += key["time"] > clip["length"]
                faults["an exponent"] += bool(re.search(r"\de[-+]?\d", json.dumps(key["data_points"])))
    faults["a bad uuid"] = sum(count - 1 + (not UUID.fullmatch(uuid)) for uuid, count in uuids.items())
    return faults


def key_times(data, name):
    clip = next(each for each in parse(data)["animations"] if each["name"] == name)
    return {key["time"] for animator in clip.get("animators", {}).values() for key in animator.get("keyframes", [])}


def retimes_alike(corpus, path, clip, command, moved):
    """`moved` gives the time at which the result should have the pose of a time in the original."""
    data = path.read_bytes()
    result = corpus.attempt("run", "-", "--clip", clip["name"], "-c", f"select *; {command}", data=data)
    if b"the clip's end" in result.stderr and result.returncode:
        return
    expect(result.returncode == 0, result.stderr.decode())
    times = [round(clip["length"] * (step + 0.37) / 23, 4) for step in range(23)]
    # Blockbench shows a key's own value within 1/1200 s of it, and retiming does not scale that window.
    keys = key_times(data, clip["name"])
    times = [time for time in times if all(abs(time - key) > 2 / 1200 for key in keys)]
    if not times:
        raise Skip
    before = corpus.sample(data, clip["name"], times)
    after = corpus.sample(result.stdout, clip["name"], [round(moved(clip, time), 4) for time in times])
    gap = largest_gap(before, after)
    expect(gap <= 0.11, f"it is off by {gap}")
    faults = faults_of(result.stdout) - faults_of(data)
    expect(not faults, f"it now has {dict(faults)}")


def export_has_not_drifted(corpus, path, target):
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder) / "export.json"
        corpus.run("export", path, "--to", target, "-o", export)
        corpus.run("diff", path, export, "--target", target)


def export_has_pose(corpus, folder, case):
    export = corpus.run("export", folder / case["file"], "--to", "bedrock", "--clip", case["clip"])
    (name,) = parse(export)["animations"]
    sample = corpus.sample(export, name, [case["time"]], "--target", "bedrock")[0]
    for bone, channels in case["bones"].items():
        for channel, wanted in channels.items():
            got = sample["bones"][bone][channel]
            expect(near(got, wanted, TOLERANCES[channel] + SLACK), f"{bone} {channel} is {got}, not {wanted}")


def groups(corpus):
    path = corpus.beside("golden/bbmodel-poses.json")
    cases = json.loads(path.read_text())["cases"] if path else []
    yield "projects' poses agree with Blockbench", [
        (f"{case['file']} {case['clip']} at {case['time']}", pose_agrees, corpus, path.parent, case)
        for case in cases
        if (case["clip"], case["time"]) != QUIRK
    ]
    projects = sorted(path.parent.rglob("*.bbmodel")) if path else []
    clips = [(project, clip) for project in projects for clip in keyed_clips(project.read_bytes())[:8]]
    yield "projects save byte for byte", [(project.name, saves_unchanged, corpus, project) for project in projects]
    yield "projects are restored by flipping twice", [
        (project.name, flips_back, corpus, project) for project in projects
    ]
    yield "projects' edits are undone to the byte", [
        (f"{project.name} {clip['name']}", undoes_edits, corpus, project, clip["name"]) for project, clip in clips
    ]
    yield "projects do not differ from their exports", [
        (f"{project.name} for {target}", export_has_not_drifted, corpus, project, target)
        for project in projects
        for target in ("bedrock", "geckolib")
    ]
    yield "projects' exports have Blockbench's poses", [
        (f"{case['file']} {case['clip']} at {case['time']}", export_has_pose, corpus, path.parent, case)
        for case in cases
        if (case["clip"], case["time"]) != QUIRK
    ]
    retimings = {"stretch 2": lambda clip, time: 2 * time, "reverse": lambda clip, time: clip["length"] - time}
    yield "projects' clips keep their motion when retimed", [
        (f"{project.name} {clip['name']}: {command}", retimes_alike, corpus, project, clip, command, moved)
        for project, clip in clips
        for command, moved in retimings.items()
        if clip["length"] > 0
    ]
