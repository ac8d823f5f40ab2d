"""Where the tests find the project and what was built from it."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("RAYQUILT_BUILD", "build")
TOOL = BUILD / "sanitized" / "rayquilt"
FAST_TOOL = BUILD / "rayquilt"
SCENES = ROOT / "scenes"
SPD = ROOT / os.environ.get("RAYQUILT_SPD", "../shared/spd")  # optional
