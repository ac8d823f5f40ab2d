"""What the tool says to wrong command lines, and that all that describes it stays in step."""

import json
import re
import subprocess

import pytest

from support.places import FAST_TOOL, ROOT, SCENES, TOOL
from support.running import run_tool

RENDER = "render sphereflake -o a.png "
MISUSES = {
    "": "Usage:",
    "redner": "did you mean render?",
    "render": "needs a scene",
    "render sphereflake": "needs --output",
    "render sphereflake -o a.jpg": "must end in .png, .ppm or .gif",
    "render sphereflake -o": "--output needs FILE",
    RENDER + "--emualte native": "did you mean --emulate?",
    RENDER + "-z": "no option -z",
    RENDER + "--restart=yes": "takes no value",
    RENDER + "--report --quiet": "--report needs FILE",
    RENDER + "--size 16385x1": "from 1 to 16384",
    RENDER + "--size 0x9": "from 1 to 16384",
    RENDER + "--size 9x-9": "from 1 to 16384",
    RENDER + "--samples 4294967297": "from 1 to 4096",
    RENDER + "--samples 4 --antialias": "exclude each other",
    RENDER + "--antialias 0.2": "write --antialias=0.2",
    RENDER + "--up w": "x, y or z",
    RENDER + "--view 30": "such as 30,25",
    RENDER + "--view 30,91": "from -90 to 90",
    RENDER + "--view nan,0": "from -360 to 360",
    RENDER + "--frames 5-2": "rising range",
    RENDER + "--audit nan": "from 0 to 100",
    RENDER + "--timeout 0": "above 0",
    RENDER + "--emulate native:0": "count from 1",
    RENDER + "--emulate microbot": "microbit-ring",
    RENDER + "-p /dev/none0 /dev/none1": "put a glob in quotes",
    RENDER + "--serve 65536": "--serve takes",
    RENDER + "--ca-file ca.pem": "need --broker",
    RENDER + "--broker http://127.0.0.1/q": "neither mqtt://",
    RENDER + "--broker mqtt://127.0.0.1": "names no QUILT",
    RENDER + "--broker mqtt://127.0.0.1/a+": "cannot hold",
    RENDER + "--broker mqtt://127.0.0.1/q --ca-file ca.pem": "not encrypted",
    RENDER + "--broker mqtt://me:hunter2@127.0.0.1/q": "RAYQUILT_PASSWORD",
    RENDER + "--password=hunter2": "--password-file",
    "image sphereflake -o a.hex": "needs --board",
    "image sphereflake -o a.hex --board uno --baud 230400": "can at 9600, 19200",
    "station": "needs --broker",
    "boards uno": "one word too many",
}


@pytest.mark.parametrize("line", MISUSES)
def test_misuse(line, rayquilt, tmp_path):
    result = rayquilt(*line.split(), status=2)
    assert MISUSES[line] in result.stderr
    assert "hunter2" not in result.stderr
    assert (result.stdout, list(tmp_path.iterdir())) == ("", [])


def test_scenes_are_found_by_name_and_a_file_comes_first(rayquilt, tmp_path):
    listed = json.loads(rayquilt("scenes", "--json").stdout)
    assert {scene["name"] for scene in listed} >= {path.stem for path in SCENES.glob("*.lua")}
    assert all(scene["description"] for scene in listed)
    info = json.loads(rayquilt("info", "sphereflake", "--json").stdout)
    assert "sphereflakes" in info["features"] and "microbit-ring" in info["boards"]
    for slip in ["spherflake", "Sphereflake.lua"]:
        assert "mean the bundled scene sphereflake?" in rayquilt("info", slip, status=1).stderr
    (tmp_path / "sphereflake").write_text("not a scene")
    rayquilt("info", "sphereflake", status=1)


def test_tables_name_every_board(rayquilt):
    names = [board["name"] for board in json.loads(rayquilt("boards", "--json").stdout)]
    assert [line.split()[0] for line in rayquilt("boards").stdout.splitlines()[1:]] == names
    info = rayquilt("info", "cornell-box").stdout
    assert re.search(r"^microbit .* yes", info, re.M)
    assert re.search(r"^attiny85 .* no: it lacks", info, re.M)


