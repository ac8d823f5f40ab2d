-- A Sierpinski pyramid at sundown: 390,625 triangles and squares from five copies of itself.
picture { size = {768, 512}, depth = 3, ambient = 0.26 }
camera { from = {2.7, -4.7, 0.62}, at = {0.12, 0, 0.42}, angle = 25 }
background { color = {0, 0, 0.5}, horizon = {1, 0.62, 0.38} }
light { direction = {-0.05, 1, -0.2}, color = {0.95, 0.78, 0.5} }
light { direction = {-1, 0.3, 0}, color = {0.36, 0.18, 0.3} }

plane {
  point = {0, 0, -0.001}, normal = {0, 0, 1},
  material = material { color = {0.1, 0.14, 0.4}, diffuse = 0.5, reflect = 0.6 },
}

local height = math.sqrt(2)
local apex = {0, 0, height}
local corners = { {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0} }

-- A half-size pyramid stands in each corner, and a fifth on top of those.
local faces = { polygon { points = corners } }
local copies = { { scale = 0.5, move = {0, 0, height / 2} } }
for i, corner in ipairs(corners) do
  table.insert(faces, triangle { points = { corner, corners[i % 4 + 1], apex } })
  table.insert(copies, { scale = 0.5, move = {corner[1] / 2, corner[2] / 2, 0} })
end

group { leaves = faces, copies = copies, depth = 7, material = material { color = {1, 0.84, 0.55} } }
