"""Clips of real creatures, retargeted onto other real creatures."""
import json
import math

from harness import Skip, expect, parse

# What each bone of Dragonite should follow in Charizard's walk. Its left side is like its right.
DRAGONITE = {
    "body": "body", "torso": "torso", "chest": "torso2", "neck": "neck", "head": "head", "jaw": "jaw",
    "arm_right": "arm_right", "arm_right2": "forearm_right", "hand_right": "hand_right",
    "wing_right": "wing_right_base", "tail1": "tail", "tail6": "tail5",
    "leg_right": "leg_right", "leg_right2": "knee_right", "foot_right": "foot_right",
    "toe_outer_right": "claw_right_outer",
}


def creatures(corpus):
    """Each creature's animation file and rig, by its name."""
    mods = corpus.beside("mods/cobblemon")
    found = {}
    for path in sorted(mods.rglob("*.animation.json")) if mods else []:
        name = path.name.split(".")[0]
        rigs = sorted(mods.rglob(f"{name}.geo.json"))
        if rigs:
            found[name] = (path, rigs[0])
    return found


def retarget(corpus, path, clip, rig):
    result = json.loads(corpus.run("retarget", path, "--clip", clip, "--onto", rig, "--json"))
    return result["output"].encode(), result["retargets"][0]


def pivots(corpus, source, clip, rig, times):
    samples = corpus.sample(source, clip, times, "--world", "--rig", rig, "--target", "cobblemon")
    return [{name: bone["pivot"] for name, bone in sample["world"].items()} for sample in samples]


def degrees_between(a, b):
    return math.degrees(math.acos(min(1, sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b))))


def charizard_walks_on_dragonite(corpus):
    found = creatures(corpus)
    if "charizard" not in found or "dragonite" not in found:
        raise Skip
    (path, own_rig), rig, clip = found["charizard"], found["dragonite"][1], "animation.charizard.ground_walk"
    text, report = retarget(corpus, path, clip, rig)
    pairs = {pair["onto"]: pair["from"] for pair in report["pairs"]}
    for bone, source in DRAGONITE.items():
        for side in ("right", "left"):
            got = pairs.get(bone.replace("right", side))
            expect(got == source.replace("right", side), f"{bone} follows {got}")
    before, after = (parse(data)["animations"][clip]["bones"] for data in (path.read_bytes(), text))
    expect(after["hand_left"] == before["hand_left"], "the hand's Molang was changed")
    times = [step * 0.23 for step in range(17)]
    for a, b in zip(pivots(corpus, path, clip, own_rig, times), pivots(corpus, text, clip, rig, times)):
        # Charizard's head is modelled looking up, along its tongue.
        lines = [(a, "tongue", "tongue3"), (b, "head", "muzzle")], [(a, "tail", "tail2"), (b, "tail1", "tail2")]
        for line in lines:
            gap = degrees_between(*([q - p for p, q in zip(at[start], at[end])] for at, start, end in line))
            expect(gap < 15, f"{line[1][1]} points {gap:.0f} degrees away from its source")
    keyed = sum(pair["from"] in before for pair in report["pairs"])
    print(f"      Charizard's walk on Dragonite: {len(pairs)} pairs, for {keyed} of its {len(before)} keyed bones")


def moves_only_bones_of_the_rig(corpus, path, clip, own_rig, rig):
    text, report = retarget(corpus, path, clip, rig)
    bones, own_bones = (
        {bone["name"] for bone in parse(file.read_bytes())["minecraft:geometry"][0]["bones"]} for file in (rig, own_rig)
    )
    strangers = parse(path.read_bytes())["animations"][clip]["bones"].keys() - own_bones
    unmatched = parse(text)["animations"][clip].get("bones", {}).keys() - bones - strangers
    expect(not unmatched, f"the rig lacks {sorted(unmatched)}")
    for pair in report["pairs"]:
        sides = {side for side in ("left", "right") for name in (pair["from"], pair["onto"]) if side in name}
        expect(len(sides) < 2, f"{pair['from']} pairs with {pair['onto']}")
    if rig == own_rig and not strangers:
        whole = corpus.run("retarget", path, "--clip", clip, "--onto", rig, "--dry-run")
        expect(not whole, "its own rig changed it")


def groups(corpus):
    found = creatures(corpus)
    yield "Charizard's walk fits Dragonite", [("walk", charizard_walks_on_dragonite, corpus)]
    yield "walks fit every other creature, and stay as they are on their own", [
        (f"{clip} onto {other}", moves_only_bones_of_the_rig, corpus, path, clip, own_rig, rig)
        for path, own_rig in found.values()
        for clip in parse(path.read_bytes())["animations"]
        if clip.endswith(".ground_walk")
        for other, (_, rig) in found.items()
    ]
