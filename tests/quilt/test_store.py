"""The .quilt file: those of earlier releases open whole, and damage never reaches a picture."""

import os
import random
import re
import shutil
import zlib

import pytest

from renders import (HEAD_BYTES, SCENE, SIZE, TILE_BYTES, TILES, clean_render, pixels, query,
                     workers)
from support.places import FAST_TOOL
from support.running import run_tool

SAMPLES = SCENE.with_name("stores")
PAGE, SECTOR = 4096, 512


@pytest.fixture
def store(tmp_path):
    return tmp_path / "kept.quilt"


@pytest.fixture
def sample(store):
    return shutil.copy(SAMPLES / "format-1/sample.quilt", store)


@pytest.fixture
def resume(rayquilt, store):
    return lambda *words, scene=SCENE, **options: rayquilt(
        "render", scene, "--emulate=native", "--quilt", store, "--report=report.json",
        "-o", "out.png", *words, **options).stderr


def resumed(said):
    found = re.search(r"resuming with (\d+)", said)
    return int(found[1]) if found else 0


# Earlier releases


@pytest.mark.parametrize("number", [1, 2])
def test_each_format_opens_exports_and_resumes(number, store, resume, rayquilt, tmp_path):
    original = SAMPLES / f"format-{number}/sample.quilt"
    shutil.copy(original, store)
    said = rayquilt("export", store, "-o", "part.png").stderr
    assert "with 179 of its 192 tiles" in said and "damaged" not in said
    assert store.read_bytes() == original.read_bytes()
    part = pixels(tmp_path / "part.png")
    there = part[..., 3] == 255
    expected = pixels(clean_render(tmp_path / "clean.png", SCENE))
    assert there.sum() == 179 * 9 and abs(part[there] - expected[there].astype(int)).mean() < 1

    said = resume()
    assert "damaged" not in said and ("had no checksums" in said) == (number == 1)
    assert "179 of them are from another release" in said
    expected[there] = part[there]
    assert (pixels(tmp_path / "out.png") == expected).all()
    assert workers(tmp_path)["native#1"]["tiles"] == 192 - 179
    makers = query(store, "SELECT substr(record, 47) FROM records WHERE maker AND NOT frame")
    assert makers == [(b"microbit\0microbit#1",), (b"native\0native#1",)]
    assert resumed(resume()) == 192 and workers(tmp_path) == {}
    assert [file.name for file in tmp_path.glob("*.quilt*")] == [store.name]


def test_an_animation_of_format_1_goes_on_where_it_was_killed(rayquilt, tmp_path):
    """Release 1.0.0 had written frame 1, and stored 90 tiles of frame 2."""
    film = SCENE.read_text().replace("depth = 2", "depth = 2, frames = 3")
    (tmp_path / "film.lua").write_text(film.replace("radius = 1.4", "radius = frame / 2"))
    store = shutil.copy(SAMPLES / "format-1/film.quilt", tmp_path / "f-##.png.433147b3.quilt")
    (written,), = query(store, "SELECT max(written) FROM frames")
    (tmp_path / "f-01.png").write_text("done before")
    os.utime(tmp_path / "f-01.png", ns=(written, written))
    said = rayquilt("render", "film.lua", "--frames=1-3", "--emulate=native",
                    "-o", "f-##.png").stderr
    assert resumed(said) == 90 and "damaged" not in said
    assert (tmp_path / "f-01.png").read_text() == "done before"
    assert (tmp_path / "f-03.png").exists() and not list(tmp_path.glob("*.quilt*"))


def test_a_migration_keeps_links_and_permissions(sample, resume, tmp_path):
    real = sample.rename(tmp_path / "real")
    real.chmod(0o640)
    sample.symlink_to(real)
    resume()
    assert sample.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert query(real, "PRAGMA user_version") == [(2,)]


