"""Seeded packs of any size, in Bedrock's layout and in Cobblemon's.

The Cobblemon mod has about 1,740 animation and rig files, 28 MB together, among 10,000 others. A pack
of 10,000 files made here has the same share and weight of them, written as Blockbench writes.
"""
import json
import random
import re
import struct
import zlib

PARTS = "body torso neck head jaw arm hand finger leg knee foot toe wing tail ear eye".split()
CLIPS = "ground_idle ground_walk ground_run battle_idle sleep faint blink cry water_idle air_fly".split()
SYLLABLES = "ba ce di fo gu ha ke li mo nu pa qui ro su ta ve wi xo yu za".split()
TEXTURE_SIZE = 64


def png(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes([y * 3, 140, 90]) * side for y in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def blockbench_text(tree):
    """Tabs for indentation, with each vector and each cube on one line."""

    def on_one_line(match):
        return re.sub(r"\n\t*", "", match[0].replace(",\n", ", \n"))

    text = re.sub(r"\[[^][{}]*\]", on_one_line, json.dumps(tree, indent="\t"))
    return re.sub(r'\{\s*"origin"[^{}]*\}', on_one_line, text)


class Creature:
    """A name, a skeleton, and the files that follow from them."""

    def __init__(self, number):
        self.number = number
        self.random = random.Random(number)
        digits = [number // len(SYLLABLES) ** place % len(SYLLABLES) for place in range(3)]
        self.name = "".join(SYLLABLES[digit] for digit in digits) + self.random.choice(["chu", "don", "mon", "saur"])
        self.bones = [self.name]
        for part in self.random.sample(PARTS, self.random.randint(8, len(PARTS))):
            sides = ["_left", "_right"] if self.random.random() < 0.6 else [""]
            joints = ["", "2", "3"][: self.random.randint(1, 3)]
            self.bones += [part + side + joint for side in sides for joint in joints]
        # One creature in four has a clip with a side and no twin, which `mirror --check` reports.
        self.clips = CLIPS[: self.random.randint(3, 7)] + ["attack_right"] * (number % 4 == 0)

    def vector(self, reach, places=1):
        return [round(self.random.uniform(-reach, reach), places) for _ in range(3)]

    def cube(self):
        size = [self.random.randint(1, 8) for _ in range(3)]
        return {"origin": self.vector(12), "size": size, "uv": [self.random.randrange(32) for _ in range(2)]}

    def rig(self, name):
        bones = [{"name": self.name, "pivot": [0, 0, 0]}]
        for place, bone in enumerate(self.bones[1:], 1):
            cubes = [self.cube() for _ in range(self.random.randint(1, 2))]
            parent = self.bones[self.random.randrange(place)]
            bones.append({"name": bone, "parent": parent, "pivot": self.vector(12), "cubes": cubes})
        size = {"texture_width": TEXTURE_SIZE, "texture_height": TEXTURE_SIZE}
        geometry = {"description": {"identifier": f"geometry.{name}", **size}, "bones": bones}
        return blockbench_text({"format_version": "1.12.0", "minecraft:geometry": [geometry]})

    def wave(self):
        """Most idle clips are Molang such as this, with plain numbers on the other axes."""
        pick = self.random.choice
        if self.random.random() < 0.55:
            return pick([0, 0, 5, -12.5, round(self.random.uniform(-40, 40), 5)])
        offset = pick(["", "", "5-", f"{self.random.uniform(-20, 20):.4f}+"])
        phase = pick(["", "-40", "-90", "-120"])
        return f"{offset}math.{pick(['sin', 'cos'])}(q.anim_time*90*{pick([1, 2, 4])}{phase})*{pick([0.5, 2, 6])}"

    def keys(self, length):
        """They end where they start, at the clip's length."""
        frames = sorted(self.random.sample(range(1, 24 * length), self.random.randint(1, 5)))
        rest = self.vector(10)
        values = {"0.0": rest, **{str(round(frame / 24, 4)): self.vector(40, 5) for frame in frames}}
        values[f"{length}.0"] = rest
        if self.random.random() < 0.7:
            return values
        return {time: {"post": value, "lerp_mode": "catmullrom"} for time, value in values.items()}

    def clip(self):
        is_molang = self.random.random() < 0.6
        length = 4 if is_molang else self.random.randint(1, 3)
        bones = {}
        for bone in self.random.sample(self.bones, len(self.bones) // 2):
            channels = ["rotation", "position"][: self.random.choice([1, 1, 1, 2])]
            bones[bone] = {
                channel: [self.wave() for _ in range(3)] if is_molang else self.keys(length) for channel in channels
            }
        return {"loop": True, "animation_length": length, "bones": bones}

    def clip_name(self, clip):
        return f"animation.{self.name}.{clip}"

    def animations(self):
        clips = {self.clip_name(clip): self.clip() for clip in self.clips}
        return blockbench_text({"format_version": "1.8.0", "animations": clips})

    def filler(self, entries):
        """JSON of no interest, such as a list of moves or of spawns."""
        rows = [{"id": f"{self.name}-{i}", "weight": self.random.randrange(99)} for i in range(entries)]
        return json.dumps({"name": self.name, "entries": rows}, indent=2)


def cobblemon_files(creature, texture):
    name, number = creature.name, creature.number
    folder = f"{number:04}_{name}"
    bedrock = "assets/cobblemon/bedrock/pokemon"
    yield f"{bedrock}/animations/{folder}/{name}.animation.json", creature.animations()
    yield f"{bedrock}/models/{folder}/{name}.geo.json", creature.rig(name)
    variations = [
        {
            "aspects": [],
            "poser": f"cobblemon:{name}",
            "model": f"cobblemon:{name}.geo",
            "texture": f"cobblemon:textures/pokemon/{folder}/{name}.png",
        },
        {"aspects": ["shiny"], "texture": f"cobblemon:textures/pokemon/{folder}/{name}_shiny.png"},
    ]
    if number % 4 == 1:
        yield f"{bedrock}/models/{folder}/{name}_female.geo.json", creature.rig(f"{name}_female")
        variations.append({"aspects": ["female"], "model": f"cobblemon:{name}_female.geo"})
    resolver = {"species": f"cobblemon:{name}", "order": 0, "variations": variations}
    yield f"{bedrock}/resolvers/{folder}/0_{name}_base.json", json.dumps(resolver, indent=2)
    # The other posers are in the mod's code.
    if number % 4 == 2:
        poses = {clip: {"animations": [f"q.bedrock('{name}', '{clip}')"]} for clip in creature.clips}
        yield f"{bedrock}/posers/{folder}/{name}.json", json.dumps({"rootBone": name, "poses": poses}, indent=2)
    yield f"{bedrock}/models/{folder}/license", "A licence.\n"
    for variant in ("", "_shiny", "_emissive"):
        yield f"assets/cobblemon/textures/pokemon/{folder}/{name}{variant}.png", texture
    item = {"parent": "item/generated", "textures": {"layer0": f"cobblemon:item/{name}_candy"}}
    yield f"assets/cobblemon/models/item/{name}_candy.json", json.dumps(item, indent=2)
    yield f"assets/cobblemon/textures/item/{name}_candy.png", texture
    if number % 2 == 0:
        yield f"assets/cobblemon/sounds/pokemon/{name}/{name}_cry.ogg", b"OggS"
    yield f"data/cobblemon/species/generation{number % 9 + 1}/{name}.json", creature.filler(60)
    yield f"data/cobblemon/spawn_pool_world/{folder}.json", creature.filler(10)
    yield f"data/cobblemon/recipes/{name}_candy.json", creature.filler(3)


def bedrock_files(creature, texture):
    name = creature.name
    controller = f"controller.animation.{name}.move"
    description = {
        "identifier": f"bench:{name}",
        "textures": {"default": f"textures/entity/{name}/{name}"},
        "geometry": {"default": f"geometry.{name}"},
        "animations": {**{clip: creature.clip_name(clip) for clip in creature.clips}, "move": controller},
        "scripts": {"animate": ["move"]},
    }
    # Like most add-ons, it also names a clip of the game's own pack.
    description["animations"]["look"] = "animation.common.look_at_target"
    states = {
        "default": {"animations": [CLIPS[0]], "transitions": [{"walk": "q.ground_speed > 0.1"}]},
        "walk": {"animations": [CLIPS[1]], "transitions": [{"default": "q.ground_speed <= 0.1"}]},
    }
    entity = {"format_version": "1.10.0", "minecraft:client_entity": {"description": description}}
    controllers = {"format_version": "1.10.0", "animation_controllers": {controller: {"states": states}}}
    renderer = {f"controller.render.{name}": {"geometry": "Geometry.default", "textures": ["Texture.default"]}}
    yield f"animations/{name}.animation.json", creature.animations()
    yield f"models/entity/{name}.geo.json", creature.rig(name)
    yield f"entity/{name}.entity.json", json.dumps(entity, indent=2)
    yield f"animation_controllers/{name}.animation_controllers.json", json.dumps(controllers, indent=2)
    yield f"render_controllers/{name}.render_controllers.json", json.dumps({"render_controllers": renderer}, indent=2)
    for variant in ("", "_angry", "_saddled"):
        yield f"textures/entity/{name}/{name}{variant}.png", texture
    yield f"textures/items/{name}_egg.png", texture
    yield f"sounds/mob/{name}/say.ogg", b"OggS"


MANIFEST = {
    "format_version": 2,
    "header": {"name": "bench", "version": [1, 0, 0], "min_engine_version": [1, 20, 0]},
    "modules": [{"type": "resources", "version": [1, 0, 0]}],
}
# For each layout, the file at its root and what a creature adds.
LAYOUTS = {
    "Cobblemon": (("pack.mcmeta", {"pack": {"pack_format": 15, "description": "bench"}}), cobblemon_files),
    "Bedrock": (("manifest.json", MANIFEST), bedrock_files),
}


class Pack:
    """Whole creatures are written to the folder until it has at least so many files."""

    def __init__(self, folder, layout, size):
        self.folder, self.paths = folder, []
        (root_name, root_tree), files_of = LAYOUTS[layout]
        self.write(root_name, json.dumps(root_tree))
        texture = png(TEXTURE_SIZE)
        self.creatures = 0
        while len(self.paths) < size:
            self.creatures += 1
            for name, content in files_of(Creature(self.creatures), texture):
                self.write(name, content)
        self.animations = [path for path in self.paths if path.name.endswith(".animation.json")]
        self.rigs = [path for path in self.paths if path.name.endswith(".geo.json")]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.paths.append(path)
