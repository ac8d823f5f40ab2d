-- A Menger sponge with a lamp inside: 160,000 cubes from twenty copies of itself.
picture { size = {640, 640}, depth = 2, ambient = 0.2 }
camera { from = {4.3, -6, 3.3}, at = {0, 0, -0.2}, angle = 28 }
light { direction = {0.25, 0.55, -0.8}, color = {0.8, 0.82, 0.8} }
light { direction = {-1, 0.15, -0.1}, color = {0.1, 0.2, 0.32} }
light { at = {0, 0, 0}, color = {2, 0.8, 0.1} }

plane {
  point = {0, 0, -1.001}, normal = {0, 0, 1},
  material = material { color = {0.08, 0.24, 0.34}, reflect = 0.18 },
}

-- Of a cube's 27 thirds, those stay that lie along its edges.
local copies = {}
for x = -1, 1 do
  for y = -1, 1 do
    for z = -1, 1 do
      if x * x + y * y + z * z >= 2 then
        table.insert(copies, { scale = 1 / 3, move = {2 * x / 3, 2 * y / 3, 2 * z / 3} })
      end
    end
  end
end

group {
  leaves = { box { min = {-1, -1, -1}, max = {1, 1, 1} } },
  copies = copies, depth = 4,
  material = material { color = {1, 0.98, 0.94} },
}