def test_an_image_replaces_its_file_through_a_link(rayquilt, tmp_path):
    (tmp_path / "real.hex").write_text("old")
    (tmp_path / "real.hex").chmod(0o640)
    (tmp_path / "link.HEX").symlink_to("real.hex")
    rayquilt("image", "sphereflake", "--board", "uno", "-o", "link.HEX")
    assert (tmp_path / "real.hex").read_text().startswith(":")
    assert (tmp_path / "real.hex").stat().st_mode & 0o777 == 0o640
    assert len(list(tmp_path.iterdir())) == 2


def test_standard_output_as_a_file_name_keeps_what_is_there(spawn, tmp_path):
    spawn("sh", "-c", '{ echo before; "$@"; echo after; } > log 2>&1', "sh", TOOL, "render",
          "sphereflake", "--size=3x3", "--emulate=native", "-q", "-o", "out.png",
          "--report=/dev/stdout", "--log-wire=/dev/stderr").finish()
    log = (tmp_path / "log").read_text()
    assert log.startswith("before\n") and log.endswith("after\n")
    assert '"workers"' in log and "# opened" in log


def test_a_full_disk_is_a_failure(rayquilt, tmp_path):
    (tmp_path / "full.h").symlink_to("/dev/full")
    assert "No space left" in rayquilt("compile", "sphereflake", "-o", "full.h", status=1).stderr


@pytest.fixture(scope="module")
def options():
    """By command, as the help lists them."""
    def lines(pattern, *words):
        text = run_tool(*words, "--help", tool=FAST_TOOL).stdout
        assert max(map(len, text.splitlines())) <= 80
        return re.findall(pattern, text, re.M)

    return {command: set(lines(r"^  ... (--[a-z-]+)", command))
            for command in lines(r"^  ([a-z]+)  ")}


def test_the_docs_list_each_option_with_its_commands(options):
    text = (ROOT / "docs" / "commands.md").read_text()
    documented = {command: {"--help"} for command in re.findall(r"^\| `([a-z]+)\b", text, re.M)}
    del documented["make"]
    for option, commands in re.findall(r"^\| (?:`-.`, )?`(--[a-z-]+).*?` \| (.*?) \|", text, re.M):
        for command in commands.split(", "):
            documented[command].add(option)
    assert len(options) == 13 and documented == options


def test_the_man_page_lists_each_command_and_option(options):
    page = subprocess.run(["man", "--warnings", "-l", ROOT / "host/package/rayquilt.1"],
                          capture_output=True, text=True, check=True)
    assert "warning" not in page.stderr
    entries = (ROOT / "host/package/rayquilt.1").read_text().replace("\\-", "-")
    listed = re.findall(r'^\.TP\n\.BR? (?:-. ", " )?([a-z-]+)', entries, re.M)
    assert set(listed) == set(options).union(*options.values())


BASH = """. "$1/completion.bash"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_rayquilt "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}"
"""
ZSH = """folder=$1; shift; words=("$@") CURRENT=$# PREFIX=$words[-1]
compadd() { print -l -- ${(M)@:#$PREFIX*} }; _describe() { compadd ${${(P)2}%%:*} }; _files() { }
compset() { false }
. $folder/completion.zsh
"""


@pytest.mark.parametrize("shell, script", [("bash", BASH), ("zsh", ZSH)], ids=["bash", "zsh"])
def test_completion(shell, script, options, tmp_path):
    def complete(*words):
        return set(subprocess.check_output(
            [shell, "-c", script, shell, ROOT / "host/package", FAST_TOOL, *words], text=True,
            cwd=tmp_path).split()) - {"--"}

    assert complete("") - {"--help", "--version"} == set(options)
    assert {command: complete(command, "--") for command in options} == options
    assert complete("render", "sphere") == {"sphereflake"}
    assert complete("render", "--emulate", "uno") == {"uno", "uno-ring"}
