"""Whole packs from one command: beside jq, and on inputs of ten times the size."""
import json
import resource
import shutil
import statistics
import subprocess

from batch import compared, seconds_of
from growth import ALLOWED

REWRITE = "speed 1.2"
BATCHES = {
    "run --each": ["run", "{pack}", "--each", "*", "-c", REWRITE, "--dry-run"],
    "copy-clip": ["run", "{pack}", "--each", "*", "-c", "copy-clip {pack}.joined.json", "--dry-run"],
    "delete-clip": ["run", "{pack}", "--each", "*", "-c", "delete-clip", "--dry-run"],
    "find": ["find", "{pack}", "--molang", "q.anim_time"],
    "mirror": ["mirror", "{pack}", "--dry-run"],
    "export": ["export", "{pack}", "--to", "bedrock", "--dry-run"],
    "diff": ["diff", "{pack}", "{pack}"],
}


def times_of(command):
    """Its processor time, and its time by the clock, which includes waiting for the disk."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    by_clock = seconds_of(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, by_clock


def pack_of(inputs, files, clips):
    """So many files of so many clips, each with ten bones of ten keys."""
    pack = inputs.scratch / f"batch{files}x{clips}"
    pack.mkdir(exist_ok=True)
    keys = {f"{i / 10:.1f}": [i, "q.anim_time" if i == 0 else 0, 0] for i in range(10)}
    clip = {"loop": True, "bones": {f"bone{i}": {"rotation": keys} for i in range(10)}}
    for file in range(files):
        animations = {f"animation.f{file}.c{i}_right": clip for i in range(clips)}
        text = json.dumps({"format_version": "1.8.0", "animations": animations})
        (pack / f"f{file}.json").write_text(text.replace("}}, ", "}},\n"))
    return pack


def growth(inputs, small, big):
    def seconds(words, pack):
        return min(times_of([inputs.program, *(word.format(pack=pack) for word in words)])[0] for _ in range(3))

    ratios = {name: seconds(words, big) / seconds(words, small) for name, words in BATCHES.items()}
    text = ", ".join(f"`{name}` x{ratio:.1f}" for name, ratio in ratios.items())
    return text, f"x10, or x{ALLOWED} with sorting", max(ratios.values()) <= ALLOWED


def rewrite_beside_jq(inputs, mod):
    """Each round starts from the mod's own files, and Keybone really writes them. jq only prints."""
    copy = inputs.scratch / "rewritten"
    listing = json.loads(subprocess.check_output([inputs.program, "list", mod, "--json"]))["files"]
    files = [file["file"] for file in listing]

    def ours():
        shutil.copytree(mod, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for folder in copy.glob("**"):
            folder.chmod(0o755)
        return times_of([inputs.program, "run", copy, "--each", "*", "-c", REWRITE, "-i"])

    rounds = [(*ours(), *times_of(["jq", ".", *files])) for _ in range(7)]
    our_work, our_wait, jq_work, jq_wait = map(statistics.median, zip(*rounds))
    shutil.rmtree(copy)
    title = f"`{REWRITE}` on every clip of {mod.name}'s {len(files)} files, beside `jq .`"
    text = f"{compared(our_work, jq_work, 'ms', 1000)} of processor time; by the clock {our_wait / jq_wait:.2f}"
    return title, text, "0.50", max(our_work / jq_work, our_wait / jq_wait) <= 0.5


def measure(inputs):
    mods = inputs.corpus.parent / "mods"
    for mod in sorted(path for path in mods.glob("*") if path.is_dir()):
        yield rewrite_beside_jq(inputs, mod)
    yield ("Batches on 200 files against 20", *growth(inputs, pack_of(inputs, 20, 5), pack_of(inputs, 200, 5)))
    small, big = pack_of(inputs, 1, 100), pack_of(inputs, 1, 1000)
    yield ("Batches on 1,000 clips in a file against 100", *growth(inputs, small, big))
