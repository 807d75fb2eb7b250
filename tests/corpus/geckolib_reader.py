"""A second opinion on exports to GeckoLib: its loader, its Molang and its linear keys, written apart from the program.

It accepts only what versions 4 and 5.5 both load and play alike, and raises Rejected for anything else.
"""
import json
import math
import re

from harness import CHANNELS, Failure

NUMBER = re.compile(r"\d+(\.\d+)?")
TOKEN = re.compile(r"[a-z0-9_.]+|&&|\|\||[<>=!]=|.")
# From the loosest level to the tightest. Each level groups from left to right.
LEVELS = [("+", "-"), ("*", "/", "%"), ("^",), ("<", "<=", ">", ">=", "==", "!=", "&&", "||")]
OPERATORS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b if b else a,
    "%": lambda a, b: math.fmod(a, b) if b else a,
    "^": math.pow,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
    "==": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}


def wrapped(degrees):
    return (degrees + 180) % 360 - 180


# Each has its number of arguments first. The random ones cannot be compared, so they have no body.
FUNCTIONS = {
    "abs": (1, abs),
    "acos": (1, lambda x: math.acos(math.radians(x))),
    "asin": (1, lambda x: math.asin(math.radians(x))),
    "atan": (1, lambda x: math.atan(math.radians(x))),
    "atan2": (2, lambda y, x: math.degrees(math.atan2(y, x))),
    "ceil": (1, math.ceil),
    "clamp": (3, lambda x, low, high: min(max(x, low), high)),
    "cos": (1, lambda x: math.cos(math.radians(x))),
    "die_roll": (3, None),
    "die_roll_integer": (3, None),
    "exp": (1, math.exp),
    "floor": (1, math.floor),
    "hermite_blend": (1, lambda t: 3 * t**2 - 2 * t**3),
    "lerp": (3, lambda a, b, t: a + (b - a) * t),
    "lerprotate": (3, lambda a, b, t: wrapped(a) + wrapped(b - a) * t),
    "ln": (1, math.log),
    "max": (2, max),
    "min": (2, min),
    "mod": (2, math.fmod),
    "pow": (2, math.pow),
    "random": (1, None),
    "random_integer": (1, None),
    "round": (1, lambda x: math.floor(x + 0.5)),
    "sin": (1, lambda x: math.sin(math.radians(x))),
    "sqrt": (1, math.sqrt),
    "to_deg": (1, math.degrees),
    "to_rad": (1, math.radians),
    "trunc": (1, math.trunc),
}


class Rejected(Failure):
    pass


class NotComparable(Exception):
    """The value is random, or is not a number."""


def require(condition, message):
    if not condition:
        raise Rejected(message)


def call(function, operands):
    def value(names):
        if not function:
            raise NotComparable
        try:
            return function(*(operand(names) for operand in operands))
        except (ValueError, OverflowError) as error:
            raise NotComparable from error

    return value


class Statement:
    """Parses one statement into `value`, a function of a dictionary of variables."""

    def __init__(self, text):
        self.text = text
        self.tokens = TOKEN.findall(text.replace(" ", "").lower())
        self.value = self.assignment()
        require(not self.tokens, f"text is left over in {text!r}")

    def accept(self, *spellings):
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in spellings else None

    def expect(self, spelling):
        require(self.accept(spelling), f"{spelling!r} is missing in {self.text!r}")

    def name(self):
        require(self.tokens, f"{self.text!r} ends too early")
        word = self.tokens.pop(0)
        # Any other word would load, but as a variable that no export can have meant, such as .5 or this.
        require(re.fullmatch(r"[a-z_]\w*(\.\w+)+|[a-z_]\w*", word), f"{word!r} is no value in {self.text!r}")
        require(word not in ("this", "true", "false") and not word.startswith("return"), f"{word!r} counts as 0")
        return re.sub(r"^q\.", "query.", word)

    def assignment(self):
        if self.tokens[1:2] != ["="]:
            return self.choice()
        name = self.name()
        self.expect("=")
        value = self.choice()

        def assign(names):
            names[name] = value(names)
            return 0

        return assign

    def choice(self):
        condition = self.binary(0)
        if not self.accept("?"):
            return condition
        then = self.choice()
        self.expect(":")
        otherwise = self.choice()
        return lambda names: then(names) if condition(names) else otherwise(names)

    def binary(self, level):
        if level == len(LEVELS):
            return self.unary()
        left = self.binary(level + 1)
        while operator := self.accept(*LEVELS[level]):
            left = call(OPERATORS[operator], [left, self.binary(level + 1)])
        return left

    def unary(self):
        if self.accept("-"):
            require(self.tokens[:1] != ["math.pi"], "-math.pi spoils math.pi")
            return call(lambda x: -x, [self.primary()])
        if self.accept("!"):
            return call(lambda x: not x, [self.primary()])
        return self.primary()

    def primary(self):
        if self.accept("("):
            inner = self.choice()
            self.expect(")")
            return inner
        if self.tokens and NUMBER.fullmatch(self.tokens[0]):
            number = float(self.tokens.pop(0))
            return lambda names: number
        name = self.name()
        if self.accept("("):
            return self.function(name)
        return lambda names: math.pi if name == "math.pi" else names.get(name, 0)

    def function(self, name):
        require(name.startswith("math.") and name[5:] in FUNCTIONS, f"there is no function {name}")
        count, function = FUNCTIONS[name[5:]]
        operands = [self.choice()]
        while self.accept(","):
            operands.append(self.choice())
        self.expect(")")
        require(len(operands) >= count, f"{name} has too few arguments")
        return call(function, operands[:count])


