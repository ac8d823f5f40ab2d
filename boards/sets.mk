# Feature sets. A board lists those that it is built with, and the host takes the leanest that
# holds a scene. The words are the RQ_ macros of core/rayquilt.h; a pool not named has its default.

# A board with room for both has `full`, so that classic scenes do not pay for the rest.
FEATURES_everything := ALL_FEATURES CULLING
POOLS_everything ?= NESTING=9
FEATURES_full := CULLING \
    ALL_FEATURES^RQ_LIGHT_TRANSPORT^RQ_DISCS^RQ_CURVED_SHAPES^RQ_STRETCH^RQ_MESH_PAINTS

FEATURES_classic := PLANES POLYGONS SPHEREFLAKES CHECKERS TREES SAMPLES GAMMA
POOLS_classic := FLAKE_DEPTH=4

FEATURES_flake := POLYGONS SPHEREFLAKES GAMMA
POOLS_flake := FLAKE_DEPTH=4

FEATURES_balls := PLANES CHECKERS CULLING
FEATURES_spheres := PLANES CHECKERS SAMPLES GAMMA CULLING

# A board with little flash has `meshes`, and its `models` leave the room for them to the scene.
FEATURES_meshes := PLANES MESHES CHECKERS SMOOTH GAMMA
FEATURES_models = PLANES POLYGONS CHECKERS TREES CONES BOXES SMOOTH SAMPLES GAMMA \
    $(if $(filter meshes,$(SETS)),,MESHES)

FEATURES_lathes := PLANES CHECKERS TREES DISCS LATHES GAMMA

FEATURES_patches := PLANES CHECKERS TREES PATCHES GAMMA

FEATURES_blocks := PLANES CHECKERS TREES BOXES INSTANCES SAMPLES GAMMA
POOLS_blocks := NESTING=1

FEATURES_glass := PLANES CHECKERS TREES GLASS SAMPLES GAMMA

# What beginners write first, at the default depth. The second is for boards with more than 512 bytes.
FEATURES_starter := PLANES POLYGONS CHECKERS TREES BOXES GLASS GAMMA
POOLS_starter := BRANCHES=4
FEATURES_materials := $(FEATURES_starter) CONES DISCS GLOW FRESNEL SAMPLES

FEATURES_landscape := PLANES TERRAIN FOG RAINBOWS SAMPLES GAMMA

FEATURES_weekend := PLANES CHECKERS TREES PATHS MICROFACETS SAMPLES GAMMA

FEATURES_caustic := PLANES POLYGONS CHECKERS PATHS LAMPS SAMPLES GAMMA

FEATURES_paths := PLANES POLYGONS CHECKERS TREES BOXES PATHS LAMPS MICROFACETS FILMIC SAMPLES GAMMA

FEATURES_minimal := PLANES CHECKERS

# `rayquilt --tailor` gives the features and pools of `tailored`. If that does not fit, it gives them
# to `compact`, on a board that is not built for size already.
OPTIMISE_compact ?= $(if $(filter -Os,$(OPTIMISE)),,-Os)
