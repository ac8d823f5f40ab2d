-- Every pixel takes the PC many minutes at --samples 4096: light forks at each shell of glass.
picture { depth = 32 }
camera { from = {3, -6, 3}, at = {0, 0, 1}, angle = 10 }
light { at = {4, -4, 8} }
local shell = material { diffuse = 0, reflect = 0.3, transmit = 0.9, ior = 1.3 }
for i = 1, 6 do sphere { center = {0, 0, 1}, radius = i / 3, material = shell } end
