"""Twins that their authors made as exact mirrors."""
from harness import expect, largest_gap, quoted

PAIRS = {
    "ysm/default/animations/parcool.animation.json": [
        (f"parcool:{move}_left", f"parcool:{move}_right")
        for move in ("dodge", "roll", "horizontal_wall_run", "cling_to_cliff")
    ],
    "ysm/default/animations/arm.animation.json": [
        (f"hold_mainhand:{item}", f"hold_offhand:{item}") for item in ("axe", "bow", "hoe", "shovel")
    ],
    "geckolib/assets/geckolib/animations/entity/mutant_zombie.animation.json": [
        (f"{pose}.left", f"{pose}.right") for pose in ("attack.block", "pose.aim")
    ],
}


def mirror_plays_like_twin(corpus, path, source, twin):
    times = [i / 100 for i in range(300)]
    flags = ["--target", corpus.listing(path)["target"], "--var", "ysm.head_yaw=20", "--var", "ysm.head_pitch=10"]
    made = corpus.run("run", path, "-c", f"clip {quoted(twin)}; delete-clip; clip {quoted(source)}; mirror")
    gap = largest_gap(corpus.sample(made, twin, times, *flags), corpus.sample(path, twin, times, *flags))
    expect(gap <= 0.1, f"off by {gap} degrees")
    expect(corpus.run("mirror", path, "--clip", source) == path.read_bytes(), "the author's twin was not left alone")


def groups(corpus):
    yield "mirrors play like their authors' twins", [
        (pair[way], mirror_plays_like_twin, corpus, corpus.root / name, pair[way], pair[1 - way])
        for name, pairs in PAIRS.items()
        if (corpus.root / name).exists()
        for pair in pairs
        for way in (0, 1)
    ]
