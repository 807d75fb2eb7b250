"""What recognising baked easings adds to opening a clip in the editor."""
import json
import math
import subprocess

from batch import in_turns
from screen import Screen

BONES = ("root", "waist", "body", "head", "leftArm", "rightArm", "leftLeg", "rightLeg")
EASINGS = ("outBack", "inOutSine", "inQuad", "outCubic", "outBounce", "inOutQuart", "outElastic", "inOutBack")


def file_of(rotations):
    bones = {bone: {"rotation": keys} for bone, keys in zip(BONES, rotations)}
    return {"format_version": "1.8.0", "animations": {"animation.a": {"bones": bones}}}


def eased(inputs):
    """Every one of the 32 segments is a baked easing."""
    plain = file_of(
        {str(key / 2): [round(50 * math.sin(key * 2 + bone), 1), 9 * (key % 2), 0] for key in range(5)}
        for bone in range(len(BONES))
    )
    script = "; ".join(f"select {bone} rotation; ease {easing}" for bone, easing in zip(BONES, EASINGS))
    command = [inputs.program, "run", "-", "-c", script]
    result = subprocess.run(command, input=json.dumps(plain), text=True, capture_output=True, check=True)
    return json.loads(result.stdout)


def captured():
    """Smooth motion with a key at each of 30 frames a second, on whole milliseconds as in a bake."""
    return file_of(
        {
            f"{frame / 30:.3f}": [round(40 * math.sin(frame / (5 + axis) + bone), 3) for axis in range(3)]
            for frame in range(300)
        }
        for bone in range(len(BONES))
    )


def off_the_millisecond(tree):
    """The same clip, in which nothing is searched for, since no key could be inside a bake."""
    bones = tree["animations"]["animation.a"]["bones"]
    return file_of(
        {f"{float(time) + 0.0001:.4f}": value for time, value in bone["rotation"].items()} for bone in bones.values()
    )


def seconds_to_open(inputs, path):
    with Screen([inputs.program, path], inputs.scratch) as screen:
        screen.until(b" fps")
        return screen.scheduling()[0]


def measure(inputs):
    for title, tree in (("32 baked easings", eased(inputs)), ("2,400 keys and no easing", captured())):
        searched, unsearched = inputs.scratch / "searched.json", inputs.scratch / "unsearched.json"
        searched.write_text(json.dumps(tree))
        unsearched.write_text(json.dumps(off_the_millisecond(tree)))
        a, b = in_turns(lambda: seconds_to_open(inputs, searched), lambda: seconds_to_open(inputs, unsearched))
        yield (
            f"Recognising easings when a clip opens, {title}",
            f"{a / b - 1:+.0%}: {a * 1000:.1f} against {b * 1000:.1f} ms of processor time",
            "+10%",
            a / b <= 1.1,
        )
