-- A splash made of Gaussian blobs: a crown of drops that melt into each other.
picture { size = {800, 500}, depth = 4, ambient = 0.2, gamma = 2.2 }
camera { from = {0, -9, 4.4}, at = {0, 0, 0.95}, angle = 25 }
background { color = {0.1, 0.16, 0.34}, horizon = {0.9, 0.75, 0.62} }
light { at = {-5, -5, 8}, color = {0.95, 0.85, 0.72} }
light { at = {7, 3, 4}, color = {0.25, 0.33, 0.5} }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = {0.01, 0.035, 0.06}, reflect = 0.16 },
}

local balls = {}
local function drop(turn, out, up, radius)
  local angle = 2 * math.pi * turn
  table.insert(balls, { center = {out * math.cos(angle), out * math.sin(angle), up}, radius = radius })
end

local points = 11
for i = 1, points do
  local turn, lean = (i + 0.2) / points, 1 + 0.16 * math.sin(i * 2.4)
  drop(turn, 1.3, 0.08, 0.34)
  drop(turn + 0.5 / points, 1.35, 0.2, 0.3)
  drop(turn, 1.48, 0.55, 0.2)
  drop(turn, 1.48 + 0.15 * lean, 0.55 + 0.33 * lean, 0.125)
  drop(turn, 1.48 + 0.3 * lean, 0.55 + 0.6 * lean, 0.14)
  drop(turn, 1.48 + 0.58 * lean, 0.55 + 1.05 * lean, 0.07)
end

-- The jet in the middle, and the drop that it lets go.
for _, bead in ipairs { {-0.1, 0.5}, {0.5, 0.22}, {0.9, 0.16}, {1.24, 0.15}, {1.68, 0.25}, {2.42, 0.15} } do
  drop(0, 0, bead[1], bead[2])
end

blobs {
  balls = balls, sharpness = 1.3,
  material = material { color = {0.85, 0.16, 0.04}, diffuse = 0.85, specular = 0.9, shine = 70, reflect = 0.16 },
}
