include boards/uno/board.mk

SETS := classic flake balls spheres models meshes landscape weekend caustic patches starter

RAM_SIZE := 512
RAM_BUDGET := 512
