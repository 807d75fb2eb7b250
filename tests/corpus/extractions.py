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

# A sample on the line between two texels may fall to either side of it once its UV has moved.
MOST_DIFFERING = 0.005
# Each clip is drawn once, from the next of these views, at a share of its length that no grid of keys has.
VIEWS = ("three-quarter", "back", "left", "top")
SHARE = 0.3719
# At the usual 0.1 degrees the edges of a long chain of bones move by a pixel.
TOLERANCE = 0.001


def pixels(corpus, source, clip, time, view, out):
    corpus.run("render", source, f"--clip={clip}", "--time", time, "--view", view, "--size", "301x301", "-o", out)
    return list(Image.open(out).convert("RGBA").getdata())


def renders_like_its_project(corpus, project):
    """No rig or texture is named, so the extracted ones must also be those that are found for the clips."""
    if not Image:
        raise Skip
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out.png"
        report = corpus.run("extract", project, "-o", Path(folder) / "pack", "--tolerance", TOLERANCE, "--json")
        paths = {file["kind"]: Path(file["path"]) for file in json.loads(report)["files"]}
        json.loads(paths["geometry"].read_bytes())
        names = json.loads(paths["animation"].read_bytes())["animations"]
        pixels_drawn = 0
        for clip, name, view in zip(corpus.listing(project)["clips"], names, itertools.cycle(VIEWS)):
            time = round((clip["length"] or 1) * SHARE, 3)
            wanted = pixels(corpus, project, clip["name"], time, view, out)
            got = pixels(corpus, paths["animation"], name, time, view, out)
            drawn = sum(pixel[3] > 0 for pixel in wanted)
            differing = sum(any(abs(x - y) > 1 for x, y in zip(a, b)) for a, b in zip(wanted, got) if a != b)
            expect(differing <= drawn * MOST_DIFFERING, f"{differing} of {drawn} differ in {name}, from the {view}")
            pixels_drawn += drawn
        expect(len(names) == len(corpus.listing(project)["clips"]) and pixels_drawn, "clips or pictures are missing")


def groups(corpus):
    golden = corpus.beside("golden/bbmodel")
    projects = sorted([*corpus.root.rglob("*.bbmodel"), *(golden.rglob("*.bbmodel") if golden else [])])
    yield "extracted projects render like the projects", [
        (f"{project.parent.name}/{project.name}", renders_like_its_project, corpus, project) for project in projects
    ]
