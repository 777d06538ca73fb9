"""Which of a GPU renderer's faults are caught: by `validate`, and by comparing with a golden at its best."""

import csv
import json
import math
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import row, run, table
from programs import ROOT, Bench

DATA = ROOT.parent / "shared/data/gpu"
KINDS = ("hdr.exr", "picture.png")
# Absolute and relative thresholds, in pairs, since idiff counts pixels over two at a time.
THRESHOLDS = [
    ((0.004, 0), (0.008, 0)),
    ((0.016, 0), (0.032, 0)),
    ((0.064, 0), (0.128, 0)),
    ((0.25, 0), (0.5, 0)),
    ((0.002, 0.02), (0.002, 0.05)),
    ((0.002, 0.1), (0.002, 0.25)),
]

Scores = Callable[[Path, Path], list[float]]  # of a golden and an image: one for each setting, higher is worse


@dataclass(frozen=True)
class Case:
    name: str
    scene: str
    fault: str

    def file(self, name: str) -> Path:
        return DATA / "captures" / self.name / name

    def golden(self, bench: Bench, kind: str) -> Path:
        upside_down = "origin: bottom_left" in self.file("capture.yaml").read_text()
        return bench.work / f"{self.scene}-{'flipped-' if upside_down else ''}{kind}"


def output_of(*words: str | Path) -> str:
    """These programs give their verdict in their status too."""
    return subprocess.run(words, capture_output=True, text=True).stdout


def pixels_over(golden: Path, image: Path) -> list[float]:
    counts: list[float] = []
    for (warn, warn_relative), (fail, fail_relative) in THRESHOLDS:
        options = f"-warn {warn} -warnrelative {warn_relative} -fail {fail} -failrelative {fail_relative}"
        found = re.findall(r"(\d+) pixels \(", output_of("idiff", "-v", *options.split(), golden, image))
        counts += [float(found[0]), float(found[1])]
    return counts


def caught_at_best(bench: Bench, cases: list[Case], scores: Scores) -> set[str]:
    """For each scene and kind of image: the setting that catches most, with its limit at the worst correct capture."""
    caught: set[str] = set()
    for scene in {case.scene for case in cases}:
        for kind in KINDS:
            held = [case for case in cases if case.scene == scene and case.file(kind).exists()]
            scored = {case: scores(case.golden(bench, kind), case.file(kind)) for case in held}
            limits = [max(column) for column in zip(*(scored[case] for case in held if case.fault == "none"))]
            caught |= max(({c.fault for c in held if scored[c][i] > limit} for i, limit in enumerate(limits)), key=len)
    return caught


def faults(bench: Bench) -> None:
    with (DATA / "cases.tsv").open() as rows:
        cases = [Case(r["case"], r["scene"], r["fault"]) for r in csv.DictReader(rows, delimiter="\t")]
    for scene in {case.scene for case in cases}:
        for kind in KINDS:
            bench.goldlight("render", DATA / f"scenes/{scene}.yaml", "-o", bench.work / f"{scene}-{kind}")
            run("oiiotool", bench.work / f"{scene}-{kind}", "--flip", "-o", bench.work / f"{scene}-flipped-{kind}")

    def result(*words: str | Path) -> dict[str, Any]:
        return dict(json.loads(output_of(bench.build / "goldlight", *words, "--json", "-"))["cases"][0])

    def flip(golden: Path, image: Path) -> list[float]:
        compared = result("diff", golden, image, "--flip")
        return [math.inf if compared["non_finite"] else compared[key] for key in ("flip_mean", "flip_window")]

    peers = [caught_at_best(bench, cases, pixels_over), caught_at_best(bench, cases, flip)]
    verdicts = {c: result("validate", DATA / f"scenes/{c.scene}.yaml", c.file("capture.yaml")) for c in cases}
    names = {case: next((fault["id"] for fault in verdict["faults"]), "") for case, verdict in verdicts.items()}
    faulty = sorted((case for case in cases if case.fault != "none"), key=lambda case: case.fault)

    def said(caught: bool) -> str:
        return "caught" if caught else "**missed**"

    table("Faults caught and named", ["Fault", "`validate`", "Its first name", "`idiff`", "FLIP"])
    for case in faulty:
        name = "right" if names[case] == case.fault else f"**{names[case] or 'none'}**"
        row(f"`{case.fault}`", said(verdicts[case]["stage"]), name, *(said(case.fault in peer) for peer in peers))
    caught, named = sum(bool(verdicts[c]["stage"]) for c in faulty), sum(names[c] == c.fault for c in faulty)
    row(f"Of {len(faulty)}", caught, named, *map(len, peers))
    alarms = sum(not verdicts[case]["passed"] for case in cases if case.fault == "none")
    row(f"False alarms, of {len(cases) - len(faulty)}", alarms, "", 0, 0)
