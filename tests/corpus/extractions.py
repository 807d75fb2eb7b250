"""Each Blockbench project against the pack that `extract` makes of it."""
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


def pixels(corpus, rig, view, out):
    corpus.run("render", "-", "--rig", rig, "--view", view, "--size", "301x301", "-o", out, data=STILL)
    return list(Image.open(out).convert("RGBA").getdata())


def renders_like_its_project(corpus, project):
    """The extracted texture is not named, so it must also be the one that is found for the rig."""
    if not Image:
        raise Skip
    with tempfile.TemporaryDirectory() as folder:
        report = json.loads(corpus.run("extract", project, "-o", Path(folder) / "pack", "--json"))
        geometry = next(file["path"] for file in report["files"] if file["kind"] == "geometry")
        json.loads(Path(geometry).read_bytes())
        for view in ("three-quarter", "back", "left", "top"):
            wanted, got = (pixels(corpus, rig, view, Path(folder) / "out.png") for rig in (project, geometry))
            drawn = sum(pixel[3] > 0 for pixel in wanted)
            differing = sum(any(abs(x - y) > 1 for x, y in zip(a, b)) for a, b in zip(wanted, got) if a != b)
            expect(drawn and differing <= drawn * MOST_DIFFERING, f"{differing} of {drawn} differ from the {view}")


def groups(corpus):
    golden = corpus.beside("golden/bbmodel")
    projects = sorted([*corpus.root.rglob("*.bbmodel"), *(golden.rglob("*.bbmodel") if golden else [])])
    yield "extracted projects render like the projects", [
        (f"{project.parent.name}/{project.name}", renders_like_its_project, corpus, project) for project in projects
    ]
