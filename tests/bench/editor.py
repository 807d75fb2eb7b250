"""The editor on a terminal of 120x40."""
import statistics
import time

from batch import compared, in_turns, seconds_of
from pixels import make_dragon
from screen import Screen

PRESSES = 600


def first_frame(inputs):
    with Screen([inputs.program, inputs.large], inputs.scratch) as screen:
        screen.until(b" fps")
        return time.perf_counter() - screen.started


def opened(inputs, path):
    screen = Screen([inputs.program, path], inputs.scratch)
    screen.until(b" fps")
    screen.send(f":{inputs.selection}\r")
    screen.settle()
    return screen


def key_delays(inputs, path):
    """Nudges, with undo and redo among them."""
    delays = []
    with opened(inputs, path) as screen:
        for i in range(PRESSES):
            start = time.perf_counter()
            screen.send("++)-u\x12"[i % 6])
            screen.frame()
            delays.append(time.perf_counter() - start)
            screen.settle(0.005)
    return statistics.median(delays) * 1000, statistics.quantiles(delays, n=100)[98] * 1000


def crowd_rate(inputs):
    path, texture = inputs.crowded_pack()
    with Screen([inputs.program, path, "--texture", texture], inputs.scratch) as screen:
        screen.until(b" fps")
        screen.send(":style blocks; full-screen; play\r")
        screen.frames_for(1)
        before = screen.scheduling()[0]
        frames = screen.frames_for(3)
        return len(frames) / (screen.scheduling()[0] - before)


def answer(screen, keys):
    screen.send(keys)
    return screen.frame() + screen.settle(0.03)


def step_sizes(screen):
    """The bytes of a step up and a step down between each two rows, from the root to the last row."""
    screen.send(":row -9999\r")
    screen.settle()
    sizes = []
    while True:
        # A step down may scroll. Going back up and down again does not.
        screen.send("j")
        if screen.frame(2) is None:
            return sizes
        screen.settle(0.03)
        sizes += [len(answer(screen, key)) for key in "kj"]


def ascii_rows(rig, screen):
    sizes = step_sizes(screen)
    over = sum(size >= 1000 for size in sizes)
    yield (
        f"A cursor step that does not scroll, in ASCII: {rig}",
        f"{statistics.mean(sizes):.0f} bytes on average; most {max(sizes)}; {over} of {len(sizes)} miss",
        "1,000",
        over == 0,
    )
    screen.send(":loop on; play\r")
    size = statistics.mean(map(len, screen.frames_for(4)[1:]))
    yield (f"ASCII playback: {rig}", f"{size:.0f} bytes a frame", "1,500", size < 1500)


def measure(inputs):
    a, b = in_turns(lambda: first_frame(inputs), lambda: seconds_of(["jq", ".", inputs.large]))
    yield ("First frame, with the rig, beside `jq .`", compared(a, b, "ms", 1000), "0.25", a / b <= 0.25)
    for path in (inputs.large, inputs.tenfold):
        median, worst = key_delays(inputs, path)
        yield (
            f"Edit key to painted frame, {path.stat().st_size / 1e6:.1f} MB",
            f"{worst:.1f} ms at the 99th percentile; median {median:.1f}",
            "5 ms",
            worst < 5,
        )
    rate = crowd_rate(inputs)
    yield (
        "4,500 textured cubes on 500 bones, full screen",
        f"{rate:.0f} frames a second of processor time",
        "60",
        rate >= 60,
    )

    with opened(inputs, inputs.large) as screen:
        answer(screen, ":style ascii\r")
        screen.settle()
        before = screen.scheduling()[1]
        sent = len(screen.settle(3) + screen.pending)
        woken = screen.scheduling()[1] - before
        yield ("Idle for 3 s", f"{sent} bytes, {woken} wake-ups", "none", sent == woken == 0)
        yield from ascii_rows("the large file", screen)
    with Screen([inputs.program, *make_dragon(inputs.scratch / "ascii")], inputs.scratch) as screen:
        screen.until(b" fps")
        answer(screen, ":style ascii\r")
        yield from ascii_rows("100 textured bones", screen)
