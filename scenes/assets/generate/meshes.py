"""Writes the OBJ models in scenes/assets. Their UVs are in metres."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent.parent
Point = tuple[float, float]


class Corner(NamedTuple):
    position: tuple[float, float, float]
    uv: Point


Face = list[Corner]  # counter-clockwise


def save(name: str, faces: Iterator[Face], smooth: bool) -> None:
    positions: dict[str, int] = {}
    uvs: dict[str, int] = {}

    def number(table: dict[str, int], values: Sequence[float]) -> int:
        return table.setdefault(" ".join(f"{round(value, 4) + 0.0:g}" for value in values), len(table) + 1)

    face_lines = [
        "f " + " ".join(f"{number(positions, c.position)}/{number(uvs, c.uv)}" for c in face) for face in faces
    ]
    lines = [*(f"v {p}" for p in positions), *(f"vt {uv}" for uv in uvs), "s 1" if smooth else "s off", *face_lines]
    (FOLDER / f"{name}.obj").write_text("\n".join(lines) + "\n")


def rounded(profile: Sequence[Point], passes: int) -> list[Point]:
    """Cuts a line's corners, and keeps its ends."""
    points = list(profile)
    for _ in range(passes):
        cuts = [
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)
            for a, b in zip(points, points[1:])
            for t in (0.25, 0.75)
        ]
        points = [points[0], *cuts[1:-1], points[-1]]
    return points


def lathe(profile: Sequence[Point], sides: int, flutes: int = 0) -> Iterator[Face]:
    """Turns points of (radius, height), from the bottom up, about Y."""

    def corner(ring: int, side: int) -> Corner:
        radius, y = profile[ring]
        angle = math.tau * side / sides
        radius *= 1 - 0.09 * abs(math.sin(flutes * angle / 2))
        return Corner((radius * math.sin(angle), y, radius * math.cos(angle)), (2 * side / sides, y))

    for ring in range(len(profile) - 1):
        for side in range(sides):
            yield [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)]


def arch(radius: float, steps: int) -> Iterator[Face]:
    """A wall 4 m wide, 2.4 m tall and 0.6 m thick, standing on either side of a half circle."""
    half_width, top, half_depth = 2, 2.4, 0.3
    angles = [math.pi * i / steps for i in range(steps + 1)]
    underside = [
        (-half_width, 0.0),
        *((-radius * math.cos(a), radius * math.sin(a)) for a in angles),
        (half_width, 0.0),
    ]
    along = 0.0
    for (x0, y0), (x1, y1) in zip(underside, underside[1:]):
        outline = [(x0, y0), (x1, y1), (x1, top), (x0, top)]
        yield [Corner((x, y, half_depth), (x, y)) for x, y in outline]
        yield [Corner((x, y, -half_depth), (-x, y)) for x, y in reversed(outline)]
        start, along = along, along + math.hypot(x1 - x0, y1 - y0)
        soffit = [
            (x0, y0, -half_depth, start),
            (x1, y1, -half_depth, along),
            (x1, y1, half_depth, along),
            (x0, y0, half_depth, start),
        ]
        yield [Corner((x, y, z), (z, v)) for x, y, z, v in soffit]


def mirrored_panel() -> Iterator[Face]:
    """2 m by 1 m, facing +Z. The right half mirrors the left half's UVs, as on a character's face."""
    for left in (-1, 0):
        yield [Corner((x, y, 0), (1 - abs(x), y)) for x, y in [(left, 0), (left + 1, 0), (left + 1, 1), (left, 1)]]


def main() -> None:
    vase = [
        (0.2, 0),
        (0.2, 0.05),
        (0.06, 0.1),
        (0.2, 0.25),
        (0.4, 0.6),
        (0.25, 0.78),
        (0.1, 0.84),
        (0.13, 0.96),
        (0.24, 1),
        (0.08, 0.98),
        (0.01, 0.8),
    ]
    baluster = [
        (0.08, 0),
        (0.08, 0.08),
        (0.03, 0.12),
        (0.13, 0.28),
        (0.04, 0.55),
        (0.035, 0.7),
        (0.08, 0.74),
        (0.08, 0.8),
    ]
    save("vase", lathe(rounded(vase, 2), 32), smooth=True)
    save("baluster", lathe(rounded(baluster, 1), 16), smooth=True)
    save("shaft", lathe([(0.34 - 0.06 * (i / 6) ** 2, 3.4 * i / 6) for i in range(7)], 120, flutes=20), smooth=True)
    save(
        "ring",
        lathe([(0.5 + 0.015 * math.cos(i * math.tau / 12), 0.03 * math.sin(i * math.tau / 12)) for i in range(13)], 64),
        smooth=True,
    )
    save("arch", arch(1.65, 24), smooth=False)
    save("mirrored-panel", mirrored_panel(), smooth=False)


if __name__ == "__main__":
    main()
