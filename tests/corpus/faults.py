"""The faults that were found on real mods, each with its small input. A function is named after its input."""
import io
import json
import math
import tempfile
from pathlib import Path

import geckolib_reader
from copies import contents, writable_copy
from harness import Skip, expect, near, parse

# Positions are compared at this time, in seconds.
TIME = 0.75


def positions(corpus, source, clip, *flags):
    """Each bone's x."""
    bones = corpus.sample(source, clip, [TIME], *flags)[0]["bones"]
    return {name: bone["position"][0] for name, bone in bones.items()}


def expect_near(got, wanted, slack=0.001):
    expect(got.keys() == wanted.keys(), f"{list(got)} are not {list(wanted)}")
    expect(near([got[name] for name in wanted], list(wanted.values()), slack), f"{got} is not {wanted}")


def of_severity(findings, severity):
    return [finding for finding in findings if finding["severity"] == severity]


def animation_file(folder):
    return next(folder.rglob("*.animation.json"))


def gecko_statements(corpus, path):
    wanted = {"no_return": 11, "spaced_return": 0, "tight_return": 11}
    expect_near(positions(corpus, path, "coil"), wanted)
    bones = {finding["bone"] for finding in corpus.findings(path)}
    expect("spaced_return" in bones and "no_return" not in bones, f"the findings are on {bones}")
    edits = {"length 1; bake": lambda x: x, "offset 1 0 0": lambda x: x + 1, "multiply 2 1 1": lambda x: x * 2}
    for script, change in edits.items():
        edited = corpus.run("run", path, "-c", script)
        got = positions(corpus, edited, "coil", "--target", "geckolib")
        expect_near(got, {bone: change(x) for bone, x in wanted.items()}, 0.011)


def gecko_dialect(corpus, path):
    wanted = dict(bare_name=6, percent=0.25, caret=0.5625, compare=7, atan=0.0131, minus_pi=0, by_zero=8)
    expect_near(positions(corpus, path, "plays"), wanted)
    findings = corpus.findings(path)
    expect(not of_severity(findings, "error"), "it all loads")
    warned = {finding["bone"] for finding in of_severity(findings, "warning")}
    expect({"atan", "compare", "minus_pi"} <= warned, f"the warnings are on {warned}")
    # The mod's code may set a variable of any name, so that one need not be a warning.
    expect(any(finding["bone"] == "bare_name" for finding in findings), "the unknown word is not reported")
    expect(not {"percent", "caret"} & warned, f"the warnings are on {warned}")


def leading_dot(corpus, path):
    flags = ("--target", "geckolib")
    expect_near(positions(corpus, path, "animation.case.bob", *flags), {"float": 0})
    findings = corpus.findings(path, *flags)
    expect([(f["severity"], f["fixable"]) for f in findings] == [("warning", True)], findings)
    original = path.read_bytes()
    corpus.findings(path, "--fix", *flags)
    expect(path.read_bytes() == original.replace(b"*.25", b"*0.25"), path.read_text())


def export_to_gecko(corpus, path):
    wanted = dict(suffix=5.25, half_ternary=7, statements=11, compare=2, atan=math.degrees(math.atan(TIME)), call=1)
    exported = corpus.run("export", path, "--to", "geckolib")
    geckolib_reader.read_file(exported)
    for target in ("geckolib", "geckolib5"):
        got = {name: positions(corpus, exported, f"animation.case.{name}", "--target", target) for name in wanted}
        expect_near({name: bones["mast"] for name, bones in got.items()}, wanted, 0.011)
        expect(not of_severity(corpus.findings("-", "--target", target, data=exported), "error"), target)


def effect_lists(corpus, path):
    clip = parse(corpus.run("export", path, "--to", "geckolib"))["animations"]["animation.case.stomp"]
    for kind in ("sound_effects", "particle_effects", "timeline"):
        expect(not any(isinstance(entry, list) for entry in clip[kind].values()), clip[kind])
    expect([entry["effect"] for entry in clip["sound_effects"].values()] == ["thud", "creak"], "a sound is lost")


def gecko_timeline(corpus, path):
    in_four = corpus.findings(path)
    expect(len(in_four) == 1 and not of_severity(in_four, "error") and "5.5" in in_four[0]["message"], in_four)
    expect(of_severity(corpus.findings(path, "--target", "geckolib5"), "error"), "5.5 loses the file")


def gecko_vector_in_vector(corpus, path):
    expect(of_severity(corpus.findings(path), "error"), "GeckoLib throws on it")


