-- Mountains, a lake, fog and a double rainbow, all from formulas. Lengths are metres.
picture { size = {1024, 576}, gamma = 2.2, ambient = 0.01, depth = 2 }
camera { from = {0, 0, 30}, at = {0, 1000, 125}, angle = 42 }
background { color = {0.01, 0.04, 0.16}, horizon = {0.12, 0.2, 0.36} }

light { direction = {0.76, 0.65, -0.25}, color = {2.4, 1.5, 0.78} } -- the sun
light { direction = {-0.2, 0.2, -1}, color = {0.13, 0.21, 0.4} } -- the sky

terrain {
  seed = 1, center = {0, 0, -200}, size = 4600, height = 2300, basin = 7000, roughness = 0.5,
  sea_level = 0, grass_line = 520, snow_line = 850, wave_size = 3, waves = 0.02,
  grass = {0.15, 0.18, 0.035}, rock = {0.2, 0.17, 0.15},
}

fog { density = 0.00004, thickness = 4000, color = {0.11, 0.17, 0.3}, shadow = 0 }
fog { density = 0.003, center = {0, 0, 130}, thickness = 300, size = 600, cover = 0.3, color = {1, 0.8, 0.62}, shade = {0.22, 0.26, 0.36} }
fog { density = 0.003, center = {0, 0, 3600}, thickness = 1400, size = 4000, cover = 0.7, color = {0.26, 0.2, 0.19}, shade = {0.012, 0.02, 0.045}, shadow = 0.03 }

rainbow { strength = 0.2, secondary = 1.5, distance = 1800, depth = 3000 }
