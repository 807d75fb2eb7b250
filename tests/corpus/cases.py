"""Faults that were reported against other tools. Each function is named after its input file."""
from harness import expect, near, parse

CLIP = "animation.case.a"


class Case:
    def __init__(self, corpus, path):
        self.corpus, self.path = corpus, path
        self.text = path.read_bytes()

    def run(self, script):
        return self.corpus.run("run", self.path, "-c", script)

    def bones(self, script, clip=CLIP):
        return parse(self.run(script))["animations"][clip]["bones"]

    def findings(self):
        return [(f["rule"], f["clip"], f["bone"], f["time"]) for f in self.corpus.findings(self.path)]

    def expect_values(self, text, bone, channel, axis, wanted, *flags, clip=CLIP):
        samples = self.corpus.sample(text, clip, list(wanted), *flags)
        got = [sample["bones"][bone][channel][axis] for sample in samples]
        expect(near(got, list(wanted.values()), 1e-4), f"{bone} is {got}, not {list(wanted.values())}")


def same(got, wanted):
    expect(got == wanted, f"{got} is not {wanted}")


def mirror_numbered_twins(case):
    same(case.bones("flip"), {f"right_leg{n}": {"rotation": [10 * n, -n, 2 * n]} for n in (1, 2, 12)})


def mirror_swap_not_copy(case):
    same(
        case.bones("flip"),
        {
            "rightArm": {"rotation": {"0.0": [0, 0, 0], "1.0": [-90, -20, -10]}},
            "leftArm": {"rotation": {"0.5": [15, -5, 0]}},
            "rightLeg": {"position": [-1, 2, 3]},
            "body": {"rotation": [5, -30, 4], "position": [-2, 1, 0], "scale": [1, 2, 3]},
        },
    )
    same(case.run("flip; flip"), case.text)


def negate_molang_statements(case):
    text = case.run("flip")
    case.expect_values(text, "right_wing", "rotation", 1, {0: -16}, "--var", "v.a=2")
    case.expect_values(text, "right_wing", "rotation", 2, {0: 2}, "--var", "v.a=2")
    expect(b'"t.k = 3; return' in text and b'"t.m = v.a; t.n = 4; return' in text, "an assignment changed")


def pre_post_first_key(case):
    case.expect_values(case.text, "lid", "position", 1, {0.25: 0, 0.5: 6, 0.75: 6, 1: 2, 1.5: 3})


def smooth_after_linear_needs_pre(case):
    script, clip = "select head rotation 1..3; lerp catmullrom", "animation.case.edit"
    same(
        case.bones(script, clip)["head"]["rotation"]["1.0"],
        {"pre": [0, 40, 0], "post": [0, 40, 0], "lerp_mode": "catmullrom"},
    )
    case.expect_values(case.run(script), "head", "rotation", 1, {0.5: 30}, clip=clip)
    case.expect_values(case.text, "head", "rotation", 1, {0.5: 10}, clip="animation.case.lint")
    same(case.findings(), [("post-without-pre", "animation.case.lint", "head", 1)])


def smooth_loop_seam(case):
    case.expect_values(case.text, "tail", "rotation", 0, {0.5: 0.625, 1.5: 28.125, 2.5: 21.25})


def molang_near_smooth(case):
    same(case.findings(), [("molang-near-smooth", CLIP, "neck", 3)])


def optimise_keeps_hold(case):
    same(
        case.bones("simplify")["arm"]["rotation"],
        {"0.0": [0, 0, 0], "0.5": [40, 0, 0], "1.5": [40, 0, 0], "2.0": [0, 0, 0]},
    )


def vector_keys_read_as_zero(case):
    same(
        case.corpus.sample(case.text, CLIP, [0.5])[0]["bones"]["door"],
        {"position": [1, 2, 3], "rotation": [0, 30, 0], "scale": [1, 1, 1]},
    )


def step_easing_count(case):
    case.expect_values(case.text, "steps4", "rotation", 0, {0.6: 20, 0.99: 30, 1: 40})
    for bone in ("steps1", "steps0"):
        case.expect_values(case.text, bone, "rotation", 0, {0: 0, 0.25: 0, 1: 40})
    same(case.findings(), [("bad-easing-args", CLIP, bone, 1) for bone in ("steps1", "steps0")])


def offset_pre_and_post(case):
    same(
        case.bones("offset 7 0 0")["jaw"]["rotation"],
        {"0.0": [12, 0, 0], "0.5": {"pre": [17, 0, 0], "post": [37, 0, 0]}, "1.0": [7, 0, 0]},
    )


def clip_properties_survive(case):
    text = case.run("select lid rotation 1; set -70 _ _")
    same(text, case.text.replace(b"-60", b"-70"))
    case.expect_values(text, "lid", "rotation", 0, {3: -70}, clip="animation.case.hold")
    same(case.corpus.findings("-", data=text), [])


def mirror_half_cycle_seam(case):
    bones = case.bones("select left_leg; symmetrize 0.5")
    same(
        bones["right_leg"]["rotation"],
        {"0.0": [-20, 4, 2], "0.2": [-40, 8, 4], "1.0": [0, 0, 0], "1.4": [40, -8, -4], "2.0": [-20, 4, 2]},
    )
    same(bones["left_leg"], parse(case.text)["animations"][CLIP]["bones"]["left_leg"])


def close_keys_retime(case):
    clip = parse(case.run("stretch 0.5"))["animations"][CLIP]
    same([float(time) for time in clip["bones"]["bolt"]["position"]], [0, 0.25, 0.252, 0.255, 0.5])
    same((list(clip["sound_effects"]), clip["animation_length"]), (["0.252"], 0.5))
    refused = case.corpus.attempt("run", case.path, "-c", "snap 24")
    expect(refused.returncode == 1 and b"0.5, 0.504 and 0.51" in refused.stderr, refused.stderr)
    same(len(case.bones("snap! 24")["bolt"]["position"]), 3)
    same(case.run("snap! 24; undo"), case.text)


def merge_pre_post_molang(case):
    clip = "animation.case.b"
    script = f"clip {clip}; merge {CLIP}"
    same(
        case.bones(script, clip)["arm"]["rotation"],
        {"0.0": [0, 0, 0], "0.5": {"pre": [14, 0, 0], "post": [34, 0, 0]}, "1.0": [8, 0, 0]},
    )
    case.expect_values(case.run(script), "fin", "rotation", 0, {0.5: 2}, clip=clip)
    expect(b"+ -" not in case.run(script), "a sum is written as + -")


CASES = [
    mirror_half_cycle_seam,
    close_keys_retime,
    merge_pre_post_molang,
    mirror_numbered_twins,
    mirror_swap_not_copy,
    negate_molang_statements,
    pre_post_first_key,
    smooth_after_linear_needs_pre,
    smooth_loop_seam,
    molang_near_smooth,
    optimise_keeps_hold,
    vector_keys_read_as_zero,
    step_easing_count,
    offset_pre_and_post,
    clip_properties_survive,
]


def groups(corpus):
    paths = {check: corpus.beside(f"cases/{check.__name__.replace('_', '-')}.json") for check in CASES}
    yield "reported faults give the right result", [
        (path.name, check, Case(corpus, path)) for check, path in paths.items() if path
    ]
