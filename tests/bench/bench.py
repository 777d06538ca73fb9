"""Prints every speed figure beside its peer, as Markdown. docs/performance.md gives the method."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import checking
import faults
import rendering
from programs import ROOT, Bench

SECTIONS = {
    section.__name__: section
    for section in (
        rendering.frames,
        rendering.others,
        rendering.passes,
        rendering.process,
        rendering.scale,
        rendering.threads,
        rendering.lights,
        rendering.shadows,
        rendering.loading,
        checking.diff,
        checking.flip,
        checking.check,
        checking.validate,
        checking.commands,
        faults.faults,
    )
}


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.partition(": ")[2] for line in lines if line.startswith("model name")), os.uname().machine)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--only", default="", metavar="TEXT", help="of rows that have names, those that hold this")
    parser.add_argument("--rounds", type=int, default=5, help="how often each program gets its turn (default: 5)")
    parser.add_argument("--threads", type=int, default=2, help="for both renderers (default: 2)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder of the two programs")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    print(f"{processor()}, {options.threads} threads. Each time is a median, with the least and the greatest.")
    status = 0
    for name in options.sections or SECTIONS:
        with tempfile.TemporaryDirectory(prefix="goldlight-bench-") as work:
            try:
                SECTIONS[name](
                    Bench(options.build.resolve(), Path(work), options.threads, options.rounds, options.only)
                )
            except (OSError, RuntimeError) as error:
                print(f"\nThe section `{name}` stopped: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
