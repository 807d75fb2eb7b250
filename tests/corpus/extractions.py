"""Each Blockbench project against the pack that `extract` makes of it."""
import itertools
import json
import tempfile
from pathlib import Path

from harness import Skip, expect

try:
    from PIL import Image
except ImportError:
    Image = None

STILL = b'{"format_version": "1.8.0", "animations": {"animation.a.still": {}}}'
# A sample on the line between two texels may fall to either side of it once its UV has moved.
MOST_DIFFERING = 0.005
# Each clip is drawn once, from the next of these views, at a share of its length that no grid of keys has.
VIEWS = ("three-quarter", "back", "left", "top")
SHARE = 0.3719
# At the usual 0.1 degrees the edges of a long chain of bones move by a pixel.
TOLERANCE = 0.001


def pixels(corpus, arguments, view, out):
    corpus.run("render", *arguments, "--view", view, "--size", "301x301", "-o", out, data=STILL)
    return list(Image.open(out).convert("RGBA").getdata())


def poses(corpus, project, paths):
    """Yields what to render of the project and of the pack. No texture is named, nor any rig for a clip, so the
    extracted ones must also be those that are found."""
    for _ in VIEWS:
        yield ["-", "--rig", project], ["-", "--rig", paths["geometry"]]
    clips = corpus.listing(project)["clips"]
    names = json.loads(paths["animation"].read_bytes())["animations"] if "animation" in paths else []
    expect(len(names) == len(clips), f"{len(clips)} clips became {len(names)}")
    for clip, name in zip(clips, names):
        time = f"--time={(clip['length'] or 1) * SHARE:.3f}"
        yield [project, f"--clip={clip['name']}", time], [paths["animation"], f"--clip={name}", time]


def renders_like_its_project(corpus, project):
    if not Image:
        raise Skip
    with tempfile.TemporaryDirectory() as folder:
        report = corpus.run("extract", project, "-o", Path(folder) / "pack", "--tolerance", TOLERANCE, "--json")
        paths = {file["kind"]: Path(file["path"]) for file in json.loads(report)["files"]}
        json.loads(paths["geometry"].read_bytes())
        most_drawn = 0
        for pair, view in zip(poses(corpus, project, paths), itertools.cycle(VIEWS)):
            wanted, got = (pixels(corpus, arguments, view, Path(folder) / "out.png") for arguments in pair)
            drawn = sum(pixel[3] > 0 for pixel in wanted)
            differing = sum(any(abs(x - y) > 1 for x, y in zip(a, b)) for a, b in zip(wanted, got) if a != b)
            most_drawn = max(most_drawn, drawn)
            expect(differing <= drawn * MOST_DIFFERING, f"{differing} of {drawn} differ: {pair[1][1:]}, {view}")
        expect(most_drawn > 0, "nothing is drawn")


def groups(corpus):
    golden = corpus.beside("golden/bbmodel")
    projects = sorted([*corpus.root.rglob("*.bbmodel"), *(golden.rglob("*.bbmodel") if golden else [])])
    yield "extracted projects render like the projects", [
        (f"{project.parent.name}/{project.name}", renders_like_its_project, corpus, project) for project in projects
    ]
