"""`make install`, `make deb`, and the script that provides packages."""

import os
import shutil
import subprocess

import pytest

from metered import clean_render
from support.places import BUILD, ROOT

pytestmark = pytest.mark.slow


def make(*words):
    subprocess.run(["make", "--assume-old=all", f"BUILD={BUILD}", *words], cwd=ROOT, check=True,
                   env=os.environ | {"MAKEFLAGS": ""})


def path_with(folder, *programs):
    folder.mkdir()
    for program in programs:
        (folder / program).symlink_to(shutil.which(program))
    return {"PATH": str(folder)}


def check_installed(rayquilt, prefix, folder):
    """With a compiler on its path only for --tailor, and no path of the checkout in its files."""
    options = {"tool": prefix / "bin/rayquilt", "env": path_with(folder / "bin", "qemu-system-arm")}
    expected = clean_render(folder, "sphereflake", "--size=9x9").read_bytes()
    for workers in [[], ["--emulate=uno"], ["--emulate=native"]]:
        rayquilt("render", "sphereflake", "--size=9x9", "-o", "out.png", *workers, **options)
        assert (folder / "out.png").read_bytes() == expected
    rayquilt("render", "sphereflake", "--size=9x9", "-o", "tailored.png", "--tailor",
             tool=options["tool"], env={"XDG_CACHE_HOME": str(folder / "cache")})
    assert (folder / "tailored.png").read_bytes() == expected
    assert str(prefix / "share/rayquilt/scenes") in rayquilt("info", "rotunda", **options).stdout
    rayquilt("page", "sphereflake", "-o", "out.html", **options)
    assert not any(path.is_symlink() for path in prefix.rglob("*"))
    assert not any(f"{ROOT}/" in path.read_text() for path in prefix.rglob("*.json"))
    for pattern in ["rayquilt.1*", "_rayquilt", "completions/rayquilt", "core/rayquilt.h",
                    "lua/rayquilt.d.lua"]:
        assert list(prefix.rglob(pattern)), pattern


def test_install_and_uninstall(rayquilt, tmp_path):
    places = [f"DESTDIR={tmp_path}/my stage", "PREFIX=/opt/quilt"]
    make("install", *places)
    check_installed(rayquilt, tmp_path / "my stage/opt/quilt", tmp_path)
    make("uninstall", *places)
    assert [path for path in (tmp_path / "my stage").rglob("*") if not path.is_dir()] == []


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's packaging tools")
def test_the_package(rayquilt, tmp_path):
    make("deb")
    package = max(BUILD.glob("rayquilt_*.deb"), key=os.path.getmtime)
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert "libsqlite3" in depends and "qemu-system-arm" in depends and "-eabi" not in depends
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path / "root"], check=True)
    check_installed(rayquilt, tmp_path / "root/usr", tmp_path)


def provide(folder, step, **stand_ins):
    environment = path_with(folder / "bin", "awk", "sed", "dirname", "env")
    for name, body in stand_ins.items():
        program = folder / "bin" / name.replace("_", "-")
        program.write_text(f"#!/bin/sh\n{body}\n")
        program.chmod(0o755)
    return subprocess.check_output([ROOT / "host/package/provide.sh", step], env=environment,
                                   stderr=subprocess.STDOUT, text=True)


@pytest.mark.parametrize("user, runner", [(0, "apt-get"), (1000, "sudo")])
def test_only_what_is_missing_is_installed_after_saying_so(user, runner, tmp_path):
    said, _, installed = provide(
        tmp_path, "demo", id=f"echo {user}", sudo='echo sudo "$@"', apt_get='echo apt-get "$@"',
        dpkg_query="echo installed pkgconf; echo config-files python3").splitlines()
    assert "python3" in said and "pkg" not in said and "avr" not in said
    assert installed.startswith(runner) and installed.endswith(said.split(": ")[1])


def test_other_systems_are_told_the_packages(tmp_path):
    output = provide(tmp_path, "test")
    assert "gcc-avr" in output and "mosquitto" in output and "shellcheck" not in output
