"""What each mod's own loader and sampler give for small inputs, and which inputs they reject."""
import json
import re

from harness import CHANNELS, expect, near

SLACK = 0.01
TARGETS = {
    "geckolib4": "geckolib",
    "geckolib5": "geckolib5",
    "cobblemon": "cobblemon",
    "ysm": "ysm",
    "tacz": "tacz",
    "pal": "pal",
}
LOSSES = {"clip": "drops the clip", "file": "the whole file", "throws": "throws an error"}


def encoded(case):
    return json.dumps(case["document"]).encode()


def errors(corpus, target, case):
    found = corpus.findings("-", "--target", target, data=encoded(case))
    return [finding["message"] for finding in found if finding["severity"] == "error"]


def plays_alike(corpus, target, case):
    """A channel that the runtime leaves out, as it does once a clip has ended, must be at rest."""
    bones = corpus.sample(encoded(case), case["clip"], [case["time"]], "--target", target)[0]["bones"]
    if target == "pal":  # Its results name a bone as PAL reads it, and `sample` as the clip spells it.
        bones = {re.sub("([A-Z])", r"_\1", bone).lower(): values for bone, values in bones.items()}
    for bone, channels in case["bones"].items():
        for channel, wanted in channels.items():
            got = bones.get(bone, {}).get(channel)
            expect(got is not None and near(got, wanted, SLACK), f"{bone} {channel} is {got}, not {wanted}")
    if not case["bones"]:
        for bone, channels in bones.items():
            for channel, (_, default) in CHANNELS.items():
                expect(channels[channel] == [default] * 3, f"{bone} {channel} is {channels[channel]}, not at rest")


def has_no_error(corpus, target, cases):
    """A file may load and still lose its only channel. That alone is an error."""
    found = errors(corpus, target, cases[0])
    if not any(case["bones"] for case in cases):
        found = [message for message in found if "drops the channel" not in message]
    expect(not found, f"the runtime accepts it, but: {found}")


def names_the_loss(corpus, target, case):
    found = errors(corpus, target, case)
    wanted = LOSSES[case["loses"]]
    expect(any(wanted in message for message in found), f"no error says '{wanted}': {found}")


def groups(corpus):
    for name, target in TARGETS.items():
        path = corpus.beside(f"golden/runtimes/{name}.json")
        golden = json.loads(path.read_text()) if path else {"cases": [], "rejected": []}
        by_input = {}
        for case in golden["cases"]:
            by_input.setdefault(encoded(case), []).append(case)
        yield f"samples agree with {name}", [
            (f"{case['note']} at {case['time']}", plays_alike, corpus, target, case) for case in golden["cases"]
        ]
        yield f"inputs that {name} accepts have no error", [
            (cases[0]["note"], has_no_error, corpus, target, cases) for cases in by_input.values()
        ]
        yield f"inputs that {name} rejects have an error that names the loss", [
            (case["note"], names_the_loss, corpus, target, case) for case in golden["rejected"]
        ]
