"""Whole runs beside jq's: they take turns, and the medians count."""
import base64
import json
import random
import statistics
import subprocess
import time
from pathlib import Path

ROUNDS = 21
EXAMPLES = Path(__file__).parents[2] / "examples"


def seconds_of(command, statuses=(0,)):
    start = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if result.returncode not in statuses:
        raise RuntimeError(f"{command[:6]}: exit {result.returncode}: {result.stderr.decode()[-300:]}")
    return time.perf_counter() - start


def output_of(command):
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def mebibytes_of(command):
    """GNU time is asked, since a child of this process would inherit its peak."""
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(result.stderr.split()[-1]) / 1024


def in_turns(ours, theirs, rounds=ROUNDS):
    return map(statistics.median, zip(*((ours(), theirs()) for _ in range(rounds))))


def compared(ours, theirs, unit, scale=1):
    return f"{ours / theirs:.2f} of jq's: {ours * scale:.1f} against {theirs * scale:.1f} {unit}"


def large_project(scratch):
    """The example with 100 times its clips and a 4 MB image, on one line as Blockbench saves it."""
    project = json.loads((EXAMPLES / "toadstool.bbmodel").read_text())
    project["animations"] = [
        {**clip, "name": f"{clip['name']}_{copy}"} for copy in range(100) for clip in project["animations"]
    ]
    image = base64.b64encode(random.Random(0).randbytes(3_000_000)).decode()
    project["textures"].append({"name": "unused.png", "source": "data:image/png;base64," + image})
    path = scratch / "large.bbmodel"
    path.write_text(json.dumps(project, separators=(",", ":")))
    return path, project


def measure_project(inputs):
    path, project = large_project(inputs.scratch)
    clip = project["animations"][150]
    uuid, animator = next(item for item in clip["animators"].items() if item[1]["name"] == "cap")
    selection = f"clip {clip['name']}; select cap rotation {animator['keyframes'][1]['time']}"
    ours = [inputs.program, "run", path, "-c", f"{selection}; set 1 2 3"]
    point = f'.animations[150].animators["{uuid}"].keyframes[1].data_points[0]'
    theirs = ["jq", "-c", point + ' = {x: "-1", y: "-2", z: "3"}', path]
    if output_of(ours) != output_of(theirs):
        raise RuntimeError("Keybone and jq have made different changes to the project")
    a, b = in_turns(lambda: seconds_of(ours), lambda: seconds_of(theirs))
    title = f"Change one key in a {path.stat().st_size / 1e6:.1f} MB Blockbench project"
    yield (title, compared(a, b, "ms", 1000), "0.25", a / b <= 0.25)


def measure(inputs):
    ours = [inputs.program, "run", inputs.large, "-c", f"{inputs.selection}; set 1 2 3"]
    path = "".join(
        f"[{json.dumps(part)}]" for part in ("animations", inputs.clip, "bones", inputs.bone, "rotation", inputs.time)
    )
    theirs = ["jq", f".{path} = [1, 2, 3]", inputs.large]
    a, b = in_turns(lambda: seconds_of(ours), lambda: seconds_of(theirs))
    yield ("Change one key in the large file's largest clip: time", compared(a, b, "ms", 1000), "0.10", a / b <= 0.1)
    a, b = mebibytes_of(ours), mebibytes_of(theirs)
    yield ("The same: peak memory", compared(a, b, "MiB"), "0.50", a / b <= 0.5)

    yield from measure_project(inputs)

    # jq stops at a file with comments, so neither is given those.
    files = [
        path
        for path in inputs.animation_files()
        if subprocess.run(["jq", "empty", path], capture_output=True).returncode == 0
    ]
    a, b = in_turns(
        lambda: seconds_of([inputs.program, "check", *files], (0, 1)), lambda: seconds_of(["jq", "empty", *files])
    )
    yield (
        f"`check` of {len(files)} files, beside `jq empty`",
        compared(a, b, "ms", 1000),
        "0.75",
        a / b <= 0.75,
    )
