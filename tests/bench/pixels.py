"""Playback in pixels, and keys on a slow link while a picture is on its way."""
import json
import random
import re
import statistics
import time

from link import remote
from screen import Screen

SIDE = 480
# What kitty and xterm answer, for cells of 8 by 16 pixels on black.
COMMON_ANSWERS = "\033[6;16;8t\033]11;rgb:0000/0000/0000\033\\"
ANSWERS = {
    "kitty": f"\033_Gi=31;OK\033\\{COMMON_ANSWERS}\033[?62;c",
    "sixel": f"\033[?1;0;256S{COMMON_ANSWERS}\033[?63;1;2;4;6c",
}
IMAGE = re.compile(rb"\033_Ga=T|\033P")
# The window in which the full-screen preview has at least 60 by 30 cells, which are 480 by 480 pixels.
WINDOW = (60, 34)


def limb(name, start, step, size, joints, numbers):
    """A chain of bones with a cube each, which hangs from the body."""
    bones = []
    for joint in range(joints):
        pivot = [start[axis] + step[axis] * joint for axis in range(3)]
        cube = {
            "origin": [pivot[axis] + (step[axis] - size[axis]) / 2 for axis in range(3)],
            "size": size,
            "uv": [numbers.randrange(96), numbers.randrange(112)],
        }
        parent = bones[-1]["name"] if bones else "body"
        bones.append({"name": f"{name}{joint}", "parent": parent, "pivot": pivot, "cubes": [cube]})
    return bones


def write_texture(path, numbers):
    """Patches of six hues, each speckled in five shades, as creatures are painted."""
    hues = [(225, 130, 50), (240, 210, 140), (50, 130, 140), (190, 70, 40), (110, 90, 150), (90, 150, 70)]
    patches = [numbers.choice(hues) for _ in range(64)]
    texels = bytearray()
    for y in range(128):
        for x in range(128):
            shade = numbers.choice([0.76, 0.84, 0.92, 0.92, 1, 1, 1, 1.06])
            texels += bytes(int(level * shade) for level in reversed(patches[y // 16 * 8 + x // 16]))
    path.write_bytes(bytes([0, 0, 2] + [0] * 9 + [128, 0, 128, 0, 24, 32]) + texels)


def make_dragon(folder):
    """A textured rig of 100 bones that all move. Gives the arguments that open it."""
    numbers = random.Random(100)
    body = {"origin": [-8, 20, -6], "size": [16, 24, 12], "uv": [0, 0]}
    bones = [{"name": "body", "pivot": [0, 24, 0], "cubes": [body]}]
    bones += limb("neck", [0, 44, 0], [0, 4, -1], [7, 4, 7], 7, numbers)
    bones += limb("tail", [0, 22, 6], [0, -1, 3], [4, 4, 3], 12, numbers)
    for side, sign in (("left", 1), ("right", -1)):
        bones += limb(f"leg_{side}", [6 * sign, 20, 0], [0, -4, 0], [6, 4, 6], 5, numbers)
        bones += limb(f"arm_{side}", [8 * sign, 34, -6], [2 * sign, -3, -1], [3, 3, 3], 5, numbers)
        for rib in range(5):
            start, step = [8 * sign, 30 + 4 * rib, 6], [5 * sign, 1.5 * (rib - 1), 0]
            bones += limb(f"wing_{side}{rib}_", start, step, [5, 5, 1], 6, numbers)
    assert len(bones) == 100
    description = {"identifier": "geometry.dragon", "texture_width": 128, "texture_height": 128}
    sway = {
        bone["name"]: {"rotation": [f"math.sin(q.anim_time * 180 + {i * 20}) * {reach}" for reach in (3, 5, 4)]}
        for i, bone in enumerate(bones)
    }
    folder.mkdir()
    rig, clips, texture = folder / "dragon.geo.json", folder / "dragon.json", folder / "dragon.tga"
    rig.write_text(json.dumps({"minecraft:geometry": [{"description": description, "bones": bones}]}))
    clips.write_text(json.dumps({"animations": {"fly": {"loop": True, "animation_length": 2, "bones": sway}}}))
    write_texture(texture, numbers)
    return [clips, "--rig", rig, "--texture", texture]


def playback_rows(work, screen):
    screen.frames_for(1.5)
    before = screen.scheduling()[0]
    frames = [frame for frame in screen.frames_for(4) if IMAGE.search(frame)]
    rate = len(frames) / (screen.scheduling()[0] - before)
    sizes = [len(frame) / 1000 for frame in frames] or [0]
    yield (
        work,
        f"{rate:.0f} frames a second of processor time; {statistics.mean(sizes):.1f} kB a frame, most {max(sizes):.1f}",
        "30; 25 kB",
        rate >= 30 and max(sizes) <= 25,
    )


def measure_playback(inputs, dragon, style):
    command = [inputs.program, "render", *dragon, "--play", "--style", style, "--size", f"{SIDE}x{SIDE}"]
    with Screen(command, inputs.scratch) as screen:
        screen.until(b"\033[16t")
        screen.send(COMMON_ANSWERS)
        yield from playback_rows(f"`render --play` of 100 textured bones at {SIDE}x{SIDE}, {style}", screen)
    with Screen([inputs.program, *dragon], inputs.scratch, WINDOW) as screen:
        screen.until(b" fps")
        screen.send(f"{ANSWERS[style]}:style {style}; view front; full-screen; play\r")
        yield from playback_rows(f"The same in the editor, {style}", screen)


def key_delay(screen, round_trip):
    """A count shows in the top line as "N times". It changes nothing else, and does not stop playback."""
    start = time.perf_counter()
    screen.send("7")
    screen.until(b"times")
    return (time.perf_counter() - start - round_trip) * 1000


def measure_slow_link(inputs, dragon, style):
    """Each step changes the picture, and the next key comes at another point of its way down the link."""
    round_trip = 0.1
    with remote([inputs.program, *dragon], inputs.scratch, 8000, round_trip) as screen:
        screen.until(b" fps")
        screen.send(f"{ANSWERS[style]}:style {style}\r")
        screen.settle(1)
        start = time.perf_counter()
        screen.send("j")
        arrived = bool(IMAGE.search(screen.settle(1)))
        seconds = time.perf_counter() - start - 1
        delays = []
        for i in range(20):
            if i == 14:
                screen.send(":play\r")
            screen.send("jk"[i % 2])
            screen.frames_for(0.7 + i * 0.083)
            delays.append(key_delay(screen, round_trip))
    yield (
        f"Keys over SSH at 64 kbit/s and 100 ms, style {style}",
        f"slowest {max(delays):.0f} ms beyond the round trip; a still picture is sharp after {seconds:.1f} s",
        "300 ms",
        arrived and max(delays) <= 300,
    )


def measure(inputs):
    dragon = make_dragon(inputs.scratch / "dragon")
    for style in ANSWERS:
        yield from measure_playback(inputs, dragon, style)
    for style in ANSWERS:
        yield from measure_slow_link(inputs, dragon, style)
