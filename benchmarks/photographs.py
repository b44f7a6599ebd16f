"""Reading QR codes in real photographs: `arsses scan` beside zxing-cpp, pyzbar and OpenCV at their defaults."""

import json
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import zxingcpp

from arsses.devices.images import read_grey
from arsses.vision.reading.quads import Grey, Points, holds
from arsses.vision.reading.scan import scan

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "qr"
OVERALL = "boofcv without lots"

Found = list[tuple[str, Points]]


def with_arsses(grey: Grey) -> Found:
    return [(reading.text, reading.corners) for reading in scan(grey)]


def with_zxing(grey: Grey) -> Found:
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    found = []
    for code in zxingcpp.read_barcodes(grey, formats, text_mode=zxingcpp.TextMode.Plain):
        at = code.position
        found.append((code.text, np.array([(p.x, p.y) for p in (at.top_left, at.bottom_right)])))
    return found


def with_pyzbar(grey: Grey) -> Found:
    from pyzbar import pyzbar

    codes = pyzbar.decode(grey, [pyzbar.ZBarSymbol.QRCODE])
    return [(code.data.decode(errors="replace"), np.array(code.polygon)) for code in codes]


def with_opencv(grey: Grey) -> Found:
    any_found, texts, quads, _ = cv2.QRCodeDetector().detectAndDecodeBytesMulti(grey)
    pairs = zip(texts, quads, strict=True) if any_found else ()
    return [(text.decode(errors="replace"), quad) for text, quad in pairs if text]


READERS = {"ARsses": with_arsses, "zxing-cpp": with_zxing, "pyzbar": with_pyzbar, "OpenCV": with_opencv}


@dataclass
class Score:
    read: Counter[str] = field(default_factory=Counter)
    labelled: Counter[str] = field(default_factory=Counter)
    cpu_ms: list[float] = field(default_factory=list)
    false_reads: int = 0
    unlabelled: int = 0

    def add(self, label: dict[str, Any], found: Found, cpu_ms: float) -> None:
        """A code is read if its text is right or, where only corners are labelled, if a reading is centred in them."""
        groups = [label["category"]]
        if label["texts"] is None:
            matches = [[holds(np.array(quad), at.mean(axis=0)) for _, at in found] for quad in label["corners"]]
            if label["category"] != "boofcv/lots":
                groups.append(OVERALL)
                self.cpu_ms.append(cpu_ms)
        else:
            matches = [[text == wanted for text, _ in found] for wanted in label["texts"]]
        if hits := [any(row) for row in matches]:
            self.unlabelled += sum(not any(column) for column in zip(*matches, strict=True))
            self.read.update(dict.fromkeys(groups, sum(hits)))
            self.labelled.update(dict.fromkeys(groups, len(hits)))
        else:
            self.false_reads += len(found)

    def column(self) -> dict[str, str]:
        groups = sorted(self.labelled, key=lambda group: (group == OVERALL, group))
        return {
            **{f"{g} ({self.labelled[g]})": f"{self.read[g] / self.labelled[g]:.1%}" for g in groups},
            "  CPU ms, mean": f"{np.mean(self.cpu_ms):.0f}",
            "  CPU ms, 95th percentile": f"{np.percentile(self.cpu_ms, 95):.0f}",
            "reads in the negatives": str(self.false_reads),
            "other reads with no label": str(self.unlabelled),
        }


def measure(reader: Callable[[Grey], Found], labels: list[dict[str, Any]]) -> Score:
    reader(read_grey(DATA / labels[0]["file"]))  # loading and compiling are not part of a picture's time
    score = Score()
    for label in labels:
        grey = read_grey(DATA / label["file"])
        started = time.process_time()
        found = reader(grey)
        score.add(label, found, (time.process_time() - started) * 1000)
    return score


def main() -> None:
    if not DATA.is_dir():
        raise SystemExit(f"The photographs are not at {DATA}.")
    labels = json.loads((DATA / "manifest.json").read_text(encoding="utf-8"))
    columns = [measure(reader, labels).column() for reader in READERS.values()]
    print(f"{'Share read (codes)':30}" + "".join(f"{name:>11}" for name in READERS))
    for row in columns[0]:
        print(f"{row:30}" + "".join(f"{column[row]:>11}" for column in columns))


if __name__ == "__main__":
    main()
