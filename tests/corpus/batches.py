"""Whole packs from one command, and clips copied between real files and projects."""
import json
import shutil
import tempfile
from pathlib import Path

from harness import Skip, expect, largest_gap, near, parse, quoted


def clips_in(corpus, folder):
    """As Python reads the files that `list` shows."""
    files = json.loads(corpus.run("list", folder, "--json"))["files"]
    paths = [Path(file["file"]) for file in files if file["file"].endswith(".json")]
    return {path: parse(path.read_bytes())["animations"] for path in paths}


def writable_copy(folder, scratch):
    copy = shutil.copytree(folder, Path(scratch) / folder.name, copy_function=shutil.copyfile)
    for inner in copy.glob("**"):
        inner.chmod(0o755)
    return copy


def numbers_in(value):
    if isinstance(value, dict):
        return [number for name, item in value.items() if name != "easingArgs" for number in numbers_in(item)]
    if isinstance(value, list):
        return [number for item in value for number in numbers_in(item)]
    return [value] if type(value) in (int, float) else []


def positions_double(corpus, folder):
    with tempfile.TemporaryDirectory() as scratch:
        copy = writable_copy(folder, scratch)
        before = clips_in(corpus, copy)
        corpus.run("run", copy, "--each", "*", "-c", "select * position; multiply 2", "-i")
        for path, clips in clips_in(corpus, copy).items():
            for name, clip in clips.items():
                for bone, channels in clip.get("bones", {}).items():
                    old = numbers_in(before[path][name]["bones"][bone].pop("position", None))
                    new = numbers_in(channels.pop("position", None))
                    expect(near(sum(map(abs, new)), 2 * sum(map(abs, old)), 0.01), f"{name} {bone} did not double")
            expect(clips == before[path], f"more than positions changed in {path.name}")


def bone_is_found(corpus, folder, bone):
    wanted = {
        (str(path), name)
        for path, clips in clips_in(corpus, folder).items()
        for name, clip in clips.items()
        if bone in map(str.lower, clip.get("bones", {}))
    }
    found = json.loads(corpus.attempt("find", folder, "--bone", bone, "--json").stdout)["clips"]
    expect({(clip["file"], clip["clip"]) for clip in found} == wanted, f"{len(found)} clips, not {len(wanted)}")


def file_is_copied_whole(corpus, path):
    if not corpus.animations[path]:
        raise Skip
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "copy.json"
        target = corpus.listing(path)["target"]
        (copy.parent / ".keybone.json").write_text(json.dumps({"paths": [{"match": "*", "target": target}]}))
        corpus.run("run", path, "--each", "*", "-c", f"copy-clip {quoted(str(copy))}")
        expect(parse(copy.read_bytes())["animations"] == corpus.animations[path], "the clips differ")


def clip_joins_another_file_whole(corpus, folder):
    with tempfile.TemporaryDirectory() as scratch:
        copy = writable_copy(folder, scratch)
        source, own = (parse((copy / name).read_bytes())["animations"] for name in ("from.json", "to.json"))
        corpus.run("run", copy / "from.json", "-c", f"copy-clip {quoted(str(copy / 'to.json'))}")
        expect(parse((copy / "to.json").read_bytes())["animations"] == own | source, "the clips differ")


def project_clip_goes_out_and_back(corpus, path):
    clips = corpus.listing(path)["clips"]
    if not clips:
        raise Skip
    clip = max(clips, key=lambda clip: clip["keys"])
    times = [round((clip["length"] or 1) * (i + 0.37) / 50, 3) for i in range(50)]
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copyfile(path, Path(scratch) / path.name))
        file = Path(scratch) / "out.json"
        corpus.run("run", project, "--clip", clip["name"], "-c", f"copy-clip {quoted(str(file))} animation.a.b")
        corpus.run("run", file, "-c", f"copy-clip {quoted(str(project))}")
        original = corpus.sample(path, clip["name"], times)
        back = corpus.sample(project, "animation.a.b", times)
        keyed = set(back[0]["bones"])
        for sample in original:  # A null object's keys stay behind.
            sample["bones"] = {name: bone for name, bone in sample["bones"].items() if name in keyed}
        gap = largest_gap(original, back)
        expect(keyed and gap <= 0.2, f"off by {gap} degrees")


def groups(corpus):
    mods = corpus.beside("mods")
    folders = sorted(path for path in mods.iterdir() if path.is_dir()) if mods else []
    yield "a mod's positions double, and nothing else changes", [
        (folder.name, positions_double, corpus, folder) for folder in folders
    ]
    yield "find lists the clips that key a bone", [
        (folder.name, bone_is_found, corpus, folder, "head") for folder in folders
    ]
    yield "copy-clip copies every clip of a file whole", [
        (corpus.label(path), file_is_copied_whole, corpus, path) for path in corpus.animations
    ]
    fault = corpus.beside("faults/copy-clip")
    yield "a copied clip keeps its loop and effects", [
        (folder.name, clip_joins_another_file_whole, corpus, folder) for folder in filter(None, [fault])
    ]
    golden = corpus.beside("golden")
    yield "a project's clip plays the same after a copy out and back", [
        (path.name, project_clip_goes_out_and_back, corpus, path)
        for path in (sorted(golden.rglob("*.bbmodel")) if golden else [])
    ]
