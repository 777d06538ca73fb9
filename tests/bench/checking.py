"""The speed of comparing, checking and validating, and of every other command."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from measure import Word, at_least, in_turn, ratio, row, run, spread, table, under
from programs import FULL_HD, HALL, ROOT, SCENES, SPONZA, Bench, Job
from workloads import field, sun

# The program itself, without the Node.js launcher in front of it.
ODIFF = next(ROOT.glob("node_modules/@odiff/*/odiff"), ROOT / "node_modules/.bin/odiff")
PAIRS = 12


def each(commands: Sequence[Sequence[Word]]) -> Job:
    return lambda: [sum(run(*command).milliseconds for command in commands)]


def render_pairs(bench: Bench, kind: str, count: int) -> tuple[Path, Path]:
    """Views of the hall. The second folder's sun is 0.5% brighter, so that no pair is equal and each passes at 0.05."""
    folders = (bench.work / f"{kind}-reference", bench.work / f"{kind}-test")
    walk = f"camera.keys={{0: {{position: [-2, 2, 7]}}, {PAIRS}: {{position: [2, 3, 0]}}}}"
    for folder, intensity in zip(folders, (4, 4.02), strict=True):
        sets = ("--set", f"frames={count}", "--set", walk, "--set", f"lights.sun.intensity={intensity}")
        bench.goldlight("render", HALL, *sets, "--all-frames", "-o", folder / f"##.{kind}")
    return folders


def diff(bench: Bench) -> None:
    table("Comparing 1080p images", ["Work", "goldlight, ms", "idiff, ms", "Times as fast", "odiff, ms"])
    for kind in filter(bench.wants, ("png", "exr")):
        reference, test = render_pairs(bench, kind, PAIRS)
        pairs = [(file, test / file.name) for file in sorted(reference.iterdir())]
        for chosen, operands in ((pairs, (reference, test)), (pairs[:1], pairs[0])):
            jobs = [
                bench.process("diff", *operands, "--abs", "0.05", "--rel", "0.01"),
                each([("idiff", "-fail", "1000", "-warn", "1000", *pair) for pair in chosen]),
                *([each([(ODIFF, *pair) for pair in chosen])] if kind == "png" else []),
            ]
            ours, idiff, *odiff = in_turn(bench.rounds, *jobs)
            gain = at_least(ratio(idiff, ours), 6) if len(chosen) > 1 else f"{ratio(idiff, ours):.2f}"
            row(
                f"{len(chosen)} {kind.upper()}",
                spread(ours),
                spread(idiff),
                gain,
                spread(odiff[0]) if odiff else "reads no EXR",
            )


def flip(bench: Bench) -> None:
    table("FLIP of one 1080p pair", ["Kind", "`diff`, ms", "`diff --flip`, ms", "FLIP alone, ms"])
    for kind, name, goal in (("png", "LDR", 30), ("exr", "HDR", 249)):
        words: Sequence[Word] = (
            "diff",
            *(folder / f"00.{kind}" for folder in render_pairs(bench, kind, 1)),
            "--abs",
            "0.05",
            "--rel",
            "0.01",
        )
        plain, with_flip = in_turn(2 * bench.rounds, bench.process(*words), bench.process(*words, "--flip"))
        row(
            name,
            spread(plain),
            spread(with_flip),
            f"{statistics.median(with_flip) - statistics.median(plain):.0f} (goal about {goal})",
        )


def check(bench: Bench) -> None:
    table("A suite of 200 cases at 160 x 90", ["`check`, ms", "`render` and `idiff` per case, ms", "Times as fast"])
    scenes = [
        ROOT / f"scenes/{name}.yaml" for name in ("gallery", "avenue", "phong", "normal-specular", "cube-shadows")
    ]
    cases = [(f"case{i}", scenes[i % len(scenes)], 0.5 + i / 200) for i in range(200)]
    entries = [
        {"name": n, "scene": str(s), "size": [160, 90], "outputs": ["png"], "set": {"resolve.exposure": e}}
        for n, s, e in cases
    ]
    suite = bench.write("suite.yaml", {"goldens": "goldens", "cases": entries})
    bench.goldlight("approve", suite)
    picture = bench.work / "case.png"
    separately: list[Sequence[Word]] = []
    for name, scene, exposure in cases:
        separately.append(
            (
                bench.build / "goldlight",
                "render",
                scene,
                "--size",
                "160x90",
                "--set",
                f"resolve.exposure={exposure}",
                "-o",
                picture,
            )
        )
        separately.append(("idiff", bench.work / f"goldens/{name}.png", picture))
    ours, peer = in_turn(min(bench.rounds, 2), bench.process("check", suite), each(separately))
    row(spread(ours), spread(peer), at_least(ratio(peer, ours), 10))


