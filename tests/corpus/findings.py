"""check, check --fix and diff on real files."""
import json
import shutil
import tempfile
from pathlib import Path

from harness import expect, parse


def no_errors(corpus, folder):
    errors = [f for f in corpus.findings(folder) if f["severity"] == "error"]
    expect(not errors, errors[:3])


def fix_is_stable(corpus, pack):
    """In a copy of the whole folder, so that each file keeps its place and its rig."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(pack, Path(folder) / pack.name, copy_function=shutil.copyfile))
        for path in [copy, *copy.rglob("*")]:
            path.chmod(0o700)

        def contents():
            return {str(path): path.read_bytes() for path in copy.rglob("*.json")}

        original = contents()
        fixable = {f["file"] for f in corpus.findings(copy) if f["fixable"]}
        left = corpus.findings(copy, "--fix")
        fixed = contents()
        changed = {path for path in original if original[path] != fixed[path]}
        expect(changed == fixable, f"changed without a fixable finding, or the reverse: {changed ^ fixable}")
        expect(not any(f["fixable"] for f in left), "a fixable finding is left")
        expect(corpus.findings(copy, "--fix") == left and contents() == fixed, "a second run changed something")


def reformatting_is_no_difference(corpus, path):
    text = json.dumps(parse(path.read_bytes()), separators=(",", ":")).encode()
    result = corpus.attempt("diff", path, "-", data=text)
    expect(result.returncode == 0 and not result.stdout, (result.stdout + result.stderr).decode()[:400])


def groups(corpus):
    packs = [path for path in sorted(corpus.root.iterdir()) if any(path in file.parents for file in corpus.animations)]
    yield "Mojang's pack has no errors", [
        (pack.name, no_errors, corpus, pack) for pack in packs if pack.name == "vanilla"
    ]
    yield "folders are stable under check --fix", [(pack.name, fix_is_stable, corpus, pack) for pack in packs]
    yield "files do not differ from their reformatting", [
        (corpus.label(path), reformatting_is_no_difference, corpus, path) for path in corpus.animations
    ]
