-- After a change, run `rayquilt compile picture.lua -o picture.h`.
picture { size = {160, 128} }
camera { from = {0, -6, 2}, at = {0, 0, 0.8}, angle = 40 }
background { color = {0.1, 0.3, 0.8}, horizon = {0.8, 0.85, 0.9} }
light { at = {-4, -5, 7} }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = checker { colors = {0.9, {0.1, 0.35, 0.3}} } },
}
sphere {
  center = {0.9, 0.6, 1}, radius = 1,
  material = material { color = 0.1, specular = 0.8, shine = 80 },
}

-- The sketch knows this one as picture_ball.
sphere {
  name = "ball", center = {-1.2, -0.6, 0.6}, radius = 0.6,
  material = material { color = {1, 0.2, 0.1}, specular = 0.5, reflect = 0.1 },
}
