"""Runs the program, and reads JSON without its help."""
import functools
import json
import re
import subprocess

CHANNELS = {"position": (0.1, 0), "rotation": (1, 0), "scale": (0.01, 1)}  # unit, default
STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"|//[^\n]*|/\*.*?\*/', re.S)


class Failure(Exception):
    pass


class Skip(Exception):
    pass


def expect(condition, message):
    if not condition:
        raise Failure(message)


def parse(data):
    text = data.decode("utf-8-sig", "replace")
    text = STRING_OR_COMMENT.sub(lambda match: match[0] if match[0][0] == '"' else "", text)
    return json.loads(re.sub(r",(\s*[}\]])", r"\1", text), strict=False)


def quoted(word):
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def near(a, b, slack):
    if isinstance(a, list):
        return len(a) == len(b) and all(near(x, y, slack) for x, y in zip(a, b))
    return abs(a - b) <= slack


def largest_gap(first, second, rename=str.lower):
    """Between two lists of samples, in degrees or what counts as degrees."""
    worst = 0
    rename = functools.cache(rename)
    for a, b in zip(first, second, strict=True):
        sides = [{rename(name): bone for name, bone in sample["bones"].items()} for sample in (a, b)]
        for name in sides[0].keys() | sides[1].keys():
            if sides[0].get(name) == sides[1].get(name):
                continue
            for channel, (unit, default) in CHANNELS.items():
                values = [side.get(name, {}).get(channel, [default] * 3) for side in sides]
                if values[0] != values[1]:
                    worst = max(worst, *(abs(x - y) / unit for x, y in zip(*values)))
    return worst


class Corpus:
    def __init__(self, program, folder):
        self.program = program
        self.root = folder / "corpus" if (folder / "corpus").is_dir() else folder
        self.animations, self.rigs = {}, {}
        for path in sorted(self.root.rglob("*.json")):
            try:
                tree = parse(path.read_bytes())
            except ValueError:
                continue
            if isinstance(tree, dict) and isinstance(tree.get("animations"), dict):
                self.animations[path] = tree["animations"]
            elif isinstance(tree, dict):
                geometries = {g["description"]["identifier"]: g for g in tree.get("minecraft:geometry", [])}
                geometries.update({k.split(":geometry.")[0]: v for k, v in tree.items() if k.startswith("geometry.")})
                if geometries:
                    self.rigs[path] = geometries

    def beside(self, name):
        """A file of the reference material, or None."""
        path = self.root.parent / name
        return path if path.exists() else None

    def label(self, path):
        return str(path.relative_to(self.root))

    def attempt(self, *arguments, data=None):
        return subprocess.run([self.program, *map(str, arguments)], input=data or b"", capture_output=True)

    def run(self, *arguments, data=None):
        result = self.attempt(*arguments, data=data)
        expect(result.returncode == 0, f"exit {result.returncode}: {result.stderr.decode(errors='replace')[-400:]}")
        return result.stdout

    def sample(self, source, clip, times, *flags):
        """The source is a path, or a file's bytes."""
        path, data = ("-", source) if isinstance(source, bytes) else (source, None)
        time_flags = [f"--time={','.join(map(str, times[i:i + 5000]))}" for i in range(0, len(times), 5000)]
        return json.loads(self.run("sample", path, f"--clip={clip}", *time_flags, "--json", *flags, data=data))[
            "samples"
        ]

    def findings(self, path, *flags, data=None):
        result = self.attempt("check", path, "--json", *flags, data=data)
        expect(
            result.returncode in (0, 1) and result.stdout, f"exit {result.returncode}: {result.stderr.decode()[-400:]}"
        )
        found = json.loads(result.stdout)["findings"]
        expect(result.returncode == any(f["severity"] == "error" for f in found), "the exit code belies the findings")
        return found

    @functools.cache
    def listing(self, path):
        return json.loads(self.run("list", path, "--json"))["files"][0]
