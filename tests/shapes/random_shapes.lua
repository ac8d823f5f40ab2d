-- Random implicit shapes, each within 3 of the origin.
camera { from = {1, -3, 0}, at = {0, 0, 0} }

local random = math.random

local function between(least, most)
  return least + (most - least) * random()
end

local function scale(least, most)
  return least * (most / least) ^ random()
end

local function point(reach)
  return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}
end

local function turned(shape)
  return instance { shape = shape, rotate = point(180) }
end

local parts = {
  function() return sphere { center = point(0.6), radius = scale(0.2, 1) } end,
  function() return cylinder { from = point(1), to = point(1), radius = scale(0.02, 0.7) } end,
  function() return cone { from = point(1), to = point(1), radii = {scale(0.1, 0.9), random(0, 1) * random()} } end,
  function() return turned(box { min = {-0.5, -0.7, -scale(0.01, 1)}, max = {random(), random(), 0} }) end,
  function() return plane { point = point(0.5), normal = point(1) } end,
}

-- Only what is taken from a body may be endless.
local function tree(count, bounded)
  if count == 1 then
    return parts[random(bounded and #parts - 1 or #parts)]()
  end
  local word = ({union, union, difference, difference, intersection})[random(5)]
  local first = random(count - 1)
  local shapes = { tree(first, bounded), tree(count - first, bounded and word == union) }
  return turned(word { shapes = shapes })
end

local function any_solid()
  union { shapes = { tree(random(2, 10), true), parts[random(4)]() } }
end

local function any_blobs()
  local balls = { { center = point(0.3), radius = 0.5 } }
  for i = 2, random(2, 10) do
    balls[i] = { center = point(0.9), radius = scale(0.006, 0.5), strength = between(-2, 4) }
  end
  blobs { balls = balls, sharpness = between(0.5, 4) }
end

-- Noise has the wildest cubics that a cell can hold.
local function any_isosurface()
  local size = {random(2, 7), random(2, 7), random(2, 7)}
  turned(volume {
    min = {-1, -between(0.2, 1), -1}, max = {between(0, 1), 1, 1}, size = size, level = between(0.4, 0.7),
    values = function() return random() end,
  })
end

local function long_isosurface()
  turned(volume {
    min = {-2, -0.5, -0.5}, max = {2, 0.5, 0.5}, size = {512, 3, 3}, level = 0,
    values = function(x, y, z) return math.sin(9 * x) + y + z * random() end,
  })
end

-- So many that they make a rod, along which a ray can hug the surface.
local function rod_of_blobs()
  local balls = {}
  for i = 1, 256 do
    balls[i] = { center = {i / 64 - 2, 0, 0}, radius = 0.03 }
  end
  blobs { balls = balls }
end
