-- A glass ball gathers a lamp's light on the floor, in 512 bytes.
picture { size = {320, 240}, method = "paths", samples = 64, depth = 12, gamma = 2.2 }
camera { from = {1.5, -7, 3.6}, at = {0.6, 0, 0.6}, angle = 30 }
background { color = {0.01, 0.014, 0.025} }

plane { point = {0, 0, 0}, normal = {0, 0, 1}, material = matte { color = {0.7, 0.65, 0.58} } }
sphere { center = {0, 0, 1}, radius = 1, material = glass { absorb = {0.12, 0.03, 0.02} } }
sphere { center = {-5, 1.5, 6.5}, radius = 1.5, material = lamp { color = {16, 14, 11} } }
