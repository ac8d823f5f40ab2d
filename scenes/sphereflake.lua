-- Eric Haines's Sphereflake: 7,381 mirrored spheres, which a board makes up as each ray goes.
picture { size = {513, 513}, depth = 5 }
camera { from = {2.1, 1.3, 1.7}, at = {0, 0, 0}, angle = 45 }
background { color = {0.078, 0.361, 0.753} }

light { at = {4, 3, 2} }
light { at = {1, -4, 4} }
light { at = {-3, 1, 5} }

polygon {
  points = { {12, 12, -0.5}, {-12, 12, -0.5}, {-12, -12, -0.5}, {12, -12, -0.5} },
  material = material { color = {1, 0.75, 0.33}, diffuse = 0.8 },
}

sphereflake {
  center = {0, 0, 0}, radius = 0.5, depth = 4,
  material = material { color = {1, 0.9, 0.7}, diffuse = 0.5, specular = 0.5, shine = 3.0827 },
}
