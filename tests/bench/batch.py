"""Whole runs beside jq's: they take turns, and the medians count."""
import json
import statistics
import subprocess
import time

ROUNDS = 21


def seconds_of(command, statuses=(0,)):
    start = time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if result.returncode not in statuses:
        raise RuntimeError(f"{command[:6]}: exit {result.returncode}: {result.stderr.decode()[-300:]}")
    return time.perf_counter() - start


def mebibytes_of(command):
    """GNU time is asked, since a child of this process would inherit its peak."""
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(result.stderr.split()[-1]) / 1024


def in_turns(ours, theirs, rounds=ROUNDS):
    return map(statistics.median, zip(*((ours(), theirs()) for _ in range(rounds))))


def compared(ours, theirs, unit, scale=1):
    return f"{ours / theirs:.2f} of jq's: {ours * scale:.1f} against {theirs * scale:.1f} {unit}"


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
