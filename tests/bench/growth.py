"""Every command and subcommand, on an input and on one ten times its size."""
import json
import re
import subprocess

from batch import mebibytes_of, seconds_of
from harness import quoted

# Sorting and the processor's caches cost a little more than linear.
ALLOWED = 15

# What a command needs beside its name; {t} is a key's time.
SCRIPTS = {
    "clip": "",
    "new": "new fresh",
    "duplicate": "duplicate fresh",
    "copy-clip": "copy-clip! {scratch}/copied.json",
    "rename-effect": "effect sound bang; rename-effect bang pop",
    "rename": "rename fresh",
    "rename-bone": "rename-bone {bone} fresh",
    "length": "length 2000",
    "loop": "loop hold",
    "property": "property blend_weight 1",
    "effect": "effect sound bang",
    "add-effect": "add-effect sound bang",
    "merge": "merge {other}",
    "goto": "goto end",
    "select": "select * * 0..",
    "select-effects": "effect sound bang; select-effects sound",
    "key": "select {bone} rotation 0.123; key 1 2 3",
    "set": "set 1 _ _",
    "pre": "pre 1 _ _",
    "post": "post 1 _ _",
    "offset": "offset 1 2 3",
    "multiply": "multiply 2",
    "tween": "select {bone} rotation; tween",
    "falloff": "falloff 2000; select {bone} rotation 0.123; key; set 1 2 3",
    "stagger": "select {chain}; select-children; stagger 0.013",
    "default-lerp": "default-lerp step; select {bone} rotation 0.123; key 1 2 3",
    "handle": "target pal; handle right 0.003 1 2 3",
    "paste": "copy; goto 0.002; paste",
    "lerp": "lerp catmullrom",
    "close-loop": "length 1100; close-loop",
    "find-pop": "select {bone} rotation 0.123; key 170 0 0; select *; find-pop",
    "ease": "target moves; ease easeInQuad",
    "move": "move 1",
    "stretch": "stretch 1.1",
    "speed": "speed 2",
    "shift": "shift 0.255",
    "snap": "snap! 20",
    "bake": "select {bone} rotation; lerp catmullrom; bake",
    "turn": "select {bone} rotation 0.123; turn x 5",
    "turn-about": "select {bone} rotation 0.123; turn-about 1 2 3 5",
    "slide": "select {bone} position 0.123; slide 1 2 3",
    "reach": "select {bone} rotation 0.123; reach 1 2 3",
    "reach-by": "select {bone} rotation 0.123; reach-by 0 1 0",
    "pull": "select {bone} rotation 0.123; pull 1 2 3 3 2 1",
    "swivel": "select {bone} rotation 0.123; swivel 20",
    "pin": "select {bone} rotation 0.1..0.3; pin 0.1",
    "plant": "select {bone} rotation 0.1..0.3; plant 0.1",
    "ground": "select {bone} rotation; ground; move 0.003; ground",
    "check": "fix; check",
    "ignore": "ignore loop-seam",
    "mirror": "mirror fresh",
    "symmetrize": "select {sided}; symmetrize 0.5",
    "symmetry": "symmetry; select {sided} rotation; offset 1 0 0",
    "retarget": "retarget bedrock-player",
    "retarget-from": "retarget-from pal-player",
    "pair": "pair a b; flip",
    "negate": "negate v.a",
    "target": "target geckolib",
    "rig": "rig player",
    "reparent": "reparent {bone} none",
    "var": "var v.a 1",
    "export": "export bedrock {scratch}/out.json",
    "open": "open {large}",
    "times": 'times 3 "offset 1 0 0"',
    "repeat": "offset 1 0 0; repeat",
    "undo": "offset 1 0 0; undo",
    "redo": "offset 1 0 0; undo; redo",
    "write": "write {scratch}/out.json",
}
SUBCOMMANDS = [
    "list {file}",
    "check {file}",
    "sample {file} --clip {clip} --time 1",
    "render {file} --clip {clip}",
    "mirror {file}",
    "retarget {file} --onto bedrock-player",
    "export {file} --to geckolib",
    "export {file} --to bedrock",
    "diff {file} {changed}",
    "simulate {file} --clip {clip} --time 1",
    "run {file} -c {nudge} --dry-run",
]