def test_a_flipped_bit_in_format_1_is_found_and_mended_for_good(sample, resume, rayquilt, tmp_path):
    (tiles,), = query(sample, "SELECT tiles FROM batches LIMIT 1")
    flipped = tiles[:9] + bytes([tiles[9] ^ 16]) + tiles[10:]
    query(sample, f"UPDATE batches SET tiles = x'{flipped.hex()}' WHERE tiles = x'{tiles.hex()}'")
    assert "of the stored tiles differed" in resume()
    assert workers(tmp_path)["native#1"]["tiles"] < 60
    rayquilt("export", sample, "-o", "part.png")
    expected = pixels(clean_render(tmp_path / "clean.png", SCENE))
    assert all((pixels(tmp_path / name) == expected).all() for name in ["out.png", "part.png"])
    assert "auditing" not in resume()


@pytest.mark.parametrize("field, spoiled, words", [
    (40, 200, []), (42, 200, []), (42, 1, ["--audit=100"]), (None, 1, ["--audit=100"])],
    ids=["picture-version", "compiled-scene", "one-tile", "vouched-for"])
def test_tiles_of_another_picture_make_no_patchwork(field, spoiled, words, whole, store, resume,
                                                    clean, tmp_path):
    store.write_bytes(whole)
    assert "auditing" not in resume(SIZE)
    left = spoiled
    for row, record in query(store, "SELECT rowid, record FROM records WHERE frame AND maker"):
        record = bytearray(record)
        if field:
            record[field] ^= 1
        for start in range(HEAD_BYTES, len(record), TILE_BYTES)[:left]:
            record[start + 4] ^= 1 if words else 4
            left -= 1
        record[4:8] = zlib.crc32(record[8:]).to_bytes(4, "little")
        query(store, f"UPDATE records SET record = x'{record.hex()}' WHERE rowid = {row}")
    said = resume(SIZE, *words)
    assert f"{spoiled} of the stored tiles differed" in said and ("a sample" in said) != bool(words)
    assert workers(tmp_path)["native#1"]["tiles"] == spoiled
    assert (tmp_path / "out.png").read_bytes() == clean.read_bytes()
    assert "auditing" not in resume(SIZE)
    assert (tmp_path / "out.png").read_bytes() == clean.read_bytes()


# Refusals


@pytest.mark.parametrize("words, scene, cause", [
    ([], "four-spheres", "the scene is another"),
    (["--size=9x9"], SCENE, "the size differs"),
    (["--antialias"], SCENE, "the sampling differs")])
def test_a_store_of_another_job_is_refused_untouched(words, scene, cause, sample, resume):
    before = sample.read_bytes()
    assert cause in resume(*words, scene=scene, status=1)
    assert sample.read_bytes() == before
    assert "resuming" not in resume(*words, "--restart", scene=scene)
    assert resumed(resume(*words, scene=scene)) > 0


@pytest.mark.parametrize("statement, cause", [("PRAGMA user_version = 3", "use a newer one"),
                                              ("PRAGMA application_id = 7", "not a quilt")])
def test_a_newer_store_and_a_stranger_are_refused_untouched(statement, cause, sample, resume,
                                                            rayquilt):
    query(sample, statement)
    before = sample.read_bytes()
    assert cause in resume(status=1)
    assert cause in rayquilt("export", sample, "-o", "part.png", status=1).stderr
    assert sample.read_bytes() == before


def test_restart_spares_what_is_no_store(store, resume):
    store.write_text("precious")
    assert "not a quilt" in resume("--restart", status=1) and store.read_text() == "precious"


# Damage


def flip_a_bit(data, chance):
    data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)


