-- The Cornell box as Cornell University measured it, in millimetres, lit by its own panel alone.
picture { size = {256, 256}, method = "paths", samples = 32, gamma = 2.2, exposure = 1.5 }
camera { from = {278, 273, -800}, at = {278, 273, 0}, up = {0, 1, 0}, angle = 39.3 }

local white = matte { color = {0.725, 0.71, 0.68} }
local red = matte { color = {0.63, 0.065, 0.05} }
local green = matte { color = {0.14, 0.45, 0.091} }

local function face(material, ...) polygon { points = {...}, material = material } end

local function overhead(material, left, right, front, back)
  local y = 548.8
  face(material, {right, y, front}, {right, y, back}, {left, y, back}, {left, y, front})
end

-- The panel fills a hole in the ceiling.
overhead(lamp { color = {17, 12, 4} }, 213, 343, 227, 332)
overhead(white, 0, 213, 0, 559.2)
overhead(white, 343, 556, 0, 559.2)
overhead(white, 213, 343, 0, 227)
overhead(white, 213, 343, 332, 559.2)

face(white, {552.8, 0, 0}, {0, 0, 0}, {0, 0, 559.2}, {549.6, 0, 559.2})
face(white, {549.6, 0, 559.2}, {0, 0, 559.2}, {0, 548.8, 559.2}, {556, 548.8, 559.2})
face(green, {0, 0, 559.2}, {0, 0, 0}, {0, 548.8, 0}, {0, 548.8, 559.2})

-- This wall is a little warped, so it is two triangles.
face(red, {552.8, 0, 0}, {549.6, 0, 559.2}, {556, 548.8, 559.2})
face(red, {552.8, 0, 0}, {556, 548.8, 559.2}, {556, 548.8, 0})

-- A block, from its height and the X and Z of its corners.
local function block(height, ...)
  local corners, top = {...}, {}
  for i, a in ipairs(corners) do
    local b = corners[i % #corners + 1]
    face(white, {a[1], 0, a[2]}, {a[1], height, a[2]}, {b[1], height, b[2]}, {b[1], 0, b[2]})
    top[i] = {a[1], height, a[2]}
  end
  face(white, table.unpack(top))
end

block(165, {130, 65}, {82, 225}, {240, 272}, {290, 114})
block(330, {423, 247}, {265, 296}, {314, 456}, {472, 406})
