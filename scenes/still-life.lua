-- Glass, stone, brass and an orange in the light of a window: render it with --samples 64.
picture { size = {480, 360}, depth = 5, ambient = 0.05, gamma = 2.2 }
camera { from = {1.2, -11, 3.9}, at = {0, 0, 0.9}, angle = 25, aperture = 0.07, focus = 10.4 }
background { color = {0.25, 0.27, 0.33}, horizon = {0.1, 0.08, 0.06} }

-- The sun, through the bars of a window, and the room's cool light.
light { direction = {1, 0.75, -0.62}, radius = 1.5, color = {1.4, 1.13, 0.8} }
light { direction = {-0.1, 0.25, -1}, radius = 30, color = {0.26, 0.28, 0.34} }
for _, bar in ipairs { {-9.5, -7.8, 0}, {-3.2, -3, 0}, {-0.6, 4, 0}, {-9, 0, 7.6} } do
  box { min = {-7.1, bar[1], bar[3]}, max = {-7, bar[2], 12} }
end

-- The rings of wood lie around Z, so a board is cut upright and then laid down.
local oak = wood {
  colors = { {0.46, 0.23, 0.09}, {0.2, 0.075, 0.03} }, size = 0.16, turbulence = 2.5,
}
local varnished = material { color = oak, diffuse = 0.85, reflect = 0.14, gloss = 4 }
for y = -4.5, 3.5, 2 do
  instance {
    shape = box { min = {-0.5, -1, -9}, max = {0, 0.96, 9}, material = varnished },
    rotate = {0, -90, 0}, move = {y * 0.7, y, 0},
  }
end

plane {
  point = {0, 3.6, 0}, normal = {0, -1, 0},
  material = material { color = texture { file = "star-tile.png", size = 0.9 }, diffuse = 0.8 },
}

local function ball(x, y, radius, fields)
  instance {
    shape = sphere { center = {0, 0, 0}, radius = radius, material = material(fields) },
    rotate = {0, 50, 20}, move = {x, y, radius},
  }
end

ball(-1.45, 0.8, 1.2, {
  color = marble { colors = { {0.86, 0.84, 0.8}, 0.17 }, size = 0.8, turbulence = 1.6 },
  diffuse = 0.8, specular = 0.5, shine = 300, reflect = 0.05,
})
ball(1.2, 0, 1.05, {
  diffuse = 0, specular = 0.9, shine = 400, reflect = 0.08, transmit = 1, ior = 1.5,
  absorb = {0, 0.3, 0.2},
})
ball(-0.15, -1.6, 0.6, {
  color = {0.85, 0.23, 0.01}, specular = 0.25, shine = 30, reflect = 0,
  bump = 0.15, bump_size = 0.04,
})
ball(-1.85, -1.9, 0.48, {
  color = {0.9, 0.55, 0.12}, diffuse = 0.3, specular = 0.7, shine = 30, reflect = 0.5, gloss = 12,
})

-- A lamp of frosted glass, and its bulb.
ball(2.15, -2.3, 0.5, {
  color = {1, 0.6, 0.25}, diffuse = 0.3, specular = 0.5, shine = 60, reflect = 0.04,
  transmit = 0.9, ior = 1.1, frost = 26,
})
sphere {
  center = {2.15, -2.3, 0.5}, radius = 0.27,
  material = material { diffuse = 0, emit = {1.4, 0.72, 0.24} },
}
