"""Drags that pose a rig of 100 textured bones, on a terminal of 120x40."""
import itertools
import math
import re
import statistics
import time

from pixels import ANSWERS, IMAGE, make_dragon
from screen import Screen

EVENTS = 600
GOAL_MS = 16
# A move toward the pivot turns nothing, so a few frames have no new picture.
LEAST_IMAGES = EVENTS * 9 // 10
ESCAPES = re.compile(r"\033(\[[0-9;?]*[A-Za-z]|\(B)")


def mouse(button, cell, ending="M"):
    return f"\033[<{button};{cell[0]};{cell[1]}{ending}"


def whole_text(screen):
    """Ctrl+L repaints everything, where a frame would send only the letters that changed."""
    screen.send("\x0c")
    return ESCAPES.sub("", (screen.frame() + screen.settle(0.05)).decode(errors="replace"))


def find_wing_tip(screen):
    """Clicks inward from the preview's right edge, until the inspector names the last bone of a wing's rib."""
    for cell in itertools.product(range(118, 90, -3), range(6, 30, 3)):
        screen.send(mouse(0, cell) + mouse(0, cell, "m"))
        screen.settle(0.05)
        if re.search(r"wing_\w+_5 rotation", whole_text(screen)):
            return cell
    raise RuntimeError("no click found the tip of a wing")


def loop_from(start):
    """An ellipse of cells that touches the start, without end. No cell follows itself."""
    angles = (step * math.tau / 48 for step in itertools.count())
    cells = ((start[0] + round(8 * math.cos(angle)) - 8, start[1] + round(4 * math.sin(angle))) for angle in angles)
    return (cell for cell, _ in itertools.groupby(cells))


def drag_delays(screen, tool, start):
    """Gives each event's milliseconds on the clock and on the processor, and how many frames had an image."""
    screen.send(f":pose {tool}\r")
    screen.settle()
    screen.send(mouse(0, start))
    screen.settle()
    delays, work, images = [], [], 0
    for cell in itertools.islice(loop_from(start), 1, EVENTS + 1):
        worked, began = screen.scheduling()[0], time.perf_counter()
        screen.send(mouse(32, cell))
        frame = screen.frame()
        delays.append((time.perf_counter() - began) * 1000)
        images += bool(IMAGE.search(frame))
        screen.settle(0.005)
        work.append((screen.scheduling()[0] - worked) * 1000)
    # The loop may have ended where it began. The star of unsaved changes proves that this was no orbit.
    end = (start[0] - 8, start[1] + 3)
    screen.send(mouse(32, end) + mouse(0, end, "m"))
    screen.settle()
    screen.send("\x0c")
    screen.until(b"dragon.json*")
    return delays, work, images


def percentile_99(values):
    return statistics.quantiles(values, n=100)[98]


def measure(inputs):
    dragon = make_dragon(inputs.scratch / "drags")
    for style, tool in itertools.product(("blocks", *ANSWERS), ("turn", "move", "reach")):
        with Screen([inputs.program, *dragon], inputs.scratch) as screen:
            screen.until(b" fps")
            screen.send(":style blocks; view front; pose\r")
            screen.settle()
            tip = find_wing_tip(screen)
            screen.send(f"{ANSWERS.get(style, '')}:style {style}\r")
            delays, work, images = drag_delays(screen, tool, tip)
        # A frame that left its picture for later would be quick, but would not count as painted.
        is_painted = style == "blocks" or images >= LEAST_IMAGES
        yield (
            f"Drag event to painted frame, 100 textured bones, {style}: {tool}",
            f"{percentile_99(delays):.1f} ms at the 99th percentile; median {statistics.median(delays):.1f}; "
            f"{percentile_99(work):.1f} ms of processor time",
            f"{GOAL_MS} ms",
            is_painted and percentile_99(delays) < GOAL_MS,
        )
