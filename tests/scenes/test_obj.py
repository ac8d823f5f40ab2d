"""Wavefront OBJ, and its MTL libraries."""

import pytest

from mesh_files import TRIANGLE, load, notes

PAINTED = "usemtl m\n" + TRIANGLE + "f 1 2 3\n"


def color(folder, text, name="a.obj"):
    part, = load(folder, text, name)["shapes"]
    return part["material"]["colors"][0]


@pytest.mark.parametrize("text", [
    "v 0. -0 +0\nv 10e-1 .0 0\nv 0 .1E1 0\nf 1 2 3\n",
    "v 0 0 0 1\nv 1 0 0 0.25\nv 0 1 0 4\nf 1 2 3\n",
    TRIANGLE + "vn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n",
    "f 1 2 3\n" + TRIANGLE,
    "o part\ng side\ns off\n" + TRIANGLE + "f -3/ -2/ -1/\n",
], ids=["numbers", "weights", "missing vt", "face first", "groups"])
def test_spellings_of_one_triangle(folder, text):
    mesh = load(folder, text, "a.obj")
    assert (mesh["points"], mesh["triangles"]) == ([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 1, 2]])


def test_colours_behind_a_vertex_leave_it_in_place(folder):
    text = "v 0 0 0 1 0 0\nv 1 0 0 1 0 0 0.5\nv 0 1 0 255 0 0 255\nf 1 2 3\n"
    part, = load(folder, text, "a.obj")["shapes"]
    assert part["points"] == [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("statements, expected", [
    ("Kd 0 0 1\nPr 0.5\naniso 0\nanisor 0", [0, 0, 1]),
    ("Kd 0.5", [0.5] * 3),
    ("\tkd 0,25 1 2", [0.25, 1, 1]),
    ("illum 2", [0.6] * 3),
])
def test_a_materials_color(folder, statements, expected):
    folder.write(f"newmtl other\nKd 1 0 0\nnewmtl m\n{statements}\nnewmtl last\nKd 0", "a.mtl")
    assert color(folder, "mtllib a.mtl\n" + PAINTED) == expected


@pytest.mark.parametrize("line", [
    "red.mtl my blue.MTL", '"my blue.MTL"', r"C:\Models\my blue.MTL", r".\my blue.MTL"])
def test_libraries_are_found_beside_the_obj(folder, line):
    folder.write("newmtl r\nKd 1 0 0\n", "sub/red.mtl")
    folder.write("newmtl m\nKd 0 0 1\n", "sub/my blue.MTL")
    assert color(folder, PAINTED + f"mtllib {line}\n", "sub/a.obj") == [0, 0, 1]


def test_a_missing_library_gets_a_note_unless_it_was_renamed_with_the_obj(folder):
    text = "mtllib old.mtl\n" + PAINTED
    note, = notes(folder, text, "new.obj").splitlines()
    assert "old.mtl: No such file" in note
    folder.write("newmtl m\nKd 0 1 0\nKs 0 0 0\nKe 0 0 0\nd 1\n", "new.mtl")
    assert color(folder, text, "new.obj") == [0, 1, 0] and notes(folder, text, "new.obj") == ""


def test_what_a_material_loses_gets_a_note(folder):
    folder.write("newmtl m\nmap_Kd a.png\nKs 1\nKe 0 1 0\nd 0.5\nKd 1 0\n", "a.mtl")
    said = notes(folder, "mtllib a.mtl\n" + PAINTED, "a.obj")
    assert "a.png: No such file or directory; this texture is left out" in said
    assert "left out: gloss and metal, the `Kd` at a.mtl:6" in said


def test_normals_stay_with_their_corners_unless_they_are_flat(folder):
    text = TRIANGLE + "vn 0 0 1\nvn 0 3 4\nf 1//1 \\\n 2//1 3//%d\n"
    assert load(folder, text % 1, "a.obj")["normals"] is None
    mesh = load(folder, text % 2, "a.obj")
    assert mesh["normals"][mesh["points"].index([0, 1, 0])] == pytest.approx([0, 0.6, 0.8])


def test_colors_of_a_library_yield_to_the_users_material(folder):
    text = ("mtllib my colors.mtl\n" + TRIANGLE + "v 0 0 1\nusemtl Material #1\nf 1 2 3\n"
            "usemtl Material #2 # blue\nf 1 2 4\n")
    assert load(folder, text, "a.obj")["triangle_count"] == 2
    folder.write("\ufeffnewmtl Material #1\r\nKd 1 0 0\r\nnewmtl Material #2\r\nKd 0 0 1",
                 "my colors.mtl")
    parts = load(folder, text, "a.obj")["shapes"]
    assert [part["material"]["colors"][0] for part in parts] == [[1, 0, 0], [0, 0, 1]]
    assert load(folder, text, "a.obj", "material = material {}")["triangle_count"] == 2


def test_black_under_a_texture_is_no_colour(folder):
    folder.write("newmtl m\nKd 0 0 0\nmap_Kd skin.png\n", "a.mtl")
    mesh = load(folder, "mtllib a.mtl\nusemtl m\n" + TRIANGLE + "f 1 2 3\n", "a.obj")
    assert mesh == load(folder, TRIANGLE + "f 1 2 3\n", "a.obj")


@pytest.mark.parametrize("nan", ["nan", "-nan(ind)", "-1.#IND00", "1.#QNAN0", "inf"])
def test_undefined_normals_and_texture_points_do_no_harm(folder, nan):
    text = TRIANGLE + f"vt {nan} {nan}\nvn {nan} {nan} {nan}\nf 1/1/1 2/1/1 3/1/1\n"
    assert load(folder, text, "a.obj") == load(folder, TRIANGLE + "f 1 2 3\n", "a.obj")
