"""The speed of rendering and loading."""

import statistics
from pathlib import Path

from measure import at_least, in_turn, ratio, row, spread, table, under
from programs import FULL_HD, HALL, OTHER_SCENES, SCENES, SPONZA, ULTRA_HD, Bench, median_passes
from workloads import covering_lamps, field, lamps, listed, sun


def frames(bench: Bench) -> None:
    race(bench, "A 1080p frame, all shadow maps redrawn", SCENES)


def others(bench: Bench) -> None:
    race(bench, "The same, for other scenes and public models", {scene.stem: scene for scene in OTHER_SCENES})


def race(bench: Bench, title: str, scenes: dict[str, Path]) -> None:
    table(title, ["Scene", "goldlight, ms", "AVX2, ms", "llvmpipe, ms", "Times as fast", "With AVX2"])
    for name, scene in scenes.items():
        if bench.wants(name):
            bench.prepare_peer(scene, *FULL_HD)
            jobs = (bench.frames(scene, *FULL_HD), bench.frames(scene, *FULL_HD, "--simd", "avx2"), bench.peer_frames)
            best, avx2, peer = in_turn(bench.rounds, *jobs)
            row(
                name,
                spread(best),
                spread(avx2),
                spread(peer),
                at_least(ratio(peer, best), 5),
                at_least(ratio(peer, avx2), 4),
            )


def passes(bench: Bench) -> None:
    table("Passes and memory", ["Scene", "Size", "Frame, ms", "Passes, ms", "Peak, MiB"])
    for name in filter(bench.wants, ("hall", "sponza")):
        for size in ("640x360", "1920x1080", "3840x2160"):
            stats = bench.stats(SCENES[name], "--size", size, frames=1 + 2 * bench.rounds)
            timed, peak = stats["frames"][1:], stats["peak_memory_bytes"] / 2**20
            has_goal = (name, size) == ("sponza", "1920x1080")
            row(
                name,
                size,
                spread([f["render_ms"] for f in timed]),
                median_passes(timed),
                under(peak, 500) if has_goal else round(peak),
            )


def process(bench: Bench) -> None:
    table("The whole process, to a 1080p PNG", ["Scene", "goldlight, ms", "llvmpipe, ms", "Times as fast"])
    for name, scene in SCENES.items():
        if bench.wants(name):
            bench.prepare_peer(scene, *FULL_HD)
            ours, peer = in_turn(
                bench.rounds,
                bench.process("render", scene, *FULL_HD, "-o", bench.work / "ours.png"),
                lambda: [bench.opengl("--png", bench.work / "peer.png").milliseconds],
            )
            row(name, spread(ours), spread(peer), at_least(ratio(peer, ours), 2))


def scale(bench: Bench) -> None:
    table("Large frames", ["Work", "goldlight, ms", "llvmpipe, ms", "Times as fast"])
    for name, scene, size in [
        ("4 million triangles", bench.write("triangles.yaml", field(1000, 64, [sun()])), FULL_HD),
        ("hall at 4K", HALL, ULTRA_HD),
        ("sponza at 4K", SPONZA, ULTRA_HD),
        ("10,000 lights", bench.write("lights.yaml", field(100, 32, [covering_lamps(10_000)])), FULL_HD),
    ]:
        if bench.wants(name):
            bench.prepare_peer(scene, *size)
            ours, peer = in_turn(bench.rounds, bench.frames(scene, *size), bench.peer_frames)
            row(name, spread(ours), spread(peer), at_least(ratio(peer, ours), 4))


def threads(bench: Bench) -> None:
    table("Two threads against one, at 1080p", ["Scene", "One, ms", "Two, ms", "Times as fast"])
    for name, scene in SCENES.items():
        if bench.wants(name):
            one, two = in_turn(bench.rounds, *(bench.frames(scene, *FULL_HD, "--threads", count) for count in "12"))
            row(name, spread(one), spread(two), at_least(ratio(one, two), 1.8))


def lights(bench: Bench) -> None:
    table("Many lights, at 1080p", ["Lights", "Of 1 m range each, ms", "Covering the floor three deep, ms"])
    for count in (10, 100, 1000, 10_000):
        small = bench.write("small.yaml", field(100, 32, [lamps(count, 1)]))
        covering = bench.write("covering.yaml", field(100, 32, [covering_lamps(count)]))
        row(count, *map(spread, in_turn(bench.rounds, bench.frames(small), bench.frames(covering))))


def shadows(bench: Bench) -> None:
    table("Shadows", ["Work", "Figure"])
    many = bench.stats(bench.write("shadowed.yaml", field(400, 24, [lamps(1000, 5, shadow=True)])), *ULTRA_HD, frames=1)
    row("1,000 shadowed point lights at 4K, ms", round(many["frames"][0]["render_ms"]))
    row("Their peak memory, MiB", under(many["peak_memory_bytes"] / 2**20, 2048))

    for update in ("dynamic", "static"):
        later = bench.stats(HALL, "--set", f"lights.lantern.shadow.update={update}", frames=1 + 2 * bench.rounds)[
            "frames"
        ][1:]
        row(
            f"hall with {update} lanterns, later frames, ms",
            f"{spread([f['render_ms'] for f in later])}; {later[0]['shadow_maps_drawn']} maps drawn",
        )

    for name in ("hall", "sponza"):
        settings = ("lights.sun.shadow=false", "lights.sun.shadow.method=traced")
        plain, traced = in_turn(bench.rounds, *(bench.frames(SCENES[name], "--set", setting) for setting in settings))
        row(
            f"What tracing the sun adds to {name} at 1080p, ms",
            f"{statistics.median(traced) - statistics.median(plain):.1f} (goal about 10)",
        )


def loading(bench: Bench) -> None:
    table("Loading", ["Scene", "Load, ms", "At ten times, ms", "Peak, MiB", "At ten times, MiB"])

    def one_mesh(segments: int) -> dict[str, object]:
        bench.goldlight(
            "export", bench.write("ball.yaml", field(1, segments, [])), "-o", bench.work / f"ball{segments}.glb"
        )
        return {**field(1, 3, []), "objects": [{"mesh": f"ball{segments}.glb"}]}

    for name, scenes in {
        "a .glb of 260,000 triangles": [one_mesh(segments) for segments in (510, 1612)],
        "1,000 lights, written out": [
            listed(field(1, 8, [covering_lamps(count)]), "lights") for count in (1000, 10_000)
        ],
        "10,000 objects, written out": [listed(field(count, 8, []), "objects") for count in (10_000, 100_000)],
    }.items():
        files = [bench.write(f"load{i}.yaml", scene) for i, scene in enumerate(scenes)]
        runs = [[bench.stats(file, "--size", "64x36", frames=1) for _ in range(bench.rounds)] for file in files]
        row(
            name,
            *(spread([r["load_ms"] for r in size]) for size in runs),
            *(size[0]["peak_memory_bytes"] >> 20 for size in runs),
        )
