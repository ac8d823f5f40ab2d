"""Checks that includes point one way: layers.py FOLDER...

The parts of a folder are its subfolders and its modules, and a module is NAME.c with NAME.h. In
every folder, the parts must fall into an order in which each includes only those before it. The
one exception is a folder's internal.h, which holds what its files share and others may not see.
"""

import graphlib
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)
SOURCES = (".c", ".h", ".S", ".inc")

Uses = dict[str, dict[str, str]]  # for each part, the parts that it uses, each with an example


def includes(folder: Path) -> Iterator[tuple[Path, Path]]:
    """A name is looked for beside the file and then from the working folder, as by the compiler."""
    for path in sorted(path for path in folder.rglob("*") if path.suffix in SOURCES):
        for name in INCLUDE.findall(path.read_text()):
            beside = path.parent / name
            header = Path(os.path.normpath(beside if beside.exists() else name))
            if header != path.with_name("internal.h"):
                yield path, header


def parts_holding(path: Path) -> list[str]:
    """From the outermost folder down to the module."""
    return [*(f"{folder}/" for folder in reversed(path.parents)), str(path.with_suffix(""))]


def find_uses(folders: list[Path]) -> Uses:
    """An include counts where the two paths part."""
    uses: Uses = defaultdict(dict)
    for folder in folders:
        for source, header in includes(folder):
            for user, used in zip(parts_holding(source), parts_holding(header)):
                if user != used:
                    uses[user].setdefault(used, f"{source} includes {header}")
                    break
    return uses


def circles(uses: Uses) -> Iterator[str]:
    """Each is cut once it is described, to bring out the next."""
    while True:
        try:
            graphlib.TopologicalSorter(uses).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
        examples = [uses[user].pop(used) for user, used in pairwise(circle)]
        yield "\n    ".join([f"A circle of includes: {' > '.join(circle)}", *examples])


if __name__ == "__main__":
    sys.exit("\n".join(circles(find_uses([*map(Path, sys.argv[1:])]))) or None)
