"""`arsses track` beside the peers, on the same clips in one run, scored by ../shared/tools/score.py.

    python benchmarks/tracking.py [CLIP_FOLDER...]

A peer is its detector at default settings on every frame, then one joint PnP on the true anchors. AprilTag sees the
same scene with its own markers, where the clip has such a twin, and needs `pip install -e ".[benchmarks]"`.
Times are mean CPU milliseconds a frame, without decoding.
"""

import importlib.util
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import av
import cv2
import numpy as np
from scipy.spatial.transform import Rotation

SHARED = Path(__file__).parents[2] / "shared"
CLIPS = [SHARED / "data" / "clips" / name for name in ("table", "still", "room", "range", "real_kitchen")]
SCORES = ["posed", "lost", "misplaced", "error_mm", "ate_mm", "jitter_mm", "jitter_px", "found", "corner_px"]
SCORES += ["ghosts", "first_read_m", "cpu_ms"]
PEERS = ("zxing-cpp", "pyzbar", "OpenCV", "AprilTag")
Detector = Callable[[np.ndarray], dict[str, np.ndarray]]


def detector(peer: str) -> Detector:
    """Each gives the symbol's own four corners, with (0, 0) at the centre of the first pixel."""
    if peer == "zxing-cpp":
        from arsses.vision.reading.decode import read_quickly

        return lambda grey: {found.text: found.corners for found in read_quickly(grey)}
    if peer == "pyzbar":
        from arsses.vision.reading.zbar import read_with_zbar

        return lambda grey: {found.text: found.corners for found in read_with_zbar(grey)}
    if peer == "OpenCV":
        reader = cv2.QRCodeDetectorAruco()

        def read(grey: np.ndarray) -> dict[str, np.ndarray]:
            found, texts, corners, _ = reader.detectAndDecodeMulti(grey)
            return {text: quad for text, quad in zip(texts, corners, strict=True) if text} if found else {}

        return read
    import pupil_apriltags

    tags = pupil_apriltags.Detector()
    return lambda grey: {str(tag.tag_id): tag.corners[[1, 0, 3, 2]] - 0.5 for tag in tags.detect(grey)}


def print_peer_lines(peer: str, clip: Path) -> None:
    cv2.setNumThreads(1)
    detect, camera = detector(peer), json.loads((clip / "camera.json").read_text())
    anchors = {anchor["text"]: anchor["corners"] for anchor in json.loads((clip / "markers.json").read_text())}
    lens = np.array(camera["matrix"], float), np.array(camera["distortion"], float)
    for frame in av.open(str(clip / "video.mp4")).decode(video=0):
        grey, pose = frame.to_ndarray(format="gray"), None
        start = time.process_time()
        found = {text: quad for text, quad in detect(grey).items() if text in anchors}
        if found:
            points, pixels = np.vstack([anchors[text] for text in found]), np.vstack(list(found.values())).astype(float)
            _, turn, shift = cv2.solvePnP(points, pixels, *lens, flags=cv2.SOLVEPNP_SQPNP)
            turn, shift = cv2.solvePnPRefineLM(points, pixels, *lens, turn, shift)
            back = Rotation.from_rotvec(turn.ravel()).inv()
            pose = [*-back.apply(shift.ravel()), *back.as_quat()]
        markers = [{"text": text, "corners": quad.tolist()} for text, quad in found.items()]
        print(
            json.dumps({"pose": pose, "markers": markers, "cpu_ms": 1000 * (time.process_time() - start)}), flush=True
        )
    os._exit(0)  # pupil-apriltags can crash while freeing its detector


def report(name: str, clip: Path, command: list[object], align: str | None = None) -> None:
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools" / "score.py")
    spec.loader.exec_module(scorer := importlib.util.module_from_spec(spec))
    run = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True, check=False)
    if run.returncode:
        print(f"  {name:<22}{run.stderr.strip().splitlines()[-1]}")
        return
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    scores = scorer.score(clip, lines, align) | {"cpu_ms": round(np.mean([line["cpu_ms"] for line in lines]), 1)}
    cells = ("-" if scores.get(score) is None else f"{scores[score]:.4g}" for score in SCORES)
    print(
        f"  {name:<22}" + "".join(f"{cell:>{len(score) + 2}}" for cell, score in zip(cells, SCORES, strict=True)),
        flush=True,
    )


def main(clips: list[Path]) -> None:
    for clip in clips:
        print(f"{clip.name:<24}" + "".join(f"  {score}" for score in SCORES))
        track = ["-m", "arsses", "track", clip / "video.mp4", "--json"]
        calibrated = [*track, "--camera", clip / "camera.json"]
        if not (clip / "markers.json").exists():
            report("ours, no markers", clip, calibrated, "scale")
            report("ours, no camera", clip, track, "scale")
            continue
        size = ["--marker-size", json.loads((clip / "markers.json").read_text())[0]["size"]]
        report("ours", clip, [*calibrated, "--anchors", clip / "markers.json"])
        report("ours, IMU", clip, [*calibrated, "--anchors", clip / "markers.json", "--imu", clip / "imu.csv"])
        report("ours, size only", clip, [*track, *size], "rigid")
        for peer in PEERS if clip.is_relative_to(SHARED) else PEERS[:1]:
            twin = clip.with_name(f"{clip.name}_apriltag") if peer == "AprilTag" else clip
            report(peer, twin, [__file__, "--peer", peer, twin])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        print_peer_lines(sys.argv[2], Path(sys.argv[3]))
    main([Path(name) for name in sys.argv[1:]] or CLIPS)
