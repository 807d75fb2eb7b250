"""The rig and texture of each animation file of the real Java mods, worked out apart from the program."""
import json
import tempfile
from pathlib import Path

from harness import Skip, expect, parse

try:
    from PIL import Image
except ImportError:
    Image = None

NOT_SKINS = ("glowmask", "emissive", "icon", "shiny")


def stem(path):
    return path.name.split(".")[0]


def first_frame(assets, texture):
    """A texture is an id such as "zoo:textures/newt.png", or an animation that has several."""
    namespace, path = (texture["frames"][0] if isinstance(texture, dict) else texture).split(":")
    return assets / namespace / path


def plain_look(path):
    """By the resolvers in the folder that is named like the file's. The program goes by posers instead."""
    kind = path.parents[2]
    resolvers = [parse(file.read_bytes()) for file in sorted((kind / "resolvers" / path.parent.name).iterdir())]
    look = {}
    for resolver in sorted(resolvers, key=lambda resolver: resolver["order"]):
        for variation in resolver["variations"]:
            if not variation["aspects"]:
                look.update(variation)
    assets = kind.parents[2]
    rigs = list((kind / "models").rglob(look["model"].split(":")[1] + ".json"))
    layers = [first_frame(assets, layer["texture"]) for layer in look.get("layers", [])]
    return rigs, [first_frame(assets, look["texture"])], layers


def closest(name, paths):
    """Those of that name, or else of longer names that start with it, or else of shorter ones."""
    return (
        [path for path in paths if stem(path) == name]
        or [path for path in paths if stem(path).startswith(name + "_")]
        or [path for path in paths if name.startswith(stem(path) + "_")]
    )


def named_look(path):
    """These mods keep each kind of file in parallel subfolders, such as entity/mob."""
    animations = next(folder for folder in path.parents if folder.name == "animations")
    subfolder = path.parent.relative_to(animations)
    rigs = closest(stem(path), sorted((animations.parent / "geo" / subfolder).glob("*.json")))
    images = sorted((animations.parent / "textures" / subfolder).rglob("*.png"))
    return rigs, closest(stem(path), [image for image in images if not stem(image).endswith(NOT_SKINS)]), []


def colours(path):
    return {pixel[:3] for pixel in Image.open(path).convert("RGBA").getdata() if pixel[3]}


def has_own_look(corpus, path):
    rigs, textures, layers = plain_look(path) if "bedrock" in path.parts else named_look(path)
    listed = json.loads(corpus.run("list", path, "--rigs", "--json"))["files"][0]
    expect(listed["rig"] in map(str, rigs), f"the rig is {listed['rig']}")
    expect(listed["texture"] in map(str, textures), f"the texture is {listed['texture']}")
    if not listed["clips"]:
        return
    if not Image:
        raise Skip
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out.png"
        corpus.run("render", path, "--clip", listed["clips"][0]["name"], "--flat", "--size", "96x96", "-o", out)
        drawn = colours(out)
    palette = colours(listed["texture"]).union(*map(colours, layers))
    expect(drawn and drawn <= palette, "the picture is not in the colours of the texture and its layers")


def groups(corpus):
    mods = corpus.beside("mods")
    paths = sorted(mods.rglob("*.animation.json")) if mods else []
    yield "files of Java mods are drawn with their own rig and texture", [
        (path.name, has_own_look, corpus, path) for path in paths
    ]
