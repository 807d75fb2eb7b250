"""No channel that an author keyed is taken for a baked easing."""
from harness import CHANNELS, expect, parse, quoted

LEAST_KEYS = 5  # two ends and three inner keys


def is_time(text):
    try:
        return 0 <= float(text) < 1e9
    except ValueError:
        return False


def long_channels(data):
    """The keys of each channel that has enough to be a bake, by its clip, bone and kind."""
    found = {}
    for name, clip in parse(data)["animations"].items():
        bones = clip.get("bones") if isinstance(clip, dict) else None
        for bone, channels in bones.items() if isinstance(bones, dict) else ():
            for kind in CHANNELS:
                keys = channels.get(kind) if isinstance(channels, dict) else None
                if isinstance(keys, dict) and len(keys) >= LEAST_KEYS and all(map(is_time, keys)):
                    found[name, bone, kind] = keys
    return found


def after_script(corpus, path, commands):
    target = corpus.listing(path)["target"]
    return long_channels(corpus.run("run", path, "--target", target, "-f", "-", data="\n".join(commands).encode()))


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


def groups(corpus):
    files = {path: long_channels(path.read_bytes()) for path in animation_files(corpus)}
    files = {path: channels for path, channels in files.items() if channels}
    count = sum(map(len, files.values()))
    for title, check in (
        (f"files, with {count} channels of five keys or more, have none that is taken for a baked easing", has_no_bake),
        ("files keep the other keys of those channels when the first, middle and last are set", neighbours_stay),
    ):
        yield title, [(path.name, check, corpus, path, channels) for path, channels in files.items()]
