"""Poses as Blockbench computes them."""
import json

from harness import expect, near

SLACK = 0.01


def pose_agrees(corpus, case, variables):
    flags = ["--target", "bedrock", *(f"--var={name}={value}" for name, value in variables.items())]
    if "world" in case:
        flags += ["--world", "--rig", corpus.root / case["rig"], "--geometry", case["geometry"]]
    sample = corpus.sample(corpus.root / case["file"], case["clip"], [case["time"]], *flags)[0]
    for bone, channels in case["bones"].items():
        for channel, wanted in channels.items():
            got = sample["bones"][bone][channel]
            expect(near(got, wanted, SLACK), f"{bone} {channel} is {got}, not {wanted}")
    for bone, wanted in case.get("world", {}).items():
        got = sample["world"][bone]
        expect(
            near(got["pivot"], wanted["pivot"], SLACK), f"{bone} has its pivot at {got['pivot']}, not {wanted['pivot']}"
        )
        expect(
            "first_cube" not in wanted or near(got["cubes"][0], wanted["first_cube"], SLACK), f"{bone}: its cube is off"
        )


def groups(corpus):
    path = corpus.beside("golden/poses.json")
    golden = json.loads(path.read_text()) if path else {"cases": []}
    yield "poses agree with Blockbench", [
        (f"{case['clip']} at {case['time']}", pose_agrees, corpus, case, golden["vars"]) for case in golden["cases"]
    ]
