"""Scenes that grow in one respect."""

import math
from typing import Any

Scene = dict[str, Any]

SIDE = 100  # metres


def grid(count: int, height: float) -> Scene:
    """Spreads copies evenly over the field."""
    rows = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
    columns = count // rows
    return {
        "position": [SIDE * (0.5 / columns - 0.5), height, SIDE * (0.5 / rows - 0.5)],
        "repeat": {"count": [columns, 1, rows], "step": [SIDE / columns, 0, SIDE / rows]},
    }


def field(objects: int, segments: int, lights: list[Scene]) -> Scene:
    """Balls on a floor that fills most of the view."""
    size = 0.4 * SIDE / math.sqrt(objects)
    return {
        "image": {"size": [1920, 1080]},
        "camera": {"position": [0, 50, 50], "target": [0, 0, 8], "near": 1},
        "ambient": 0.05,
        "materials": {"ball": {"base_color": [0.7, 0.3, 0.2], "roughness": 0.4}},
        "objects": [
            {"name": "floor", "shape": "plane", "scale": 2 * SIDE},
            {
                "name": "ball",
                "shape": "sphere",
                "material": "ball",
                "segments": segments,
                "scale": size,
                **grid(objects, size / 2),
            },
        ],
        "lights": lights,
    }


def sun() -> Scene:
    return {
        "name": "sun",
        "type": "sun",
        "angles": [40, 30],
        "intensity": 2,
        "shadow": {"distance": 150, "lambda": 0.3},
    }


def lamps(count: int, reach: float, shadow: Scene | bool = False) -> Scene:
    height = reach / 2
    return {
        "name": "lamp",
        "type": "point",
        "range": reach,
        "intensity": 2 * height**2,
        "shadow": shadow,
        **grid(count, height),
    }


def covering_lamps(count: int) -> Scene:
    """However many there are, about three reach each point of the floor."""
    return lamps(count, 1.1 * SIDE / math.sqrt(count))


def listed(scene: Scene, key: str) -> Scene:
    """The same scene with the copies of its last object or light written out, as a level editor would save them."""
    item = scene[key][-1]
    (columns, _, rows), step, (x, y, z) = item["repeat"]["count"], item["repeat"]["step"], item["position"]
    plain = {name: value for name, value in item.items() if name not in ("name", "repeat")}
    copies = [{**plain, "position": [x + i * step[0], y, z + j * step[2]]} for i in range(columns) for j in range(rows)]
    return {**scene, key: scene[key][:-1] + copies}
