"""Work on whole packs, and on one very large file. All its inputs are generated."""
import json
import statistics
import time

from batch import compared, in_turns, seconds_of
from generated import LAYOUTS, Creature, Pack, blockbench_text
from screen import Screen

SMALL, LARGE = 1000, 10000
ROUNDS = 7
ALLOWED_GROWTH = 12
HUGE_FILE_BYTES = 18_000_000
PRESSES = 120


def check(inputs, pack):
    return seconds_of([inputs.program, "check", pack.folder])


def mirror(inputs, pack):
    """It exits with 1, since some clips have no twin."""
    return seconds_of([inputs.program, "mirror", "--check", *pack.animations], (1,))


def first_frame(inputs, pack):
    with Screen([inputs.program, pack.folder], inputs.scratch) as screen:
        screen.until(b"find clip:")
        return time.perf_counter() - screen.started


def until_all_are_listed(screen):
    """The frame that shows the hint may end with no status request, so unfinished frames count too."""
    deadline = time.perf_counter() + 20
    while b"Enter opens" not in (screen.frame(0.002) or screen.pending):
        if time.perf_counter() > deadline:
            raise RuntimeError("the list of clips was never completed")


def whole_list(inputs, pack):
    """Keys wait until the rest of the pack has been read, which is when the list shows its hint."""
    with Screen([inputs.program, pack.folder], inputs.scratch) as screen:
        until_all_are_listed(screen)
        return time.perf_counter() - screen.started


def open_stage(inputs, pack):
    """From the key that opens the stage on the pack's first clip, to the stage's first frame."""
    with Screen([inputs.program, pack.folder], inputs.scratch) as screen:
        until_all_are_listed(screen)
        screen.send("\r")
        screen.settle()
        start = time.perf_counter()
        screen.send("\x11")
        screen.until(b"stage  ")
        return time.perf_counter() - start


def beside_jq(work, inputs, pack, goal):
    jq = ["jq", "empty", *pack.animations, *pack.rigs]
    ours, theirs = in_turns(lambda: work(inputs, pack), lambda: seconds_of(jq), ROUNDS)
    return compared(ours, theirs, "ms", 1000), f"{goal:.2f}", ours / theirs <= goal


def growth(work, inputs, small, large):
    before, after = in_turns(lambda: work(inputs, small), lambda: work(inputs, large), ROUNDS)
    measured = f"x{after / before:.1f}: {after * 1000:.1f} against {before * 1000:.1f} ms"
    return measured, f"x{ALLOWED_GROWTH}", after / before <= ALLOWED_GROWTH


def huge_file(folder):
    """One creature with thousands of clips. One in ten keys a misspelled bone, to have findings."""
    creature = Creature(1)
    some_clips = [creature.clip() for _ in range(100)]
    for clip in some_clips[::10]:
        clip["bones"][creature.bones[-1] + "x"] = {"rotation": [1, 2, 3]}
    some_clips[0]["bones"][creature.name] = {"rotation": creature.keys(some_clips[0]["animation_length"])}
    texts = [blockbench_text(clip).replace("\n", "\n\t\t") for clip in some_clips]
    count = HUGE_FILE_BYTES * len(texts) // sum(map(len, texts))
    members = (f"\t\t{json.dumps(creature.clip_name(i))}: {texts[i % len(texts)]}" for i in range(count))
    folder.mkdir()
    (folder / f"{creature.name}.geo.json").write_text(creature.rig(creature.name))
    path = folder / f"{creature.name}.animation.json"
    path.write_text('{\n\t"format_version": "1.8.0",\n\t"animations": {\n' + ",\n".join(members) + "\n\t}\n}\n")
    return path, f"clip {creature.clip_name(0)}; select {creature.name} rotation 0"


def edit_with_findings(inputs):
    path, selection = huge_file(inputs.scratch / "huge")
    delays = []
    with Screen([inputs.program, path], inputs.scratch) as screen:
        screen.until(b" fps")
        screen.send("!")
        screen.until(b"unknown-bone")
        screen.send(f":{selection}\r")
        screen.settle()
        for i in range(PRESSES):
            start = time.perf_counter()
            screen.send("++)-u\x12"[i % 6])
            screen.frame()
            delays.append((time.perf_counter() - start) * 1000)
            screen.settle(0.005)
    slow = statistics.quantiles(delays, n=20)[18]
    return (
        f"An edit with the findings open, {path.stat().st_size / 1e6:.0f} MB",
        f"{slow:.1f} ms at the 95th percentile; median {statistics.median(delays):.1f}",
        "16 ms",
        slow < 16,
    )


def measure(inputs):
    for layout in LAYOUTS:
        small, large = (Pack(inputs.scratch / f"{layout}{size}", layout, size) for size in (SMALL, LARGE))
        yield (f"{layout}: `check` of {LARGE:,} files, beside `jq empty`", *beside_jq(check, inputs, large, 1))
        yield (f"{layout}: first frame on them, beside the same", *beside_jq(first_frame, inputs, large, 0.25))
        yield (f"{layout}: all their clips listed, beside the same", *beside_jq(whole_list, inputs, large, 1))
        for name, work in (("`check`", check), ("`mirror --check`", mirror), ("opening the stage", open_stage)):
            yield (f"{layout}: {name} at ten times the files", *growth(work, inputs, small, large))
    yield edit_with_findings(inputs)
