"""Running programs in turn, and printing what they took."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Word = str | Path
Samples = list[float]


@dataclass(frozen=True)
class Run:
    milliseconds: float
    output: str


def run(*words: Word, status: int = 0) -> Run:
    """Fails on any other status, so that no figure is that of a refusal."""
    start = time.perf_counter()
    process = subprocess.run(words, capture_output=True, text=True)
    milliseconds = 1000 * (time.perf_counter() - start)
    if process.returncode != status:
        raise RuntimeError(
            f"{' '.join(map(str, words))}: status {process.returncode}\n{process.stdout}{process.stderr}"
        )
    return Run(milliseconds, process.stdout)


def in_turn(rounds: int, *jobs: Callable[[], Samples]) -> list[Samples]:
    """Alternates between the jobs, so that a slow spell of the machine falls on all of them."""
    samples: list[Samples] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, gathered in zip(jobs, samples, strict=True):
            gathered.extend(job())
    return samples


def spread(samples: Samples) -> str:
    """The median, then the least and the greatest."""
    digits = 1 if statistics.median(samples) < 100 else 0
    return f"{statistics.median(samples):.{digits}f} ({min(samples):.{digits}f} to {max(samples):.{digits}f})"


def ratio(slow: Samples, fast: Samples) -> float:
    return statistics.median(slow) / statistics.median(fast)


def at_least(value: float, goal: float) -> str:
    return f"{value:.2f} (goal {goal:g}{'' if value >= goal else ', MISSED'})"


def under(value: float, goal: float) -> str:
    return f"{value:.{2 if value < 10 else 0}f} (goal under {goal:g}{'' if value < goal else ', MISSED'})"


def table(title: str, columns: Sequence[str]) -> None:
    """Starts a Markdown table."""
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
