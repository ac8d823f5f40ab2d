-- Four shiny spheres on a chequered floor: small enough for an ATtiny85.
picture { size = {96, 64}, depth = 3 }
camera { from = {0, 0, 3}, at = {1, 8, 4}, angle = 47.8 }
background { color = {0.1, 0, 0.3}, horizon = {0.8, 0.2, 0.8} }
light { at = {9, 6, 16} }

local function shiny(color, specular)
  return material { color = color, diffuse = 0.8, specular = specular }
end

local steel = shiny({0.8, 0.8, 0.8}, 0.5)
sphere { center = {5, 15, 8}, radius = 5, material = steel }
sphere { center = {-6, 12, 4}, radius = 3, material = steel }
sphere { center = {1, 10, 2}, radius = 2, material = shiny({0, 1, 0}, 0.2) }
sphere { center = {0, 9, 5}, radius = 1, material = shiny({0, 0.8, 0.8}, 0.3) }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material { color = checker { colors = { {0.9, 0.3, 0.3}, {0.9, 0.9, 0.9} }, size = 5 } },
}
