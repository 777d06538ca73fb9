"""Runs clang-tidy on the C++ of the given folders, or on all of it.

Most of clang-tidy's time goes on the libraries' headers, so each target's files are checked as one unit.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"


@dataclass
class Unit:
    name: str
    flags: dict[tuple[str, ...], None] = field(default_factory=dict)  # in order, each once
    sources: list[Path] = field(default_factory=list)


def sources_in(compiled: Path) -> list[Path]:
    """The file itself, or those that a unity build joined in it."""
    names = re.findall(r'#include "(.*)"', compiled.read_text()) if compiled.parent.name == "Unity" else [compiled]
    return [Path(name).resolve() for name in names]


def read_units(folders: list[Path]) -> list[Unit]:
    units: dict[str, Unit] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        sources = [each for each in sources_in(Path(entry["file"])) if any(map(each.is_relative_to, folders))]
        if not sources:
            continue
        name = re.findall(r"CMakeFiles/([^/]+)\.dir/", entry["command"])[0]
        unit = units.setdefault(name, Unit(name))
        unit.sources += sources
        words = shlex.split(entry["command"])
        for word, following in zip(words, words[1:]):
            if word == "-isystem":
                unit.flags[word, following] = None
            elif word.startswith(("-D", "-I", "-std", "-W")) and word != "-Werror":
                unit.flags[word,] = None
    return sorted(units.values(), key=lambda unit: -len(unit.sources))


def check(unit: Unit) -> bool:
    joined = BUILD / "tidy" / f"{unit.name}.cpp"
    joined.parent.mkdir(exist_ok=True)
    # Highway's include guards need a kernel's foreach_target.h to come before any other use of them.
    sources = sorted(unit.sources, key=lambda source: "hwy/foreach_target.h" not in source.read_text())
    joined.write_text("".join(f'#include "{source}"  // NOLINT\n' for source in sources))
    flags = [word for flag in unit.flags for word in flag]
    # One of Highway's targets is enough.
    command = ["clang-tidy", "--quiet", str(joined), "--", *flags, "-DHWY_COMPILE_ONLY_STATIC"]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main() -> int:
    units = read_units([Path(folder).resolve() for folder in sys.argv[1:]] or [ROOT])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(check, units))) else 1


if __name__ == "__main__":
    sys.exit(main())
