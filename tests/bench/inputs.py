"""The files that are measured on, made in a scratch folder."""
import json
import math
import shutil
import subprocess

from harness import parse, quoted


class Inputs:
    def __init__(self, program, large, corpus, scratch):
        self.program, self.corpus, self.scratch = program, corpus, scratch
        self.original = large

    def copy_large_file(self):
        """Copies it with its pack, chooses the key to edit, and makes a file ten times its size."""
        large, scratch = self.original, self.scratch
        in_pack = large.parent.name == "animations"
        shutil.copytree(
            large.parent.parent if in_pack else large.parent, scratch / "pack", copy_function=shutil.copyfile
        )
        self.large = scratch / "pack" / (f"animations/{large.name}" if in_pack else large.name)
        for folder in (scratch / "pack").glob("**"):
            folder.chmod(0o755)
        self.clips = parse(large.read_bytes())["animations"]
        self.clip = max(self.clips, key=lambda name: len(json.dumps(self.clips[name])))
        channels = {bone: channels.get("rotation") for bone, channels in self.clips[self.clip]["bones"].items()}
        self.bone = max(channels, key=lambda bone: len(channels[bone]) if isinstance(channels[bone], dict) else 0)
        self.time = list(channels[self.bone])[len(channels[self.bone]) // 2]
        self.selection = f"clip {quoted(self.clip)}; select {quoted(self.bone)} rotation {self.time}"
        self.tenfold = self.large.with_name("tenfold." + large.name)
        self.tenfold.write_text(self.repeated(large.read_text(encoding="utf-8-sig"), 10), encoding="utf-8")

    def repeated(self, text, count):
        """The file's own text, with its clips over again under other names."""
        start = text.index("{", text.index('"animations"'))
        body = text[start + 1 : json.JSONDecoder(strict=False).raw_decode(text, start)[1] - 1].rstrip()
        copies = []
        for copy in range(1, count):
            copies.append(body)
            for name in self.clips:
                copies[-1] = copies[-1].replace(f'"{name}":', f'"{name}_{copy}":', 1)
        return text.replace(body, ",".join([body, *copies]), 1)

    def long_channel(self, count):
        """One channel of so many keys, a hundredth of a second apart, and a clip to merge into it."""
        keys = {f"{i / 100:.2f}": [round(40 * math.sin(i / 7), 2), i % 5, 0] for i in range(count)}
        clips = {
            "long": {"loop": True, "bones": {"right_arm": {"rotation": keys}}},
            "other": {"bones": {"right_arm": {"rotation": {"0.0": [0, 0, 0], "1.0": [9, 0, 0]}}}},
        }
        path = self.scratch / f"keys{count}.json"
        path.write_text(json.dumps({"format_version": "1.8.0", "animations": clips}).replace("], ", "],\n"))
        return path

    def crowded_pack(self):
        """4,500 small cubes on 500 bones that all move, with a texture."""
        folder = self.scratch / "crowd"
        (folder / "animations").mkdir(parents=True)
        bones = [
            {
                "name": f"b{i}",
                **({"parent": f"b{i - 1}"} if i % 10 else {}),
                "pivot": [i // 10 % 10 * 3 - 15, i % 10 * 3, i // 100 * 3],
                "cubes": [
                    {
                        "origin": [i // 10 % 10 * 3 - 15 + j % 3, i % 10 * 3 + j // 3, i // 100 * 3],
                        "size": [1, 1, 1],
                        "uv": [(i + j * 5) % 56, (i * 3 + j) % 28],
                    }
                    for j in range(9)
                ],
            }
            for i in range(500)
        ]
        description = {"identifier": "geometry.crowd", "texture_width": 64, "texture_height": 32}
        sway = {bone["name"]: {"rotation": {"0.0": [0, 0, -2], "0.5": [3, 9, 2], "1.0": [0, 0, -2]}} for bone in bones}
        (folder / "animations/crowd.geo.json").write_text(
            json.dumps({"minecraft:geometry": [{"description": description, "bones": bones}]})
        )
        (folder / "animations/crowd.json").write_text(
            json.dumps({"animations": {"animation.sway": {"loop": True, "bones": sway}}})
        )
        header = bytes([0, 0, 2] + [0] * 9 + [64, 0, 32, 0, 24, 32])
        (folder / "crowd.tga").write_bytes(header + bytes((i * 37 + i // 192 * 11) % 256 for i in range(64 * 32 * 3)))
        return folder / "animations/crowd.json", folder / "crowd.tga"

    def animation_files(self):
        listing = subprocess.run([self.program, "list", self.corpus, "--json"], capture_output=True)
        return [entry["file"] for entry in json.loads(listing.stdout)["files"]]
