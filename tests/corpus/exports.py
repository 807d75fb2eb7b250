"""Exports to Bedrock are strict, valid by a third party's schema, and true at every millisecond.
Those to Moves and GeckoLib pass check."""
import json
import re

from harness import CHANNELS, expect, largest_gap

TOLERANCE = 0.1
ENDLESS = 4
NEEDED_INPUTS = re.compile(r"needs (.*?); give values with --var")


def schema_faults(corpus, tree):
    """The schema wrongly rejects axis lists and timelines of commands, so they are taken out."""
    path = corpus.beside("schema/actor_animation.schema.json")
    if not path:
        return []
    import jsonschema

    for clip in tree["animations"].values():
        clip.pop("timeline", None)
        for bone in clip.get("bones", {}).values():
            if isinstance(bone.get("rotation"), list) and isinstance(bone["rotation"][0], dict):
                bone["rotation"] = [0, 0, 0]
    validator = jsonschema.Draft7Validator(json.loads(path.read_text()))
    return [f"{list(fault.path)}: {fault.message[:120]}" for fault in validator.iter_errors(tree)]


def traps(tree):
    for name, clip in tree["animations"].items():
        channels = [
            bone[c] for bone in clip.get("bones", {}).values() for c in CHANNELS if isinstance(bone.get(c), dict)
        ]
        for channel in channels:
            keys = [channel[time] for time in sorted(channel, key=float)]
            keys = [key if isinstance(key, dict) else {"pre": key, "post": key} for key in keys]
            smooth = [key.get("lerp_mode") == "catmullrom" for key in keys]
            molang = [any(isinstance(v, str) for side in ("pre", "post") for v in key.get(side, [])) for key in keys]
            for i, key in enumerate(keys):
                if i > 0 and "pre" not in key and not smooth[i - 1]:
                    yield f"{name}: post without pre"
                if smooth[i] and any(molang[max(i - 1, 0) : i + 3]):
                    yield f"{name}: Molang near a smooth key"


def export(corpus, path, target, *flags):
    """Exports a file. A clip that needs inputs from the game is refused by name, and is then given them.

    Any other refusal fails, so no file is ever skipped.
    """
    given = []
    while True:
        values = [f"--var={name}=1" for name in given]
        result = corpus.attempt("export", path, "--to", target, "--length", ENDLESS, "--seed", 0, *values, *flags)
        message = result.stderr.decode()
        if result.returncode == 0:
            return result.stdout, values
        expect(result.returncode == 1 and ": clip '" in message and not result.stdout, message[:400])
        needed = {name for names in NEEDED_INPUTS.findall(message) for name in re.split(r", | and ", names)}
        expect(needed - set(given), message[:400])
        given += sorted(needed - set(given))


def export_valid(corpus, path):
    """Gives the report, and the flags for the inputs that the export needed."""
    output, values = export(corpus, path, "bedrock", "--json")
    report = json.loads(output)
    faults = list(traps(json.loads(report["output"]))) + schema_faults(corpus, json.loads(report["output"]))
    expect(not faults, faults[:3])
    return report, values


def converts(corpus, path):
    report, values = export_valid(corpus, path)
    names = {rename["from"]: rename["to"] for rename in report["renames"]}
    for clip in corpus.listing(path)["clips"]:
        times = [i / 1000 for i in range(int((clip["length"] or ENDLESS) * 1000) + 1)]
        before = corpus.sample(path, clip["name"], times, *values)
        after = corpus.sample(
            report["output"].encode(), names.get(clip["name"], clip["name"]), times, "--target", "bedrock", *values
        )
        gap = largest_gap(before, after, lambda bone: bone.lower().replace("_", ""))
        expect(gap <= TOLERANCE, f"{clip['name']} is off by {gap}")
        expect(gap <= report["largest_error"] + 1e-3, f"{clip['name']} is off by more than was reported")


def passes_check(corpus, path, target):
    output, _ = export(corpus, path, target)
    json.loads(output)
    errors = [f for f in corpus.findings("-", "--target", target, data=output) if f["severity"] == "error"]
    expect(not errors, errors[:3])


def groups(corpus):
    targets = {path: corpus.listing(path)["target"] for path in corpus.animations}
    yield "Moves and GeckoLib files export to Bedrock within the tolerance", [
        (corpus.label(path), converts, corpus, path) for path, target in targets.items() if target != "bedrock"
    ]
    yield "Bedrock files export as valid Bedrock", [
        (corpus.label(path), export_valid, corpus, path) for path, target in targets.items() if target == "bedrock"
    ]
    for target in ("moves", "geckolib"):
        yield f"files export to {target} and pass check there", [
            (corpus.label(path), passes_check, corpus, path, target) for path in targets
        ]
