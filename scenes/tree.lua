-- A cherry tree in blossom: 295,244 branches, knots and flowers from three copies of itself.
picture { size = {768, 640}, depth = 1, ambient = 0.5 }
camera { from = {1.5, -9.5, 1.1}, at = {0, 0, 1.8}, angle = 27 }
background { color = {0, 0.1, 0.7}, horizon = {0.8, 0.9, 1} }
light { direction = {0.3, 0.6, -0.75}, color = {0.72, 0.66, 0.52} }
light { direction = {-0.4, 1, 0}, color = {0.2, 0.17, 0.24} }

plane { point = {0, 0, 0}, normal = {0, 0, 1}, material = material { color = {0.4, 0.55, 0.27} } }

local bark = material { color = {0.36, 0.24, 0.19} }
local pink = material { color = {1, 0.6, 0.72} }
local white = material { color = {1, 0.9, 0.92} }

-- A branch bears three smaller ones, and the last ones bear flowers.
group {
  shapes = {
    cone { from = {0, 0, 0}, to = {0, 0, 1}, radii = {0.115, 0.085}, material = bark },
    sphere { center = {0, 0, 1}, radius = 0.085, material = bark },
  },
  leaves = {
    sphere { center = {0.4, 0, 1.2}, radius = 0.36, material = pink },
    sphere { center = {-0.6, 0.3, 0.6}, radius = 0.34, material = white },
  },
  copies = {
    { scale = 0.76, rotate = {17, 0, 137}, move = {0, 0, 1} },
    { scale = 0.68, rotate = {42, 0, 270}, move = {0, 0, 1} },
    { scale = 0.64, rotate = {48, 0, 40}, move = {0, 0, 0.9} },
  },
  depth = 10,
}
