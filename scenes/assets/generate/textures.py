"""Draws the textures in scenes/assets. Each tiles, and comes out the same every time."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Color = tuple[float, float, float]

SIZE = 256
FOLDER = Path(__file__).resolve().parent.parent
V, U = (np.mgrid[0:SIZE, 0:SIZE] + 0.5) / SIZE  # v runs down the picture


def noise(seed: int, cycles_u: float, cycles_v: float) -> Field:
    """Smooth noise of unit deviation, with about this many bumps each way."""
    frequency = np.fft.fftfreq(SIZE, 1 / SIZE)
    falloff = 1 / (1 + (frequency[None, :] / cycles_u) ** 2 + (frequency[:, None] / cycles_v) ** 2) ** 1.5
    falloff[0, 0] = 0
    field = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).normal(size=(SIZE, SIZE))) * falloff).real
    return np.asarray(field / field.std())


def step(low: float, high: float, x: Field) -> Field:
    t = np.clip((x - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(a: Field | Color, b: Field | Color, t: Field) -> Field:
    return np.asarray(np.asarray(a) * (1 - t[..., None]) + np.asarray(b) * t[..., None])


def to_edge(x: Field) -> Field:
    """The distance to the nearest whole number."""
    return np.asarray(np.abs(x - np.round(x)))


def per_cell(seed: int, column: Field, row: Field) -> Field:
    return np.asarray(np.random.default_rng(seed).random((16, 16))[row.astype(int), column.astype(int)])


def save(name: str, values: Field) -> None:
    # Steps of 3 in 255 do not show, and make the files much smaller.
    levels = np.round(np.clip(values, 0, 1) * 85) * 3
    Image.fromarray(levels.astype(np.uint8)).save(FOLDER / f"{name}.png", optimize=True)


def save_normal(name: str, height: Field) -> None:
    """Heights are in tile widths. Green is up, as in glTF."""
    right = (np.roll(height, -1, 1) - np.roll(height, 1, 1)) * SIZE / 2
    up = (np.roll(height, 1, 0) - np.roll(height, -1, 0)) * SIZE / 2
    normal = np.dstack([-right, -up, np.ones_like(up)])
    save(f"{name}-normal", normal / np.linalg.norm(normal, axis=2, keepdims=True) / 2 + 0.5)


def save_metallic_roughness(name: str, roughness: Field, metallic: Field) -> None:
    save(f"{name}-metallic-roughness", np.dstack([np.ones_like(roughness), roughness, metallic]))


def masonry(name: str, columns: int, rows: int, dark: Color, light: Color) -> Field:
    """Blocks in a running bond. Returns 1 on a block, and 0 in the mortar."""
    y = V * rows
    x = (U * columns + np.floor(y) % 2 / 2) % columns
    block = step(0.003, 0.012, np.minimum(to_edge(x) / columns, to_edge(y) / rows) + 0.0012 * noise(1, 20, 20))
    face = mix(dark, light, per_cell(2, x, y)) * (1 + 0.04 * noise(3, 9, 9))[..., None]
    save(name, mix((0.55, 0.52, 0.47), face, block))
    save_normal(name, 0.005 * block + 0.0007 * noise(4, 12, 12))
    return block


def marble() -> None:
    dark_tile = (np.floor(U * 2) + np.floor(V * 2)) % 2
    vein = step(0.35, 0, np.abs(noise(5, 2, 3))) * step(-1, 2, noise(6, 2, 2))
    tile = step(0.001, 0.008, np.minimum(to_edge(U * 2), to_edge(V * 2)) / 2)
    white = mix((0.88, 0.85, 0.78), (0.6, 0.56, 0.5), vein)
    green = mix((0.52, 0.58, 0.56), (0.72, 0.76, 0.72), vein)
    save("marble", mix((0.3, 0.28, 0.25), mix(white, green, dark_tile), tile))
    save_normal("marble", 0.002 * tile + 0.0006 * noise(7, 3, 3))
    save_metallic_roughness("marble", 0.9 - tile * (0.58 - 0.04 * noise(8, 5, 5)), np.zeros_like(tile))


def wood() -> None:
    plank = step(0.002, 0.008, to_edge(U * 4) / 4)
    grain = np.clip(0.3 + 0.4 * per_cell(9, U * 4, V) + 0.15 * noise(10, 40, 2), 0, 1)
    save("wood", mix((0.16, 0.1, 0.06), mix((0.36, 0.22, 0.12), (0.66, 0.46, 0.27), grain), plank))


def lattice() -> None:
    rings = np.minimum(np.abs(np.hypot(to_edge(U), to_edge(V)) - 0.5), np.abs(np.hypot(U - 0.5, V - 0.5) - 0.5))
    save(
        "lattice",
        np.dstack([mix((0.45, 0.33, 0.2), (0.8, 0.62, 0.35), step(0.05, 0, rings)), step(0.055, 0.045, rings)]),
    )


def sunburst(x: Field, y: Field) -> Field:
    """Above 0 inside a star of eight rays and radius 0.3."""
    return np.asarray(0.23 + 0.07 * np.cos(8 * np.arctan2(y, x)) - np.hypot(x, y))


def banner() -> None:
    """For a cloth twice as tall as wide. Its top and bottom differ, so that a flipped v shows."""
    x = np.abs(U - 0.5)
    hem = 1 - V - 0.3 * (0.5 - x)
    gold = np.maximum.reduce(
        [
            step(0, 0.01, sunburst(x, 2 * V - 0.65)),
            step(0.025, 0.015, np.abs(x - 0.42)),
            step(0.02, 0.012, np.abs(hem - 0.1)),
        ]
    )
    save("banner", np.dstack([mix((0.62, 0.1, 0.12), (0.95, 0.76, 0.33), gold), step(-0.005, 0.005, hem)]))


def plate() -> None:
    """A gilded boss and four rivets on enamel."""
    star = sunburst(U - 0.5, V - 0.5)
    rivet = 0.07 - np.hypot(to_edge(U) - 0.14, to_edge(V) - 0.14)
    gilded = step(-0.004, 0.004, np.maximum(star, rivet))
    frame = step(0, 0.05, np.minimum(to_edge(U), to_edge(V)))
    save("plate", mix((0.16, 0.45, 0.55), (0.98, 0.8, 0.42), gilded))
    save_normal("plate", 0.06 * step(-0.02, 0.16, star) + 0.025 * step(-0.01, 0.06, rivet) + 0.02 * frame)
    save_metallic_roughness("plate", 0.75 - 0.33 * gilded, gilded)


def main() -> None:
    glaze = masonry("brick", 4, 12, (0.5, 0.25, 0.18), (0.74, 0.45, 0.3))
    save("brick-specular", glaze * (0.55 + 0.45 * step(-0.6, 0.6, noise(11, 4, 4))))
    masonry("stone", 2, 4, (0.72, 0.66, 0.55), (0.84, 0.79, 0.68))
    marble()
    wood()
    lattice()
    banner()
    plate()
    save("checker", mix((0.25, 0.3, 0.38), (0.9, 0.88, 0.82), (np.floor(U * 16) + np.floor(V * 16)) % 2))


if __name__ == "__main__":
    main()
