-- Two voxel grids from formulas: a gyroid's isosurface, and a ring of smoke that glows within.
picture { size = {800, 500}, depth = 3, ambient = 0.12, gamma = 2.2 }
camera { from = {0, -10, 3.4}, at = {0, 0, 1.05}, angle = 21 }
background { color = {0.01, 0.015, 0.04}, horizon = {0.04, 0.055, 0.1} }
light { at = {-4, -5, 9}, color = {1, 0.95, 0.88} }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = {0.12, 0.14, 0.19}, reflect = 0.15 },
}

local sin, cos, sqrt = math.sin, math.cos, math.sqrt

-- One side of a gyroid, trimmed softly to a ball.
local coral = volume {
  min = {-1, -1, -1}, max = {1, 1, 1}, size = {40, 40, 40}, level = 0,
  values = function(x, y, z)
    local u, v, w = 6.5 * x, 6.5 * y, 6.5 * z
    local gyroid = (sin(u) * cos(v) + sin(v) * cos(w) + sin(w) * cos(u) - 0.2) / 9
    local ball = 0.98 - sqrt(x * x + y * y + z * z)
    return gyroid + ball - sqrt((gyroid - ball) ^ 2 + 0.003)
  end,
  material = material { color = {0.08, 0.55, 0.55}, specular = 0.5, shine = 50, reflect = 0.06 },
}
instance { shape = coral, scale = 1.2, rotate = {0, 0, 20}, move = {-1.5, 0, 1.15} }

-- Five strands that wind around a ring, hottest at its core.
local ring = volume {
  min = {-1.3, -1.3, -0.5}, max = {1.3, 1.3, 0.5}, size = {56, 56, 22},
  values = function(x, y, z)
    local out, around = sqrt(x * x + y * y) - 0.82, math.atan(y, x)
    local apart = sqrt(out * out + z * z)
    local strands = sin(3 * math.atan(z, out) + 7 * around)
    return 1 - apart / (0.35 + 0.11 * strands)
  end,
  transfer = {
    { value = 0, density = 0, color = {0.5, 0.55, 0.9} },
    { value = 0.25, density = 4, color = {0.75, 0.6, 0.8} },
    { value = 0.5, density = 4, color = 0.2, emit = {1.2, 0.1, 0.03} },
    { value = 0.85, density = 9, color = 0, emit = {5, 2, 0.3} },
  },
}
instance { shape = ring, rotate = {62, 0, -24}, move = {1.45, 0, 1.25} }
sphere { center = {1.45, 0, 1.25}, radius = 0.3, material = material { diffuse = 0.05, specular = 0.85, shine = 200 } }
