-- Constructive solids: a caged pearl, a glass lens, a die and a cut gem, all from convex parts.
picture { size = {800, 500}, depth = 6, ambient = 0.16, gamma = 2.2 }
camera { from = {0.9, -10.5, 4.1}, at = {0.05, 0, 0.72}, angle = 23 }
background { color = {0.12, 0.17, 0.3}, horizon = {0.75, 0.68, 0.6} }
light { at = {-6, -6, 9}, color = {0.95, 0.85, 0.7} }
light { at = {8, -4, 5}, color = {0.16, 0.2, 0.3} }

plane {
  point = {0, 0, 0}, normal = {0, 0, 1},
  material = material {
    color = checker { colors = { {0.03, 0.06, 0.09}, {0.2, 0.26, 0.3} }, size = 0.8 }, reflect = 0.14,
  },
}

local function polished(color, reflect)
  return material { color = color, specular = 0.7, shine = 90, reflect = reflect }
end
local ivory, gold = polished({0.85, 0.78, 0.62}, 0.05), polished({0.75, 0.42, 0.06}, 0.22)

local function cube(half, material)
  return box { min = {-half, -half, -half}, max = {half, half, half}, material = material }
end

local function ball(radius, material)
  return sphere { center = {0, 0, 0}, radius = radius, material = material }
end

-- A rounded cube, hollowed and bored three ways. Its cuts are gilded.
local cage = { intersection { shapes = { cube(1), ball(1.36) }, material = polished({0.01, 0.16, 0.2}, 0.1) } }
table.insert(cage, ball(1.12, gold))
for _, axis in ipairs { {1, 0, 0}, {0, 1, 0}, {0, 0, 1} } do
  local back = {-axis[1], -axis[2], -axis[3]}
  table.insert(cage, cylinder { from = back, to = axis, radius = 0.68, material = gold })
end
instance {
  shape = union { shapes = { difference { shapes = cage }, ball(0.52, polished({0.6, 0.52, 0.5}, 0.35)) } },
  scale = 1.08, rotate = {0, 0, 33}, move = {0, 1, 1.08},
}

-- A die, with pips on the three faces that show.
local die = { intersection { shapes = { cube(1), ball(1.42) }, material = polished({0.55, 0.01, 0.015}, 0.08) } }
for _, pip in ipairs {
  {0, 0, 1.1}, {0.47, 0.47, 1.1}, {-0.47, 0.47, 1.1}, {0.47, -0.47, 1.1}, {-0.47, -0.47, 1.1},
  {0, -1.1, 0}, {0.47, -1.1, 0.47}, {-0.47, -1.1, -0.47},
  {1.1, 0.45, 0.45}, {1.1, -0.45, -0.45}, {0, 1.1, 0},
} do
  table.insert(die, sphere { center = pip, radius = 0.22, material = ivory })
end
instance { shape = difference { shapes = die }, scale = 0.6, rotate = {0, 0, -24}, move = {-2.15, -0.9, 0.6} }

-- A lens is what two spheres share. Its rim and foot are one more solid.
local glass = material { diffuse = 0, specular = 0.9, shine = 300, reflect = 0.07, transmit = 0.93, ior = 1.5 }
local lens = intersection {
  shapes = { sphere { center = {0, 2.2, 0}, radius = 2.35 }, sphere { center = {0, -2.2, 0}, radius = 2.35 } },
  material = glass,
}
local function disc(radius)
  return cylinder { from = {0, -0.07, 0}, to = {0, 0.07, 0}, radius = radius }
end
local stand = difference {
  shapes = {
    union {
      shapes = {
        disc(0.88),
        cone { from = {0, 0, -1.2}, to = {0, 0, -0.85}, radii = {0.14, 0.05} },
        cone { from = {0, 0, -1.3}, to = {0, 0, -1.2}, radii = {0.5, 0.42} },
      },
    },
    disc(0.8),
  },
  material = gold,
}
instance { shape = group { shapes = { lens, stand } }, scale = 0.92, rotate = {0, 0, -28}, move = {2.4, 0.1, 1.196} }

-- Planes alone close a gem: a table, seven facets above the girdle and seven below.
local facets = { plane { point = {0, 0, 0.34}, normal = {0, 0, 1} } }
for i = 1, 7 do
  local x, y = math.cos(i * 2 * math.pi / 7), math.sin(i * 2 * math.pi / 7)
  table.insert(facets, plane { point = {x, y, 0}, normal = {x, y, 1.2} })
  table.insert(facets, plane { point = {x, y, 0}, normal = {x, y, -1} })
end
instance {
  shape = intersection { shapes = facets },
  scale = 0.52, rotate = {0, 45, -120}, move = {0.75, -1.9, 0.369},
  material = material {
    color = {0.02, 0.5, 0.3}, diffuse = 0.25, specular = 0.9, shine = 40, reflect = 0.2, transmit = 0.8, ior = 1.6,
    absorb = {2.5, 0.1, 0.7},
  },
}
