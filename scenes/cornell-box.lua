-- A Cornell box, whose walls bleed colour under a soft light: render it with --samples 256.
picture { size = {400, 400}, depth = 7, gather = 2, ambient = 0.05, gamma = 2.2 }
camera { from = {0, -3.9, 1}, at = {0, 0, 1}, angle = 37.8 }
background { color = {0.06, 0.06, 0.07} }

local white = material { color = 0.76 }
local red = material { color = {0.7, 0.06, 0.04} }
local green = material { color = {0.12, 0.46, 0.12} }

local function wall(a, b, c, d, paint)
  polygon { points = {a, b, c, d}, material = paint }
end
wall({-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, white)
wall({-1, -1, 2}, {1, -1, 2}, {1, 1, 2}, {-1, 1, 2}, white)
wall({-1, 1, 0}, {1, 1, 0}, {1, 1, 2}, {-1, 1, 2}, white)
wall({-1, -1, 0}, {-1, 1, 0}, {-1, 1, 2}, {-1, -1, 2}, red)
wall({1, -1, 0}, {1, 1, 0}, {1, 1, 2}, {1, -1, 2}, green)

-- A light cannot be seen, so a glowing panel stands for it.
light { at = {0, -0.35, 1.9}, radius = 0.3, color = {0.7, 0.58, 0.42} }
wall({-0.3, -0.5, 1.99}, {0.3, -0.5, 1.99}, {0.3, 0, 1.99}, {-0.3, 0, 1.99},
     material { diffuse = 0, emit = {1.3, 1.15, 0.95} })

instance {
  shape = box { min = {-0.3, -0.3, 0}, max = {0.3, 0.3, 1.2}, material = white },
  rotate = {0, 0, 32}, move = {-0.36, 0.35, 0},
}
instance {
  shape = box { min = {-0.3, -0.3, 0}, max = {0.3, 0.3, 0.55}, material = white },
  rotate = {0, 0, -18}, move = {0.4, -0.25, 0},
}
sphere {
  center = {0.4, -0.25, 0.8}, radius = 0.25,
  material = material { diffuse = 0, reflect = 0.85 },
}
sphere {
  center = {-0.45, -0.55, 0.24}, radius = 0.24,
  material = material { diffuse = 0, reflect = 0.08, transmit = 0.92, ior = 1.5 },
}
