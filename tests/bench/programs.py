"""goldlight and its render peer, as jobs to time."""

import json
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from measure import Run, Samples, Word, run

ROOT = Path(__file__).resolve().parents[2]
HALL = ROOT / "scenes/hall.yaml"
SPONZA = ROOT / "tests/bench/sponza.yaml"
SCENES = {
    "hall": HALL,
    "sponza": SPONZA,
    "avenue": ROOT / "scenes/avenue.yaml",
    "gallery": ROOT / "scenes/gallery.yaml",
}
MODELS = ROOT.parent / "shared/data/gltf"
OTHER_SCENES = [
    *(ROOT / f"scenes/{name}.yaml" for name in ("pssm", "phong", "normal-specular", "cube-shadows")),
    MODELS / "WaterBottle/glTF/WaterBottle.gltf",
    *(
        MODELS / name / f"glTF-Binary/{name}.glb"
        for name in ("Duck", "MetalRoughSpheresNoTextures", "NormalTangentTest")
    ),
]
FULL_HD = ("--size", "1920x1080")
ULTRA_HD = ("--size", "3840x2160")
TIMED_FRAMES = 3  # of each process, after its first

Job = Callable[[], Samples]


@dataclass(frozen=True)
class Bench:
    build: Path
    work: Path
    threads: int
    rounds: int
    only: str

    def wants(self, name: str) -> bool:
        return self.only in name

    def write(self, name: str, contents: object) -> Path:
        """JSON is YAML too."""
        (self.work / name).write_text(json.dumps(contents))
        return self.work / name

    def goldlight(self, *words: Word, status: int = 0) -> Run:
        threads = () if "--threads" in words else ("--threads", str(self.threads))
        return run(self.build / "goldlight", *words, *threads, status=status)

    def peak_mib(self, *words: Word, status: int = 0) -> float:
        """Through GNU time, since a direct child's figure would start from this process's own."""
        record = self.work / "peak"
        run("time", "-qf%M", "-o", record, self.build / "goldlight", *words, status=status)
        return int(record.read_text()) / 1024

    def process(self, *words: Word, status: int = 0) -> Job:
        return lambda: [self.goldlight(*words, status=status).milliseconds]

    def stats(self, scene: Path, *options: Word, frames: int = 1 + TIMED_FRAMES) -> dict[str, Any]:
        """Renders still frames in one process. Each redraws its dynamic shadow maps."""
        sequence = ("--set", f"frames={frames}", "--all-frames", "-o", self.work / "ours_#.png")
        return dict(json.loads(self.goldlight("render", scene, *sequence, "--json", "-", *options).output))

    def frames(self, scene: Path, *options: Word) -> Job:
        def job() -> Samples:
            first, *later = self.stats(scene, *options)["frames"]
            if any(frame["shadow_maps_drawn"] != first["shadow_maps_drawn"] for frame in later):
                raise RuntimeError(f"{scene}: a timed frame reused shadow maps")
            return [frame["render_ms"] for frame in later]

        return job

    def opengl(self, *words: Word) -> Run:
        """Draws the last export on llvmpipe."""
        driver = ("env", "LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=llvmpipe", f"LP_NUM_THREADS={self.threads}")
        return run(*driver, self.build / "goldlight-opengl", self.work / "peer.glb", self.work / "peer.json", *words)

    def export(self, scene: Path, *options: Word) -> None:
        self.goldlight("export", scene, "-o", self.work / "peer.glb", *options)

    def prepare_peer(self, scene: Path, *options: Word) -> None:
        """Exports, warms the shader cache, and makes sure that the two draw the same picture."""
        self.export(scene, *options)
        self.opengl("--png", self.work / "peer.png")
        self.goldlight("render", scene, "-o", self.work / "ours.png", *options)
        ours, peer = (np.asarray(Image.open(self.work / name), dtype=np.int16) for name in ("ours.png", "peer.png"))
        differing = float((np.abs(ours - peer).max(axis=2) > 16).mean())
        if differing > 0.04:
            raise RuntimeError(f"{scene}: {differing:.1%} of pixels differ from llvmpipe's by more than 16 of 255")

    def peer_frames(self) -> Samples:
        return [float(line) for line in self.opengl("--time", str(TIMED_FRAMES)).output.split()]


def median_passes(frames: Sequence[dict[str, Any]]) -> str:
    return ", ".join(
        f"{name} {statistics.median(f['passes_ms'][name] for f in frames):.1f}" for name in frames[0]["passes_ms"]
    )