def poser(corpus, folder):
    original = contents(folder)
    expect(not corpus.findings(folder, "--fix") and contents(folder) == original, "it was taken for animations")


def player_animator(corpus, folder):
    original = contents(folder)
    findings = corpus.findings(folder, "--fix")
    expect(contents(folder) == original, "it was changed")
    expect(findings == of_severity(findings, "note") and len(findings) <= 1, findings)


def fix_wakes_motion(corpus, folder):
    original = contents(folder)
    expect([f["bone"] for f in corpus.findings(folder, "--fix")] == ["tail_tip"], "tail_tip is not reported")
    expect(contents(folder) == original, "a plain --fix renamed the bone")
    report = json.loads(corpus.run("check", folder, "--fix", "--rule", "unknown-bone", "--json"))
    expect(not report["findings"] and report["fixes"][0]["changes_motion"], report)


def foreign_rig(corpus, folder):
    listed = json.loads(corpus.run("list", folder, "--rigs", "--json"))["files"][0]
    expect(Path(listed["rig"]).name == "newt.geo.json", listed["rig"])
    expect(b"geometry.newt" in corpus.attempt("render", animation_file(folder)).stderr, "it is drawn on another rig")
    expect([f["bone"] for f in corpus.findings(folder)] == ["crest"], "crest is not reported")


def mod_texture(corpus, folder):
    try:
        from PIL import Image
    except ImportError:
        raise Skip from None

    def colours(data):
        return {colour for _, colour in Image.open(io.BytesIO(data)).convert("RGBA").getcolors() if colour[3]}

    corpus.run("render", animation_file(folder), "--flat", "-o", folder / "x.png")
    painted = colours((folder / "x.png").read_bytes())
    expect(painted and painted <= colours(next(folder.rglob("newt.png")).read_bytes()), painted)


def cobblemon_spline(corpus, folder):
    bones = corpus.sample(animation_file(folder), "animation.newt.nod", [TIME])[0]["bones"]
    expect(near(bones["hull"]["rotation"][0], 69.375, 0.001), bones)


def cobblemon_plus(corpus, folder):
    expect(not of_severity(corpus.findings(folder), "error"), "it all loads")
    bones = corpus.sample(animation_file(folder), "animation.newt.bob", [1])[0]["bones"]
    expect(near(bones["hull"]["rotation"][:2], [2.819, 1.368], 0.001), bones)


def cobblemon_rename(corpus, folder):
    path = next(folder.rglob("posers/*.json"))
    original = path.read_bytes()
    corpus.run("rename", folder, "--clip", "animation.newt.bob", "--as", "animation.newt.dip", "-i")
    expect(path.read_bytes() == original.replace(b"'bob'", b"'dip'"), path.read_text())
    expect(not corpus.findings(folder), "the poser and the clip have come apart")


def euler_flip(corpus, path):
    flips = [(f["time"], f["severity"]) for f in corpus.findings(path) if f["rule"] == "euler-flip"]
    expect(flips == [(0.55, "warning")], flips)
    expect(corpus.attempt("check", path).returncode == 0, "a flip fails the check")
    said = corpus.attempt("run", path, "-c", "find-pop").stderr
    expect(b"flips at 0.55 s" in said, said)
    mended = corpus.run("run", path, "-c", "unwrap")
    (clip,) = parse(mended)["animations"].values()
    (bone,) = clip["bones"].values()
    angles = [key[2] for key in bone["rotation"].values()]
    expect(angles[-3:] == [182, 195, 210], angles)
    expect(not corpus.findings("-", data=mended), "the mended clip has findings")


def on_a_copy(function, corpus):
    name = function.__name__.replace("_", "-")
    source = corpus.beside(f"faults/{name}") or corpus.beside(f"faults/{name}.json")
    if not source:
        raise Skip
    with tempfile.TemporaryDirectory() as folder:
        function(corpus, writable_copy(source, folder))


GECKOLIB = (gecko_statements, gecko_dialect, leading_dot, export_to_gecko, effect_lists, gecko_timeline,
            gecko_vector_in_vector)
MODS = (poser, player_animator, fix_wakes_motion, foreign_rig, mod_texture, cobblemon_spline, cobblemon_plus,
        cobblemon_rename)
EDITING = (euler_flip,)


def groups(corpus):
    for title, functions in (("GeckoLib", GECKOLIB), ("mods", MODS), ("editing", EDITING)):
        title = f"faults about {title}"
        yield f"{title} are mended", [(function.__name__, on_a_copy, function, corpus) for function in functions]
