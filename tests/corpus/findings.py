"""check, check --fix and diff on real files."""
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from copies import contents, writable_copy
from harness import expect, parse


def no_errors(corpus, folder):
    errors = [f for f in corpus.findings(folder) if f["severity"] == "error"]
    expect(not errors, errors[:3])


def has_clips(path):
    clips = parse(Path(path).read_bytes()).get("animations")
    return isinstance(clips, dict) and any(isinstance(clip, dict) for clip in clips.values())


def findings_are_worth_sending(corpus, mod):
    findings = corpus.findings(mod)
    strays = [f for f in findings if f["rule"] != "undefined-clip" and not has_clips(f["file"])]
    expect(not strays, f"a file with no clip is checked: {strays[:1]}")
    bones = Counter((f["file"], f["bone"]) for f in findings if f["rule"] == "unknown-bone")
    expect(max(bones.values(), default=1) == 1, f"a bone is reported twice: {bones.most_common(1)}")
    wordings = Counter((f["file"], f["message"]) for f in findings)
    expect(max(wordings.values(), default=1) < 5, f"repeats are not folded: {wordings.most_common(1)}")


def missing_bones_are_missing(corpus, mod):
    """The rig that each such finding names is read here, apart from the program."""
    for finding in corpus.findings(mod, "--rule", "unknown-bone"):
        named = re.match(r"the rig \((.*?)\)", finding["message"])
        title = named[1] if named else "*"
        rigs = [parse(path.read_bytes()) for path in mod.rglob(f"{title}.geo.json")]
        names = {bone["name"] for rig in rigs for shape in rig["minecraft:geometry"] for bone in shape["bones"]}
        expect(finding["bone"] not in names, f"{title} has {finding['bone']}")


def fix_is_stable(corpus, pack):
    """In a copy of the whole folder, so that each file keeps its place and its rig."""
    with tempfile.TemporaryDirectory() as folder:
        copy = writable_copy(pack, folder)
        original = contents(copy)
        fixable = {f["file"] for f in corpus.findings(copy) if f["fixable"]}
        left = corpus.findings(copy, "--fix")
        fixed = contents(copy)
        changed = {path for path in original if original[path] != fixed[path]}
        expect(changed == fixable, f"changed without a fixable finding, or the reverse: {changed ^ fixable}")
        expect(all(map(has_clips, changed)), "a file with no clip was changed")
        expect(not any(f["fixable"] for f in left), "a fixable finding is left")
        expect(corpus.findings(copy, "--fix") == left and contents(copy) == fixed, "a second run changed something")


def reformatting_is_no_difference(corpus, path):
    text = json.dumps(parse(path.read_bytes()), separators=(",", ":")).encode()
    result = corpus.attempt("diff", path, "-", data=text)
    expect(result.returncode == 0 and not result.stdout, (result.stdout + result.stderr).decode()[:400])


def groups(corpus):
    packs = [path for path in sorted(corpus.root.iterdir()) if any(path in file.parents for file in corpus.animations)]
    yield "Mojang's pack has no errors", [
        (pack.name, no_errors, corpus, pack) for pack in packs if pack.name == "vanilla"
    ]
    mods = [path for path in sorted(corpus.root.parent.glob("mods/*")) if path.is_dir()]
    yield "shipped mods have no errors", [(mod.name, no_errors, corpus, mod) for mod in mods]
    yield "mods' findings are about clips, and not repeated", [
        (mod.name, findings_are_worth_sending, corpus, mod) for mod in mods
    ]
    yield "mods' rigs lack the bones reported", [(mod.name, missing_bones_are_missing, corpus, mod) for mod in mods]
    yield "folders are stable under check --fix", [(pack.name, fix_is_stable, corpus, pack) for pack in packs + mods]
    yield "files do not differ from their reformatting", [
        (corpus.label(path), reformatting_is_no_difference, corpus, path) for path in corpus.animations
    ]
