"""A script can only compute, within limits, and computes the same every time."""

import pytest

from scene_files import CAMERA

SPIN = "function() while true do end end"


@pytest.mark.parametrize("line", [
    "while true do end",
    f"while true do pcall({SPIN}) end",
    f"xpcall(error, {SPIN})",
    f"while true do coroutine.resume(coroutine.create({SPIN})) end",
    f"local x <close> = setmetatable({{}}, {{ __close = {SPIN} }})",
    f"local m = {{}} local t = setmetatable({{}}, m) m.__gc = {SPIN} t = nil while true do end",
    "pcall(string.find, ('a'):rep(99), ('a*'):rep(99) .. 'b')",
    "pcall(string.rep, '', 1 << 60)",
    "pcall(table.move, {}, 1, 1 << 60, 1)",
])
def test_nothing_escapes_the_time_limit(folder, line):
    message = folder.refusal(f"{CAMERA}\n{line}\n", "scene.lua", 1, 0.05)
    assert "scene.lua:3: " in message and "endless loop" in message


def test_the_time_limit_is_on_by_default(folder):
    assert "time limit of 4 seconds" in folder.refusal("while true do end")


def test_nothing_escapes_the_memory_limit(folder):
    message = folder.refusal(CAMERA + "pcall(string.rep, 'x', 1 << 30)")
    assert "scene.lua:2: " in message and "memory limit of 512 MiB" in message


def test_a_hundred_thousand_shapes_fit_the_limits(folder):
    script = "for i = 1, 100000 do sphere { center = {i, 0, 0}, radius = 1 } end"
    assert folder.read(CAMERA + script)["shapes"] == 100_000


def test_there_is_no_way_out(folder):
    folder.read(CAMERA + """
        for name in ("io os require package load loadfile dofile debug"):gmatch("%a+") do
          assert(rawget(_G, name) == nil, name)
        end
        assert(string.dump == nil and getmetatable(_G) == false)""")
    assert "`os` is not available" in folder.refusal("os.exit(0)")
    assert "binary chunk" in folder.refusal(b"\x1bLuaT\0")
    assert "`__gc` is not available" in folder.refusal("setmetatable({}, { __gc = print })")
    assert "no addresses" in folder.refusal("print(('%10p'):format('text'))")


def test_keys_come_in_order(folder):
    folder.read(CAMERA + """
        local old, middle, young = {}, material {}, function() return frame end
        local keys = { -1, 1, 2.5, 1 << 60, (1 << 60) + 1, "", "a", "ab", "b", false, true,
                       old, middle, young, coroutine.create(print) }
        local t = {}
        for i = #keys, 1, -1 do t[keys[i]] = i end
        local function check(...)
          local count = 0
          for key, value in ... do
            count = count + 1
            assert(key == keys[count] and value == count and next(t) == -1)
          end
          assert(count == #keys)
        end
        check(pairs(t))
        check(next, t)
        for key in next, t do t[key] = nil end
        assert(next(t) == nil)
        t.new = 1
        assert(next(t) == "new")
        for key in pairs(setmetatable({}, { __pairs = function() return ipairs { 5 } end })) do
          t.own = key
        end
        assert(t.own == 1)""")


def test_sorting_is_stable(folder):
    folder.read(CAMERA + """
        for _, count in ipairs { 0, 1, 2, 7, 1000 } do
          local list, plain = {}, {}
          for i = 1, count do list[i], plain[i] = { math.random(9), i }, count + 1 - i end
          table.sort(list, function(a, b) return a[1] < b[1] end)
          table.sort(plain)
          for i = 2, count do
            local a, b = list[i - 1], list[i]
            assert(plain[i] == i and (a[1] < b[1] or a[1] == b[1] and a[2] < b[2]))
          end
        end""")


def test_two_runs_agree(folder):
    script = CAMERA + """
        print(math.random(1 << 40), {}, print, tostring(material {}), ("%s %%p"):format({}))
        math.randomseed()
        print(math.random(1 << 40), coroutine.create(print), next({ x = 1, y = 2, z = 3 }))"""
    printed = set()
    for _ in range(2):
        folder.read(script)
        printed.add(folder.printed)
    assert len(printed) == 1 and "table: " in folder.printed and "0x" not in folder.printed


def test_a_global_that_was_set_may_be_nil(folder):
    folder.read(CAMERA + "best = nil assert(not best) best = 1 best = nil assert(not best)")


def test_print_is_plain_text_of_bounded_length(folder):
    folder.read(CAMERA + r"print('é\27[2J\u{9b}\0.', 1.5, nil, 'a\nb')")
    assert folder.printed == "é?[2J??.\t1.5\tnil\ta\nb\n"
    folder.read(CAMERA + "for i = 1, 3000 do print(('x'):rep(999)) end")
    assert len(folder.printed) < 1_100_000 and "left out" in folder.printed
