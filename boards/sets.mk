# Feature sets. A board lists those that it is built with, and the host takes the leanest that
# holds a scene. The words are the RQ_ macros of core/rayquilt.h; a pool not named has its default.

FEATURES_full := ALL_FEATURES

FEATURES_classic := PLANES POLYGONS SPHEREFLAKES CHECKERS TREES SAMPLES GAMMA
POOLS_classic := FLAKE_DEPTH=4

FEATURES_spheres := PLANES CHECKERS SAMPLES GAMMA

FEATURES_models := PLANES POLYGONS CHECKERS TREES CONES BOXES SMOOTH SAMPLES GAMMA

FEATURES_glass := PLANES CHECKERS TREES GLASS SAMPLES GAMMA

FEATURES_landscape := PLANES TERRAIN FOG RAINBOWS SAMPLES GAMMA

FEATURES_minimal := PLANES CHECKERS
