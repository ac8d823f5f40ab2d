-- A rank of pawns through a wide lens, with one in focus: render it with --samples 32.
picture { size = {480, 320}, depth = 3, ambient = 0.03, gamma = 2.2 }
camera { from = {-2.6, -2.3, 1.15}, at = {2, 0.6, 0.62}, angle = 24, aperture = 0.11, focus = 4.25 }
background { color = {0.1, 0.16, 0.3}, horizon = {0.004, 0.006, 0.014} }
light { direction = {0.05, 1, -0.6}, radius = 5, color = {1.3, 1.05, 0.72} }
light { direction = {0.6, -0.8, -0.4}, radius = 15, color = {0.16, 0.22, 0.38} }

polygon {
  points = { {-2.5, -2.5, 0}, {8.5, -2.5, 0}, {8.5, 5.5, 0}, {-2.5, 5.5, 0} },
  material = material {
    color = checker { colors = { {0.75, 0.66, 0.52}, {0.02, 0.012, 0.01} } },
    diffuse = 0.8, reflect = 0.2, gloss = 2,
  },
}

-- Each point is a radius and a height. One that is given twice is a corner.
local pawn = lathe { points = {
  {0, 0}, {0.32, 0}, {0.32, 0}, {0.34, 0.07}, {0.27, 0.13}, {0.27, 0.13}, {0.275, 0.17},
  {0.18, 0.25}, {0.12, 0.38}, {0.085, 0.62}, {0.085, 0.62}, {0.19, 0.645}, {0.19, 0.68},
  {0.09, 0.715}, {0.09, 0.715}, {0.177, 0.84}, {0.137, 0.985}, {0, 1.05},
} }

local function lacquer(color)
  return material { color = color, diffuse = 0.85, specular = 0.8, shine = 150, reflect = 0.1 }
end
local ivory, red = lacquer {0.9, 0.8, 0.62}, lacquer {0.6, 0.02, 0.015}

-- Far lamps, which the lens spreads into discs.
for _ = 1, 16 do
  local warmth = math.random()
  sphere {
    center = {26, 4 + 26 * math.random(), 1 + 5 * math.random()}, radius = 0.4,
    material = material { diffuse = 0, emit = {1, 0.25 + warmth / 2, 0.05 + warmth / 4} },
  }
end

for x = 0, 7 do
  instance { shape = pawn, move = {x, 1, 0}, material = ivory }
  instance { shape = pawn, move = {x, x == 1 and 0 or 4, 0}, material = red }
end
