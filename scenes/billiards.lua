-- The break, blurred by an open shutter: render it with --samples 128.
picture { size = {480, 320}, depth = 3, ambient = 0.05, gamma = 2.2 }
camera { from = {0, -16, 9}, at = {0.1, -0.5, 0.7}, angle = 25 }
background { color = {0.1, 0.09, 0.08}, horizon = 0.02 }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = {0.004, 0.15, 0.06}, bump = 0.35, bump_size = 0.06 },
}

-- Each lamp is a light, and above it a glowing panel for the balls to mirror.
for x = -9, 9, 18 do
  light { at = {x, -5, 16}, radius = 2, color = {0.64, 0.6, 0.52} }
  box {
    min = {x - 3, -9, 19}, max = {x + 3, -1, 19.1},
    material = material { diffuse = 0, emit = {14, 13, 11} },
  }
end

local function resin(color)
  return material { color = color, diffuse = 0.95, reflect = 0.06 }
end
local white = resin {0.92, 0.88, 0.76}

-- The spot is a smaller ball that just breaks the surface.
local ball = group { shapes = {
  sphere { center = {0, 0, 0}, radius = 1 },
  sphere { center = {0, 0, 0.1}, radius = 0.91, material = white },
} }

for _, shot in ipairs {
  { at = {-4, -2.3}, way = {1.3, 0.5}, turn = {0, 0, 0}, color = {0.92, 0.88, 0.76} },
  { at = {-0.9, -0.6}, way = {0, 0}, turn = {70, 0, 25}, color = {0.95, 0.55, 0.01} },
  { at = {1.3, 0.5}, way = {0, 0}, turn = {45, 0, -40}, color = {0.008, 0.008, 0.01} },
  { at = {2.3, -2.3}, way = {0.7, -0.5}, turn = {60, 0, -30}, color = {0.8, 0.02, 0.01} },
  { at = {-1.3, 2.2}, way = {-0.5, 1.1}, turn = {50, 0, 50}, color = {0.02, 0.07, 0.6} },
  { at = {3.7, 1.3}, way = {1.1, 0.4}, turn = {30, 0, 10}, color = {0.95, 0.2, 0.01} },
  { at = {2, 3.9}, way = {0.3, 0.5}, turn = {75, 0, 10}, color = {0.2, 0.03, 0.4} },
} do
  instance {
    shape = ball, material = resin(shot.color), rotate = shot.turn,
    move = {shot.at[1], shot.at[2], 1}, motion = {shot.way[1], shot.way[2], 0},
  }
end