def zero_a_sector(data, chance):
    start = chance.randrange(len(data) // SECTOR) * SECTOR
    data[start:start + SECTOR] = bytes(SECTOR)


def cut_the_end(data, chance):
    del data[-chance.randrange(1, 2 * PAGE):]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    clean_render(folder / "out.png", SCENE, SIZE, "--quilt", folder / "whole.quilt")
    return (folder / "whole.quilt").read_bytes()


@pytest.fixture
def mend(store, clean, tmp_path):
    """Exports and resumes damaged bytes, and gives how many tiles were kept, and if it was said."""
    def run(data, **options):
        store.write_bytes(data)
        options["cwd"] = tmp_path
        exported = run_tool("export", "-q", store, "-o", "part.png", **options).stderr
        assert store.read_bytes() == data
        part = pixels(tmp_path / "part.png")
        there = part[..., 3] > 0
        assert (part[there] == pixels(clean)[there]).all()

        said = run_tool("render", SCENE, SIZE, "--emulate=native", "--quilt", store,
                        "-o", "out.png", **options).stderr
        assert (tmp_path / "out.png").read_bytes() == clean.read_bytes()
        assert resumed(said) == there.sum() // 9 and ("damaged" in said) == ("damaged" in exported)
        assert query(store, "PRAGMA integrity_check") == [("ok",)]
        return resumed(said), "damaged" in said

    return run


@pytest.mark.parametrize("damage", [flip_a_bit, zero_a_sector, cut_the_end])
def test_thirty_seeded_damages(damage, whole, mend):
    """A damage that is not mentioned lies in bytes that hold nothing."""
    outcomes = []
    for seed in range(30):
        data = bytearray(whole)
        damage(data, random.Random(seed))
        kept, mentioned = mend(data, tool=FAST_TOOL)
        assert kept >= TILES * 0.75 and (mentioned or kept == TILES), f"seed {seed}"
        outcomes.append((kept, mentioned))
    print(f"{damage.__name__}: {sum(said for _, said in outcomes)} of 30 mentioned, "
          f"{min(outcomes)[0]} or more of {TILES} tiles kept")


@pytest.mark.parametrize("start, size", [(0, SECTOR), (0, PAGE), (PAGE, PAGE), (2 * PAGE, PAGE),
                                         (18, 1)],
                         ids=["header", "schema", "root", "index", "write-version"])
def test_no_tile_is_lost_with_the_structure_of_the_database(start, size, whole, mend, resume):
    assert mend(whole[:start] + b"\xa5" * size + whole[start + size:]) == (TILES, True)
    assert "damaged" not in resume(SIZE)


@pytest.mark.parametrize("text", [b"sample.lua", b"native#1"])
def test_tiles_outlive_the_records_of_their_job_and_maker(text, whole, mend):
    assert mend(whole.replace(text, text.upper())) == (TILES, True)


BROKEN = {
    "jobless": ("DELETE FROM job", 0),
    "huge": ("UPDATE job SET width = 65584", 0),
    "ragged": ("INSERT INTO batches VALUES (1, 1, 1, zeroblob(30))", 170),
    "zeroed": ("INSERT INTO batches VALUES (1, 1, 1, zeroblob(62))", 170),
    "beyond": ("INSERT INTO batches VALUES (1, 1, 1, x'c0" + "00" * 30 + "')", 170),
    "endless": ("DROP TABLE frames; CREATE VIEW frames (frame, source_hash, written) AS WITH n(i) "
                "AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i, i, i FROM n WHERE i = 0", 0),
}


@pytest.mark.parametrize("damage", BROKEN)
def test_format_1_keeps_what_makes_sense(damage, sample, resume, rayquilt):
    statements, least = BROKEN[damage]
    for statement in statements.split(";"):
        query(sample, statement)
    assert "damaged" in rayquilt("export", sample, "-o", "part.png", status=None).stderr
    said = resume()
    assert "damaged" in said and least <= resumed(said) <= 179


@pytest.mark.parametrize("lost", [5, 1000, PAGE])
def test_format_1_cut_short(lost, sample, resume, rayquilt, tmp_path):
    rayquilt("export", sample, "-o", "sound.png")
    sample.write_bytes(sample.read_bytes()[:-lost])
    assert "damaged" in rayquilt("export", sample, "-o", "part.png").stderr
    part = pixels(tmp_path / "part.png")
    there = part[..., 3] > 0
    assert there.any() or lost == PAGE  # which takes the end of the only row
    assert (part[there] == pixels(tmp_path / "sound.png")[there]).all()
    said = resume()
    assert "damaged" in said and resumed(said) == there.sum() // 9
