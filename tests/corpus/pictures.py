"""Pictures against Blockbench's, and the rigs that a pack's entities call for."""
import base64
import csv
import io
import json
import re
import tempfile
from pathlib import Path

from harness import Skip, expect, parse

try:
    from PIL import Image
except ImportError:
    Image = None

LEAST_OVERLAP = 0.97
# Of the pixels that both pictures cover, the share whose red, green and blue are all this near.
LEAST_ALIKE, NEAR = 0.85, 16


def cropped(data):
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    return image.crop(image.getchannel("A").getbbox())


def compare(corpus, row, golden):
    """Gives the overlap of the silhouettes, and the share of that in the same colour."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out.png"
        corpus.run(
            "render",
            corpus.root / row["animation"],
            "--clip",
            row["clip"],
            "--time",
            row["time"],
            "--view",
            row["view"],
            "--rig",
            corpus.root / row["rig"],
            "--texture",
            corpus.root / row["texture"],
            "--flat",
            "--size",
            "1500x1500",
            "-o",
            out,
        )
        wanted = cropped(golden.read_bytes())
        got = cropped(out.read_bytes()).resize(wanted.size, Image.NEAREST)
    pairs = [(a, b) for a, b in zip(got.getdata(), wanted.getdata()) if a[3] or b[3]]
    both = [(a, b) for a, b in pairs if a[3] and b[3]]
    alike = sum(all(abs(a[i] - b[i]) <= NEAR for i in range(3)) for a, b in both)
    return len(both) / len(pairs), alike / len(both)


def picture_agrees(corpus, row, golden):
    if not Image:
        raise Skip
    overlap, alike = compare(corpus, row, golden)
    expect(
        overlap >= LEAST_OVERLAP and alike >= LEAST_ALIKE, f"{overlap:.1%} overlaps, and {alike:.1%} of that is alike"
    )


def wanted_geometries(pack, path, clip, known):
    """Those that the entities which name the clip allow; of several, the ones named like the file."""
    naming = [(file, entity) for file, entity in pack if clip in entity.get("animations", {}).values()]
    naming = [(file, {k: v for k, v in entity.get("geometry", {}).items() if v in known}) for file, entity in naming]
    naming = [(file, table) for file, table in naming if table]
    alike = [(file, table) for file, table in naming if file.name.split(".")[0] == path.name.split(".")[0]]
    wanted = set()
    for _, table in alike or naming:
        pointed = [v for k, v in table.items() if k != "default" and re.search(rf"[._]{re.escape(k)}([._]|$)", clip)]
        wanted.update(pointed or ([table["default"]] if "default" in table else table.values()))
    return wanted


def takes_entitys_rig(corpus, path, clip, wanted):
    said = corpus.attempt("render", path, "--clip", clip, "--size", "8x4").stderr.decode()
    expect(any(f"the rig is {identifier}," in said for identifier in wanted), f"not one of {sorted(wanted)}: {said}")


def project_looks_like_its_export(corpus, project, export):
    """With the project's own texture on the one side, and that same image as a file on the other.

    A geometry file has one texture, so every face of the project is given its first.
    """
    if not Image:
        raise Skip
    tree = parse(project.read_bytes())
    faces = [
        face
        for element in tree["elements"]
        for face in element.get("faces", {}).values()
        if face.get("texture") is not None
    ]
    used = faces[0]["texture"]
    for face in faces:
        face["texture"] = used
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / project.name
        project.write_text(json.dumps(tree))
        texture, out = Path(folder) / "texture.png", Path(folder) / "out.png"
        texture.write_bytes(base64.b64decode(tree["textures"][used]["source"].split(",")[1]))
        for view in ("front", "left", "top"):
            pictures = []
            for flags in (["--rig", project], ["--rig", export, "--texture", texture]):
                corpus.run(
                    "render",
                    "-",
                    "--view",
                    view,
                    "--size",
                    "128x128",
                    "-o",
                    out,
                    *flags,
                    data=b'{"animations": {"a": {}}}',
                )
                pictures.append(list(Image.open(out).getdata()))
            differing = sum(a != b for a, b in zip(*pictures))
            expect(differing < 128 * 128 / 100, f"{differing} pixels differ from the {view}")


def groups(corpus):
    pairs = [
        (project, project.with_name(project.name.split(".")[0] + ".geo.json"))
        for project in sorted(corpus.root.rglob("*.bbmodel"))
    ]
    yield "Blockbench projects look like their exports", [
        (a.name, project_looks_like_its_export, corpus, a, b) for a, b in pairs if b.exists()
    ]

    table = corpus.beside("golden/pictures/pictures.tsv")
    rows = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t")) if table else []
    yield "pictures agree with Blockbench", [
        (row["picture"], picture_agrees, corpus, row, table.parent / row["picture"]) for row in rows
    ]

    root = corpus.root / "vanilla"
    pack = [
        (file, parse(file.read_bytes())["minecraft:client_entity"]["description"])
        for file in sorted(root.glob("entity/*.json"))
    ]
    known = {
        identifier for path, geometries in corpus.rigs.items() if root in path.parents for identifier in geometries
    }
    clips = [(path, clip) for path, names in corpus.animations.items() if root in path.parents for clip in names]
    jobs = [
        (clip, takes_entitys_rig, corpus, path, clip, wanted_geometries(pack, path, clip, known))
        for path, clip in clips
    ]
    yield "of Mojang's clips open with their entity's rig", [job for job in jobs if job[-1]]
