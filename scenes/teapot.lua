-- Martin Newell's teapot, traced from its 32 Bezier patches.
picture { size = {480, 320}, depth = 2, ambient = 0.12, gamma = 2.2 }
camera { from = {4.2, -10.5, 6}, at = {0.2, 0, 1.3}, angle = 25 }
background { color = {0.25, 0.35, 0.55}, horizon = {0.7, 0.7, 0.72} }
light { at = {-7, -9, 13}, color = {0.95, 0.88, 0.75} }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material {
    color = checker { colors = { {0.72, 0.68, 0.6}, {0.1, 0.16, 0.26} }, size = 1.5 },
  },
}

mesh {
  file = "teapot.bpt",
  material = material { color = {0.8, 0.16, 0.05}, specular = 0.6, shine = 90, reflect = 0 },
}
