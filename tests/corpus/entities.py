"""Mojang's entities on the stage."""
import json
import math

from harness import expect, largest_gap, parse

TIMES = [i / 8 for i in range(81)]


def simulate(corpus, entity, times, *flags):
    report = corpus.run(
        "simulate", corpus.root / "vanilla", "--entity", entity, "--time", ",".join(map(str, times)), "--json", *flags
    )
    return json.loads(report)["samples"]


def numbers_in(tree):
    if isinstance(tree, (dict, list)):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from numbers_in(item)
    elif not isinstance(tree, str):
        yield tree


def stays_finite(corpus, entity):
    samples = simulate(corpus, entity, TIMES, "--set", "speed=4.3", "--set", "target=5,3,20")
    expect(
        all(n is not None and abs(n) < 1e6 for n in numbers_in(samples)), "a value is not finite, or is at the limit"
    )


def leg_swings(corpus, entity, leg, amplitude):
    """At 4.3 blocks a second the swing gains 17.2 a second, and a stride is 360 / 38.17 of it."""
    times = [3 + i / 500 for i in range(2000)]
    angles = [sample["bones"][leg]["rotation"][0] for sample in simulate(corpus, entity, times, "--set", "speed=4.3")]
    rises = [t for t, a, b in zip(times, angles, angles[1:]) if a < 0 <= b]
    period = (rises[-1] - rises[0]) / (len(rises) - 1)
    expect(math.isclose(max(angles), amplitude, abs_tol=0.05), f"it swings by {max(angles)}")
    expect(math.isclose(period, 360 / 38.17 / 17.2, abs_tol=0.001), f"a stride takes {period} s")
    expect(
        all(s["bones"][leg]["rotation"][0] == 0 for s in simulate(corpus, entity, TIMES, "--set", "speed=0")),
        "it moves at rest",
    )


def bake_plays_the_same(corpus, entity):
    flags = ["--set", "speed=3", "--set", "look_yaw=40"]
    times = [i / 1000 for i in range(0, 1501, 7)]
    baked = corpus.run(
        "simulate", corpus.root / "vanilla", "--entity", entity, "--time", 1.5, "--bake", "animation.baked", *flags
    )
    gap = largest_gap(simulate(corpus, entity, times, *flags), corpus.sample(baked, "animation.baked", times))
    expect(gap <= 0.1, f"off by {gap} degrees")


def groups(corpus):
    files = sorted((corpus.root / "vanilla/entity").glob("*.json"))
    ids = sorted({parse(path.read_bytes())["minecraft:client_entity"]["description"]["identifier"] for path in files})
    yield "vanilla entities stay finite for ten seconds", [(id, stays_finite, corpus, id) for id in ids]
    legs = [("pig", "leg0", 80 * 0.86), ("zombie", "leftleg", 1.4 * 57.3 * 0.86)] if ids else []
    yield "legs swing as far and as fast as the formula says", [(leg[0], leg_swings, corpus, *leg) for leg in legs]
    yield "baked entities play like their source", [(id, bake_plays_the_same, corpus, id) for id in ids]
