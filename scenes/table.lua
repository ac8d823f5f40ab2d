-- A table laid with lathes, tori and Newell's teapot: render it with --samples 16.
picture { size = {480, 320}, depth = 7, ambient = 0.1, gamma = 2.2 }
camera { from = {2.5, -15, 7}, at = {0.2, 0, 1.35}, angle = 25 }
background { color = {0.5, 0.55, 0.65}, horizon = {0.06, 0.05, 0.05} }
light { at = {-12, -10, 14}, color = {0.9, 0.8, 0.65} }
light { at = {12, -6, 9}, color = {0.15, 0.18, 0.25} }

cylinder {
  from = {0, 0, -0.4}, to = {0, 0, 0}, radius = 7.5, closed = true,
  material = material {
    color = wood { colors = { {0.42, 0.22, 0.09}, {0.25, 0.11, 0.04} }, size = 0.5 },
    diffuse = 0.9, reflect = 0.08,
  },
}

local china = plastic { color = {0.85, 0.85, 0.8} }
instance {
  shape = mesh { file = "teapot.bpt" }, rotate = {0, 0, -20}, move = {-1.8, 2, 0},
  material = plastic { color = {0.03, 0.12, 0.4} },
}

-- Each profile goes up the outside and down the inside, so it is a body.
local cup = lathe { points = {
  {0, 0}, {0.45, 0}, {0.8, 0.45}, {0.92, 1.1}, {0.85, 1.1}, {0.72, 0.48}, {0.4, 0.12}, {0, 0.12},
} }
local handle = difference { shapes = {
  torus { center = {1, 0, 0.62}, axis = {0, 1, 0}, radii = {0.3, 0.06} },
  cone { from = {0, 0, 0.1}, to = {0, 0, 1.1}, radii = {0.62, 0.9} },
} }
local saucer = lathe { points = {
  {0, 0}, {0.7, 0}, {1.45, 0.26}, {1.43, 0.31}, {0.7, 0.08}, {0, 0.08},
} }
instance { shape = saucer, move = {1, -2.2, 0}, material = china }
instance { shape = group { shapes = {cup, handle} }, move = {1, -2.2, 0.09}, material = china }

instance {
  shape = lathe { points = {
    {0, 0}, {0.8, 0}, {0.8, 0}, {0.78, 0.05}, {0.25, 0.14}, {0.09, 0.4}, {0.08, 1.2}, {0.25, 1.6},
    {0.85, 2.1}, {0.98, 2.8}, {0.8, 3.7}, {0.76, 3.7}, {0.93, 2.8}, {0.8, 2.14}, {0.3, 1.75},
    {0, 1.7},
  } },
  move = {3.7, 1, 0}, material = glass {},
}

instance {
  shape = sphere { center = {0, 0, 0}, radius = 0.5 },
  scale = {1.35, 1, 1}, rotate = {0, 0, 30}, move = {-3.2, -2, 0.5},
  material = plastic { color = {0.85, 0.65, 0.03} },
}
torus { center = {-1.5, -3.3, 0.09}, radii = {0.42, 0.09}, material = metal { color = "#ffd27a" } }