def read_part(part):
    if is_number(part):
        return lambda names: part
    require(isinstance(part, str), f"{part!r} is no value")
    if re.fullmatch(r"-?\d+(\.\d+)?", part):
        return lambda names: float(part)
    statements = []
    for text in part.rstrip(";").split(";"):
        statements.append(Statement(text.removeprefix("return ")).value)
        if text.startswith("return "):
            break
    return lambda names: [statement(names) for statement in statements][-1]


def is_number(value):
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def read_key(key):
    """Gives the three parts, and whether the way to the key is straight."""
    straight = True
    if isinstance(key, dict):
        require("vector" in key and key.keys() <= {"vector", "easing", "easingArgs"}, f"the versions differ on {key}")
        require(isinstance(key.get("easing", ""), str), f"the easing of {key} is no text")
        arguments = key.get("easingArgs", [])
        require(isinstance(arguments, list) and all(map(is_number, arguments)), f"bad easingArgs in {key}")
        straight = key.get("easing", "linear") == "linear"
        key = key["vector"]
    require(isinstance(key, list) and len(key) == 3, f"{key} is not three values")
    return [read_part(part) for part in key], straight


def read_times(table):
    require(isinstance(table, dict), f"{table} is not an object of times")
    require(all(NUMBER.fullmatch(time) for time in table), f"a time of {list(table)} is no number")
    return [float(time) for time in table]


def read_channel(channel):
    """Gives a list of (time, parts, straight)."""
    if not isinstance(channel, (list, dict)):
        channel = [channel] * 3
    if isinstance(channel, list) or "vector" in channel:
        return [(0, *read_key(channel))]
    times = read_times(channel)
    require(times, "a channel is empty")
    require(all(a < b for a, b in zip(times, times[1:])), f"the times {times} do not rise")
    return [(time, *read_key(key)) for time, key in zip(times, channel.values())]


def check_effects(clip):
    for member in ("sound_effects", "particle_effects", "timeline"):
        read_times(clip.get(member, {}))
        for entry in clip.get(member, {}).values():
            if member == "timeline":
                require(isinstance(entry, str), f"the timeline holds {entry}")
            else:
                require(isinstance(entry, dict) and isinstance(entry.get("effect"), str), f"{member} holds {entry}")


def read_clip(clip):
    require(is_number(clip.get("animation_length", 0)), "the length is no number")
    check_effects(clip)
    bones = {}
    for name, bone in clip.get("bones", {}).items():
        require(isinstance(bone, dict) and bone.keys() <= CHANNELS.keys(), f"the bone {name} has other members")
        bones[name] = {channel: read_channel(keys) for channel, keys in bone.items()}
    return bones


def read_file(data):
    """Gives each clip's bones by its name. The game's JSON reader is as strict as Python's."""
    tree = json.loads(data)
    require(isinstance(tree.get("format_version"), str), "there is no format_version")
    return {name: read_clip(clip) for name, clip in tree["animations"].items()}


def play_channel(keys, time, names):
    """The three values at a time. It raises NotComparable on a curve, which only the program plays."""
    passed = [key for key in keys if key[0] <= time]
    if not passed or len(passed) == len(keys):
        return [part(names) for part in (passed or keys[:1])[-1][1]]
    (start, before, _), (end, after, straight) = passed[-1], keys[len(passed)]
    if not straight:
        raise NotComparable
    share = (time - start) / (end - start)
    return [a(names) * (1 - share) + b(names) * share for a, b in zip(before, after)]