def command_lines(inputs, path, names):
    usage = subprocess.run([inputs.program, "run", "--help"], capture_output=True, text=True).stdout
    words = {**{key: quoted(name) for key, name in names.items()}, "scratch": inputs.scratch, "large": inputs.large}
    for name in re.findall(r"^  ([a-z-]+)", usage.split("Commands:")[1], re.M):
        yield (
            name,
            [
                inputs.program,
                "run",
                path,
                "--clip",
                names["clip"],
                "-c",
                SCRIPTS.get(name, name).format(**words),
            ],
        )
    changed = path.with_name("changed." + path.name)
    subprocess.run(
        [inputs.program, "run", path, "--clip", names["clip"], "-c", "offset 1 0 0", "-o", changed],
        check=True,
        capture_output=True,
    )
    for line in SUBCOMMANDS:
        yield (
            re.sub(r" (--\w+ )?{\w+}", "", line),
            [
                inputs.program,
                *(word.format(file=path, changed=changed, nudge="offset 1 0 0", **names) for word in line.split()),
            ],
        )


def worst_growth(inputs, small, big, names):
    """A command that refuses the smaller input is not measured, and is named."""
    times, memory, refused = {}, {}, []
    for (name, a), (_, b) in zip(command_lines(inputs, small, names), command_lines(inputs, big, names)):
        statuses = (0, 1) if name in ("check", "diff") else (0,)
        try:
            times[name] = min(seconds_of(b, statuses) for _ in range(2)) / min(
                seconds_of(a, statuses) for _ in range(3)
            )
            memory[name] = mebibytes_of(b) / mebibytes_of(a)
        except RuntimeError:
            refused.append(name)
    slowest, fattest = max(times, key=times.get), max(memory, key=memory.get)
    over = [f"{name} x{ratio:.0f}" for name, ratio in times.items() if ratio > ALLOWED and name != slowest]
    text = (
        f"{len(times)} measured; at worst time x{times[slowest]:.1f} (`{slowest}`), "
        f"memory x{memory[fattest]:.1f} (`{fattest}`)"
    )
    return (
        "; ".join([text, *over] + [f"refused: {', '.join(refused)}"] * bool(refused)),
        f"x10, or x{ALLOWED} with sorting",
        max(times[slowest], memory[fattest]) <= ALLOWED,
    )


