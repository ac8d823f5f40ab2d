"""Prints the sizes of every build, in bytes, from the boards' manifests."""

import argparse
import json
from pathlib import Path
from typing import Any

ROW = "{:17} {:10} {:>7} {:>7} {:>6} {:>5} {:>7} {:>11} {:>11}"


def print_core(name: str, budget: int, build: dict[str, Any], chain: bool) -> None:
    static, stack = build.get("static_bytes", 0), build["stack_bytes"]
    print(ROW.format(name, build.get("set", ""), build.get("flash_bytes", ""), static, stack,
                     static + stack, budget, build.get("scene_room", ""),
                     build.get("pool_bytes", "")).rstrip())
    for function, size in build["deepest_chain"] if chain else []:
        print(f"{size:51}  {function}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chain", action="store_true", help="show the deepest chain of calls")
    parser.add_argument("manifests", nargs="+", type=Path)
    arguments = parser.parse_args()
    print(ROW.format("board", "set", "flash", "static", "stack", "RAM", "budget", "scene room",
                     "scene pool"))
    for path in arguments.manifests:
        board = json.loads(path.read_text())
        for build in board["builds"] if board["ram_budget"] else []:
            print_core(board["name"], board["ram_budget"], build, arguments.chain)
            if "second_core" in build:
                print_core("  its second core", board["ram_budget"], build["second_core"],
                           arguments.chain)


if __name__ == "__main__":
    main()
