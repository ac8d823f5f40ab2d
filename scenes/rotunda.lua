-- A flight around a lamplit rotunda, whose frames form a loop: render it with --frames 1-16.
local columns, frames = 10, 16
picture { size = {400, 300}, frames = frames, depth = 2, ambient = 0.03, gamma = 2.2 }

-- Only the camera moves, so one compiled scene draws every frame.
local turn = 2 * math.pi / columns * (frame - 0.5) / frames
camera { from = {14 * math.cos(turn), 14 * math.sin(turn), 2}, at = {0, 0, 1.2}, angle = 37 }
background { color = {0, 0, 0.1}, horizon = {0.012, 0.025, 0.1} }
light { direction = {0, 0, -1}, color = {0.1, 0.2, 0.42} }

-- A flame is brightest where it faces the eye. It lights nothing, so a light stands above it.
local flame = material { diffuse = 0, emit = {3, 1.3, 0.35}, emit_profile = {1, 0.7, 0.3, 0.1} }
sphere { center = {0, 0, 1.5}, radius = 0.42, material = flame }
light { at = {0, 0, 2.6}, color = {1.5, 0.8, 0.28} }

-- Turned on a lathe: each step is a height and a radius.
local function turned(outline)
  local parts = {}
  for i = 2, #outline do
    local low, high = outline[i - 1], outline[i]
    parts[i - 1] = cone { from = {0, 0, low[1]}, to = {0, 0, high[1]}, radii = {low[2], high[2]} }
  end
  return group { shapes = parts, material = material { color = {0.85, 0.8, 0.72} } }
end

turned {
  {0, 3.8}, {0.1, 3.8}, {0.15, 3.2}, {0.27, 3.2}, {0.32, 2.6}, {0.45, 2.6}, {0.55, 0.3}, {1.1, 0.1},
}

local roof = { {3.5, 0}, {3, 2}, {3.02, 2.4}, {3.2, 2.4}, {3.3, 2.65}, {3.4, 2.2} }
for degrees = 35, 85, 10 do
  table.insert(roof, {2.3 + 2.45 * math.sin(math.rad(degrees)), 2.45 * math.cos(math.rad(degrees))})
end
table.insert(roof, {5.4, 0})
turned(roof)

-- A column, and lanterns on the water, are repeated all round.
local bay = { instance {
  shape = turned { {0.45, 0.24}, {0.6, 0.24}, {0.66, 0.16}, {2.85, 0.13}, {3.02, 0.25} },
  move = {2.15, 0, 0},
} }
for _, place in ipairs { {4.8, 1.5}, {7.5, 0}, {10, 2.6}, {19, 4}, {33, -3} } do
  table.insert(bay, sphere { center = {place[1], place[2], 0.09}, radius = 0.11, material = flame })
end
bay = group { shapes = bay }
for i = 1, columns do
  instance { shape = bay, rotate = {0, 0, 360 * i / columns} }
end

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = {0.02, 0.02, 0.025}, reflect = 0.4 },
}
