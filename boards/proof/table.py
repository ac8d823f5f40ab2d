"""Prints the sizes of every build, in bytes, from the boards' manifests."""

import argparse
import json
from pathlib import Path

ROW = "{:17} {:10} {:>7} {:>7} {:>6} {:>5} {:>7} {:>11} {:>11}"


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
            static, stack = build["static_bytes"], build["stack_bytes"]
            print(ROW.format(board["name"], build["set"], build["flash_bytes"], static, stack,
                             static + stack, board["ram_budget"], build["scene_room"],
                             build["pool_bytes"]))
            for function, size in build["deepest_chain"] if arguments.chain else []:
                print(f"{size:51}  {function}")


if __name__ == "__main__":
    main()