def project_of(inputs, cubes):
    """A Blockbench project with ten cubes in each group, and one key on each group."""
    def uuid(kind, number):
        return f"{kind:08x}-0000-0000-0000-{number:012x}"

    faces = {side: {"uv": [0, 0, 1, 1]} for side in ("north", "east", "south", "west", "up", "down")}
    corners = [[i % 20, i // 20 % 20, i // 400] for i in range(cubes)]
    groups = range(cubes // 10)
    key = {"channel": "rotation", "time": 0, "data_points": [{"x": 1, "y": 2, "z": 3}]}
    project = {
        "meta": {"format_version": "5.0", "model_format": "bedrock"},
        "elements": [
            {"uuid": uuid(1, i), "type": "cube", "from": corner, "to": [x + 1 for x in corner], "faces": faces}
            for i, corner in enumerate(corners)
        ],
        "groups": [{"uuid": uuid(2, i), "name": f"bone{i}"} for i in groups],
        "outliner": [{"uuid": uuid(2, i), "children": [uuid(1, 10 * i + j) for j in range(10)]} for i in groups],
        "animations": [
            {"uuid": uuid(3, 0), "name": "sway", "animators": {uuid(2, i): {"keyframes": [key]} for i in groups}}
        ],
    }
    path = inputs.scratch / f"cubes{cubes}.bbmodel"
    path.write_text(json.dumps(project, separators=(",", ":")))
    return path


def project_growth(inputs):
    """A small picture needs the whole model to be read, and little else."""
    small, big = (
        min(seconds_of([inputs.program, "render", path, "--size", "20x10"]) for _ in range(5))
        for path in (project_of(inputs, 1000), project_of(inputs, 8000))
    )
    allowed = ALLOWED * 8 // 10
    text = f"x{big / small:.1f}: {big * 1000:.1f} against {small * 1000:.1f} ms"
    return text, f"x8, or x{allowed} with sorting", big / small <= allowed


def write_clip(path, clip):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format_version": "1.8.0", "animations": {"animation.a.b": clip}}))


def diff_of_export(inputs, count):
    """Every clip gets another name in the export."""
    project, export = inputs.scratch / f"clips{count}.bbmodel", inputs.scratch / f"clips{count}.json"
    clips = [{"name": f"walk{i}", "length": 1} for i in range(count)]
    project.write_text(json.dumps({"meta": {"model_format": "bedrock"}, "outliner": [], "animations": clips}))
    command = [inputs.program, "export", project, "--to", "bedrock", "-o", export]
    subprocess.run(command, check=True, capture_output=True)
    return [inputs.program, "diff", project, export, "--target", "bedrock"]


def rename_in_timeline(inputs, count):
    pack = inputs.scratch / f"timeline{count}"
    timeline = {str(i): "v.a = 1;" for i in range(count)}
    write_clip(pack / "animations" / "a.json", {"timeline": timeline, "sound_effects": {"0": {"effect": "bang"}}})
    return [inputs.program, "rename", pack, "--effect", "bang", "--as", "pop"]


def symmetrize_molang(inputs, count):
    path = inputs.scratch / f"legs{count}.json"
    bones = {f"left_leg{i}": {"rotation": ["q.anim_time", 0, 0]} for i in range(count)}
    write_clip(path, {"animation_length": 1, "loop": True, "bones": bones})
    return [inputs.program, "run", path, "-c", "select left_*; symmetrize 0.5"]


def count_growth(inputs):
    lines = {
        "`diff` with an export, in clips": diff_of_export,
        "`rename --effect`, in timeline entries": rename_in_timeline,
        "`symmetrize`, in bones with Molang": symmetrize_molang,
    }
    ratios = {}
    for name, line_for in lines.items():
        small, big = (min(map(seconds_of, [line_for(inputs, count)] * 3)) for count in (1000, 10000))
        ratios[name] = big / small
    text = "; ".join(f"{name} x{ratio:.1f}" for name, ratio in ratios.items())
    return text, f"x10, or x{ALLOWED} with sorting", max(ratios.values()) <= ALLOWED


def merge_lines(inputs, path, clips):
    """Both sides change every key of the clips: on different axes, on one axis, and one side by retiming."""
    edits = {"x": "offset 1 0 0", "y": "offset 0 1 0", "more": "offset 2 0 0", "slow": "stretch 2"}
    sides = {name: inputs.scratch / f"{name}.{path.name}" for name in edits}
    for name, edit in edits.items():
        command = [inputs.program, "run", path, "--each", clips, "-c", edit, "-o", sides[name]]
        subprocess.run(command, check=True, capture_output=True)
    return {name: [inputs.program, "merge-file", path, sides["x"], sides[name]] for name in ("y", "more", "slow")}


def merge_growth(inputs, small, big, clips):
    lines = [merge_lines(inputs, path, clips) for path in (small, big)]
    words = {"y": "clean", "more": "all in conflict", "slow": "retimed"}
    seconds = [{name: min(seconds_of(line[name], (0, 1)) for _ in range(3)) for name in words} for line in lines]
    ratios = {name: seconds[1][name] / seconds[0][name] for name in words}
    return (
        "; ".join(f"{words[name]} x{ratios[name]:.1f} ({seconds[1][name] * 1000:.0f} ms)" for name in words),
        f"x10, or x{ALLOWED} with sorting",
        max(ratios.values()) <= ALLOWED,
    )


def measure(inputs):
    yield ("`merge-file` at ten times the large file", *merge_growth(inputs, inputs.large, inputs.tenfold, "*"))
    yield (
        "`merge-file` on 100,000 keys against 10,000",
        *merge_growth(inputs, inputs.long_channel(10000), inputs.long_channel(100000), "long"),
    )
    yield ("Reading and drawing a project of 8,000 cubes against 1,000", *project_growth(inputs))
    yield ("10,000 clips, timeline entries or bones against 1,000", *count_growth(inputs))
    sided = next((bone for bone in inputs.clips[inputs.clip]["bones"] if "right" in bone.lower()), inputs.bone)
    other = next(name for name in inputs.clips if name != inputs.clip)
    yield (
        "Every command at ten times the large file",
        *worst_growth(
            inputs,
            inputs.large,
            inputs.tenfold,
            {"clip": inputs.clip, "bone": inputs.bone, "sided": sided, "other": other, "chain": "*"},
        ),
    )
    yield (
        "Every command on 100,000 keys against 10,000",
        *worst_growth(
            inputs,
            inputs.long_channel(10000),
            inputs.long_channel(100000),
            {"clip": "long", "bone": "right_arm", "sided": "right_arm", "other": "other", "chain": "root"},
        ),
    )
