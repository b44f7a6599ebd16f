"""Calibration of real photographs, ours beside OpenCV's and the published fit: python benchmarks/calibration.py"""

import json
import time
from pathlib import Path

import cv2
import numpy as np
from rich import print
from rich.table import Table

from arsses.devices.camera_file import read_camera
from arsses.devices.images import pictures_in, read_grey
from arsses.hub.calibrating import calibrate_files
from arsses.vision.calibration.chessboard import Chessboard

DATA = Path(__file__).parents[2] / "shared" / "data" / "calibration"

Result = tuple[int, float, float]  # views used, focal length, RMS error


def ours(paths: list[Path], board: Chessboard) -> Result:
    found = calibrate_files(paths, board, say=lambda _: None)
    return found.views, found.camera.fx, found.error_px


def opencv(paths: list[Path], board: Chessboard) -> Result:
    """As its calibration tutorial does it, with the five-number model."""
    views, stop = [], (cv2.TERM_CRITERIA_EPS | cv2.TERM_CRITERIA_MAX_ITER, 30, 0.001)
    for grey in map(read_grey, paths):
        found, corners = cv2.findChessboardCorners(grey, board)
        if found:
            views.append(cv2.cornerSubPix(grey, corners, (11, 11), (-1, -1), stop))
    sheet = np.pad(board.points(), ((0, 0), (0, 1))).astype(np.float32)
    error_px, matrix, *_ = cv2.calibrateCamera([sheet] * len(views), views, grey.shape[::-1], None, None)
    return len(views), matrix[0, 0], error_px


def main() -> None:
    cv2.setNumThreads(1)
    fisheye = json.loads((DATA / "fisheye" / "calibration.json").read_text("utf-8"))
    sets = {
        "opencv_left": (Chessboard(9, 6), read_camera(DATA / "opencv_left" / "left_intrinsics.yml").fx),
        "fisheye": (Chessboard(8, 6), fisheye["taylor_coefficient"][0]),
    }
    table = Table("set", "method", "views", "focal px", "off published", "RMS px", "CPU s", box=None)
    for name, (board, published) in sets.items():
        paths = pictures_in(DATA / name)
        runs = {
            "OpenCV": (opencv, paths),
            "ours": (ours, paths),
            "ours, odd half": (ours, paths[::2]),
            "ours, even half": (ours, paths[1::2]),
        }
        for method, (run, chosen) in runs.items():
            started = time.process_time()
            views, focal, error_px = run(chosen, board)
            figures = f"{focal:.1f}", f"{focal / published - 1:+.2%}", f"{error_px:.2f}"
            table.add_row(name, method, f"{views}/{len(chosen)}", *figures, f"{time.process_time() - started:.1f}")
    print(table)


if __name__ == "__main__":
    main()
