"""No channel that an author keyed is taken for a baked easing, and a real bake follows its ends."""
from harness import CHANNELS, Skip, expect, near, parse, quoted

LEAST_KEYS = 5  # two ends and three inner keys


def is_time(text):
    try:
        return 0 <= float(text) < 1e9
    except ValueError:
        return False


def file_channels(clips):
    for name, clip in clips.items():
        bones = clip.get("bones") if isinstance(clip, dict) else None
        for bone, channels in bones.items() if isinstance(bones, dict) else ():
            for kind in CHANNELS:
                keys = channels.get(kind) if isinstance(channels, dict) else None
                if isinstance(keys, dict) and all(map(is_time, keys)):
                    yield (name, bone, kind), keys


def project_channels(clips):
    for clip in clips:
        for animator in clip.get("animators", {}).values():
            for kind in CHANNELS if animator["type"] == "bone" else ():
                keys = {key["time"]: key for key in animator.get("keyframes", []) if key["channel"] == kind}
                yield (clip["name"], animator["name"], kind), keys


def long_channels(data):
    """The keys of each channel that has enough to be a bake, by its clip, bone and kind."""
    clips = parse(data).get("animations", [])
    channels = file_channels(clips) if isinstance(clips, dict) else project_channels(clips)
    return {place: keys for place, keys in channels if len(keys) >= LEAST_KEYS}


def after_script(corpus, path, commands):
    return long_channels(corpus.run("run", path, "-f", "-", data="\n".join(commands).encode()))


def has_no_bake(corpus, path, channels):
    """`ease none` removes the inner keys of whatever is taken for a bake."""
    clips = sorted({clip for clip, _, _ in channels})
    after = after_script(corpus, path, [f"clip {quoted(clip)}; ease none" for clip in clips])
    for place, keys in channels.items():
        expect(list(after.get(place, ())) == list(keys), f"{place} lost keys")


def without_step(key):
    """A `pre` that makes a step rightly follows the key before it."""
    return key.get("post") if isinstance(key, dict) and "pre" in key else key


def neighbours_stay(corpus, path, channels):
    commands, edited = [], {}
    for (clip, bone, kind), keys in channels.items():
        times = sorted(keys, key=float)
        edited[clip, bone, kind] = {times[0], times[len(times) // 2], times[-1]}
        commands.append(f"clip {quoted(clip)}")
        for time in sorted(edited[clip, bone, kind]):
            commands.append(f"select {quoted(bone)} {kind} {float(time)}; set 1.5 2.5 3.5")
    after = after_script(corpus, path, commands)
    for place, keys in channels.items():
        expect(list(after.get(place, ())) == list(keys), f"{place} has other keys")
        for time in keys.keys() - edited[place]:
            expect(without_step(after[place][time]) == without_step(keys[time]), f"{place} changed at {time}")


def animation_files(corpus):
    yield from corpus.animations
    mods = corpus.beside("mods")
    for path in sorted(mods.rglob("*.json")) if mods else ():
        try:
            tree = parse(path.read_bytes())
        except ValueError:
            continue
        if isinstance(tree, dict) and isinstance(tree.get("animations"), dict):
            yield path
    projects = corpus.beside("golden/bbmodel")
    yield from sorted(projects.rglob("*.bbmodel")) if projects else ()


def ease_then_edit(corpus):
    path = corpus.beside("faults/ease-then-edit.json")
    if not path:
        raise Skip
    eased = corpus.run("run", path, "-c", "select head rotation 0.5; ease easeOutBack")
    shares = [step / 50 for step in range(51)]
    curves = {
        "set 45 0 0": [45 * (1 + 2.70158 * (u - 1) ** 3 + 1.70158 * (u - 1) ** 2) for u in shares],
        "ease easeInQuad": [90 * u * u for u in shares],
    }
    for command, wanted in curves.items():
        edited = corpus.run("run", "-", "-c", f"select head rotation 0.5; {command}", data=eased)
        samples = corpus.sample(edited, "animation.a.b", [u / 2 for u in shares])
        got = [sample["bones"]["head"]["rotation"][0] for sample in samples]
        expect(near(got, wanted, 0.1), f"after {command}, x is {got}")


def groups(corpus):
    files = {path: long_channels(path.read_bytes()) for path in animation_files(corpus)}
    files = {path: channels for path, channels in files.items() if channels}
    count = sum(map(len, files.values()))
    for title, check in (
        (f"files, with {count} channels of five keys or more, have none that is taken for a baked easing", has_no_bake),
        ("files keep the other keys of those channels when the first, middle and last are set", neighbours_stay),
    ):
        yield title, [(path.name, check, corpus, path, channels) for path, channels in files.items()]
    yield "baked easings follow an edit after they are saved", [("ease-then-edit.json", ease_then_edit, corpus)]
