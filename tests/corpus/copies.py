"""Scratch copies of packs, for the checks that let the program write."""
import shutil
from pathlib import Path


def writable_copy(source, folder):
    """Copies a file or a whole pack into the folder, and returns the copy's path."""
    copy = Path(folder) / source.name
    if source.is_file():
        return shutil.copyfile(source, copy)
    shutil.copytree(source, copy, copy_function=shutil.copyfile)
    for path in [copy, *copy.rglob("*")]:
        path.chmod(0o700)
    return copy


def contents(folder):
    """The bytes of every file below the folder, by its path."""
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
