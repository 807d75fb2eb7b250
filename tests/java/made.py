"""Sources that try each rule: curves of every target, hostile names, and clips too large for one method."""
import json
import math
import random

NAMES = [
    'quote"', "back\\slash\\", "\\u0022); int x; //", "\\\\u000a", "\\\u00e9", "*/ class A {} /*", "new\nline\r",
    "\1\x7f7", "class", "_", "9lives", "walk", "Walk", "WALK", "walk_2", "\u8d70", "\u8dd1", "\U0001f40d", "\u2028",
    "../../up", "con", "Keyframe", "Part1", "%s%n", "x" * 400,
]
TARGETS = ("bedrock", "moves", "geckolib", "geckolib5", "cobblemon", "ysm", "tacz", "pal")
UNITS = {"rotation": 90, "position": 8, "scale": 1.5}


def file_of(clips):
    return {"format_version": "1.8.0", "animations": clips}


def random_key(chance, target, unit):
    def vector():
        return [round(chance.uniform(-unit, unit), 2) for _ in range(3)]

    easing = chance.choice(("easeInOutSine", "easeOutBounce", "easeInBack", "easeInExpo"))
    forms = [vector(), vector(), {"pre": vector(), "post": vector()}, {"post": vector(), "lerp_mode": "catmullrom"}]
    if target in ("geckolib", "geckolib5", "pal"):
        forms.append({"vector": vector(), "easing": easing})
    if target == "moves":
        forms.append({"post": vector(), "easing": easing})
    if target not in ("moves", "tacz"):
        forms.append([f"math.sin(query.anim_time * 400) * {unit}", 0, 1])
    return chance.choice(forms)


def random_clip(chance, target):
    """Keys lie on and off whole milliseconds, may start late, and may run past the end."""
    bones = {}
    for bone in ("head", "body"):
        bones[bone] = {}
        for channel, unit in UNITS.items():
            times = sorted(chance.sample(range(16), chance.randint(1, 6)))
            keys = [random_key(chance, target, unit) for _ in times]
            if chance.random() < 0.3:
                keys = [{"post": [chance.uniform(-unit, unit), 0, 1], "lerp_mode": "catmullrom"} for _ in times]
            bones[bone][channel] = {f"{time / 24:.4f}": key for time, key in zip(times, keys)}
    length = chance.choice((0.5, 0.5417, 0.625, 0.7))
    return {"loop": chance.choice((True, False, "hold_on_last_frame")), "animation_length": length, "bones": bones}


def wave(count, step):
    return {f"{i * step:.3f}": [round(40 * math.sin(i), 2), i / 7, -i / 3] for i in range(count)}


def large_files():
    """Each passes another of javac's limits: code in a method, constants in a class, calls in a chain."""
    yield "long_channel", {"long": {"bones": {"a": {"rotation": wave(18000, 0.002)}, "b": {"scale": [1, 2, 3]}}}}
    yield "many_bones", {"crowd": {"bones": {f"b{i}": {"position": [i, 0, 1]} for i in range(2500)}}}
    yield "many_clips", {f"c{i}": {"bones": {"a": {"scale": wave(60, 0.001)}}} for i in range(40)}
    yield "full_method", {"full": {"bones": {"a": {"scale": wave(1798, 0.001)}}}}


def write_all(folder):
    """Yields each source's path and its target."""
    def written(name, clips):
        (folder / f"{name}.json").write_text(json.dumps(file_of(clips)))
        return folder / f"{name}.json"

    chance = random.Random(1)
    for target in TARGETS:
        yield written(target, {f"animation.{target}.c{i}": random_clip(chance, target) for i in range(8)}), target
    named = {name: {"bones": {name: {"rotation": [i, 2, 3]}}} for i, name in enumerate(NAMES)}
    yield written("names", named), "geckolib"
    late_ramp = {"0.0": [0, 0, 0], "40.0005": {"pre": [0, 0, 0], "post": [360, 0, 0]}, "40.1": [0, 0, 0]}
    yield written("late", {"ramp": {"bones": {"a": {"rotation": late_ramp}}}}), "geckolib"
    for name, clips in large_files():
        yield written(name, clips), "bedrock"
