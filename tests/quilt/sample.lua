-- sample.quilt knows its job by this file, so never edit it.
picture { size = {48, 36}, depth = 2 }
camera { from = {0, -6, 1}, at = {0, 0, 0} }
background { color = {0.1, 0.2, 0.6}, horizon = {0.9, 0.7, 0.4} }
light { at = {4, -6, 8} }
sphere { center = {-1, 0, 0}, radius = 1.4, material = material { color = {0.9, 0.2, 0.1} } }
sphere { center = {1.5, 0, 0}, radius = 1, material = material { color = {0.2, 0.8, 0.3} } }
