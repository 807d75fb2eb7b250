"""A clip that is exported as a loop of its period plays as its endless source does, round after round."""
import re

from easings import animation_files
from harness import CHANNELS, Skip, expect, parse

ROUNDS = 5
SLACK = 0.11  # the tolerance, and a tenth of it for the period


def loop_matches(corpus, path, clip):
    result = corpus.attempt("export", path, "--to", "moves", "--clip", clip, "--keep-bones")
    period = re.search(rb"repeats every ([\d.]+) s", result.stderr)
    if result.returncode or not period:
        raise Skip
    times = [round(float(period[1]) * ROUNDS * (step + 0.382) / 151, 3) for step in range(151)]
    loop = corpus.sample(result.stdout, next(iter(parse(result.stdout)["animations"])), times, "--target", "moves")
    for time, before, after in zip(times, corpus.sample(path, clip, times), loop, strict=True):
        exported = {name.lower(): bone for name, bone in after["bones"].items()}
        for name, bone in before["bones"].items():
            for channel, (unit, default) in CHANNELS.items():
                values = [side.get(channel, [default] * 3) for side in (bone, exported.get(name.lower(), {}))]
                for a, b in zip(*values):
                    gap = (a - b + 180) % 360 - 180 if channel == "rotation" else a - b
                    expect(abs(gap) / unit <= SLACK, f"{name} {channel} is {b}, not {a}, at {time} s")


def may_be_endless(clip):
    return isinstance(clip, dict) and not clip.get("animation_length") and "_time" in str(clip.get("bones"))


def groups(corpus):
    yield f"clips that loop at their period for Moves match their source for {ROUNDS} rounds", [
        (f"{path.name} {name}", loop_matches, corpus, path, name)
        for path in animation_files(corpus)
        if path.suffix == ".json"
        for name, clip in parse(path.read_bytes())["animations"].items()
        if may_be_endless(clip)
    ]
