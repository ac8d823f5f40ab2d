-- Some 480 matt, metal and glass balls under the sky, after the cover of Peter Shirley's
-- "Ray Tracing in One Weekend". It runs in 512 bytes. `-D balls=N` keeps those nearest the middle.
picture { size = {480, 270}, method = "paths", samples = 16, gamma = 2 }
camera { from = {13, -3, 2}, at = {0, 0, 0}, angle = 20, aperture = 0.05, focus = 10 }
background { color = {0.5, 0.7, 1}, horizon = {0.75, 0.85, 1} }
plane { point = {0, 0, 0}, normal = {0, 0, 1}, material = matte { color = 0.5 } }

local clear = glass {}
local large = {
  { center = {-4, 0, 1}, radius = 1, material = matte { color = {0.4, 0.2, 0.1} } },
  { center = {0, 0, 1}, radius = 1, material = clear },
  { center = {4, 0, 1}, radius = 1, material = metal { color = {0.7, 0.6, 0.5} } },
}

local random = math.random
math.randomseed(5)

-- The balls share a palette, which spares a small board's flash.
local paints, metals = {}, {}
for i = 1, 32 do
  paints[i] = matte { color = {random() * random(), random() * random(), random() * random()} }
end
for i = 1, 12 do
  local color = {0.5 + random() / 2, 0.5 + random() / 2, 0.5 + random() / 2}
  metals[i] = metal { color = color, roughness = i % 3 * 0.22 }
end

local function any_material()
  local luck = random()
  return luck < 0.78 and paints[random(#paints)] or luck < 0.93 and metals[random(#metals)] or clear
end

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

-- One to a square of the floor, unless a large one stands there.
local small = {}
for x = -11, 10 do
  for y = -11, 10 do
    local center = {x + 0.2 + 0.6 * random(), y + 0.2 + 0.6 * random(), 0.2}
    local free = true
    for _, ball in ipairs(large) do free = free and distance(center, ball.center) > 0.9 end
    if free then small[#small + 1] = { center = center, radius = 0.2, material = any_material() } end
  end
end

local middle = {3, -1}
table.sort(small, function(a, b) return distance(a.center, middle) < distance(b.center, middle) end)
for _, ball in ipairs(large) do sphere(ball) end
for i = 1, math.min((balls or math.huge) - #large, #small) do sphere(small[i]) end