def validate(bench: Bench) -> None:
    table(
        "Validating a capture from llvmpipe",
        ["Scene", "Passing, ms", "Failing and diagnosed, ms", "Slower median, ms", "Failing / passing", "Peak, MiB"],
    )
    small = [(name, scene, "480x270", 1000) for name, scene in SCENES.items()]
    for name, scene, size, goal in [*small, ("sponza", SPONZA, "1920x1080", 10_000)]:
        if not bench.wants(name):
            continue
        for folder, sets in (("right", ()), ("wrong", ("--set", "lights.0.color=[0.6, 0.6, 0.6]"))):
            bench.export(scene, "--size", size, *sets)
            bench.opengl(bench.work / folder)
        right, wrong = (
            ("validate", scene, bench.work / folder / "capture.yaml", "--size", size) for folder in ("right", "wrong")
        )
        passing, failing = in_turn(bench.rounds, bench.process(*right), bench.process(*wrong, status=1))
        slower = max(statistics.median(passing), statistics.median(failing))
        peak = bench.peak_mib(*wrong, status=1)
        row(
            f"{name}, {size}",
            spread(passing),
            spread(failing),
            under(slower, goal),
            under(ratio(failing, passing), 2),
            under(peak, 2048),
        )


def commands(bench: Bench) -> None:
    table(
        "Other commands and options, as whole processes", ["Work", "100 balls at 360p, ms", "2,500 balls at 1080p, ms"]
    )
    lamp = {"name": "lamp", "type": "point", "position": [0, 20, 0], "intensity": 500, "range": 80}
    inputs = [
        (bench.write("few.yaml", field(100, 16, [sun(), lamp])), ("--size", "640x360")),
        (bench.write("many.yaml", field(2500, 24, [sun(), lamp])), FULL_HD),
    ]
    png, exr = ("-o", bench.work / "out.png"), ("-o", bench.work / "out.exr")
    ring = ROOT / "scenes/assets/ring.obj"
    work: dict[str, Sequence[Word]] = {
        "render": ("render", *png),
        "traced shadows": ("render", *png, "--set", "lights.sun.shadow.method=traced"),
        "blended balls": ("render", *png, "--set", "materials.ball={alpha: 0.5, alpha_mode: blend}"),
        "16 samples": ("render", *png, "--set", "image.samples=16"),
        "a mesh volume": ("render", *png, "--set", f"lights.lamp.volume={{mesh: '{ring}', scale: [60, 900, 60]}}"),
        "8 frames": ("render", "-o", bench.work / "out_#.png", "--set", "frames=8", "--all-frames"),
        "all layers": ("render", *exr, "--layers", "all"),
        "shadow maps": ("render", *png, "--shadow-maps", bench.work / "maps"),
        "export": ("export", "-o", bench.work / "out.glb"),
        "probe": ("probe", "320", "200"),
    }
    for name, (command, *options) in work.items():
        if bench.wants(name):
            row(
                name,
                *map(
                    spread,
                    in_turn(bench.rounds, *(bench.process(command, scene, *options, *size) for scene, size in inputs)),
                ),
            )

    if not bench.wants("validate with a report"):
        return
    jobs = []
    for scene, size in inputs:
        bench.export(scene, *size, "--set", "lights.lamp.intensity=900")
        bench.opengl(bench.work / scene.stem)
        jobs.append(
            bench.process(
                "validate",
                scene,
                bench.work / scene.stem / "capture.yaml",
                *size,
                "--report",
                bench.work / "report",
                status=1,
            )
        )
    row("validate with a report", *map(spread, in_turn(bench.rounds, *jobs)))
