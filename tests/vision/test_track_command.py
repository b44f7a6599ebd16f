import json
import subprocess
import sys

import pytest


def scores(arsses, shared_data, tmp_path, name, *options):
    clip = shared_data / "clips" / name
    result = arsses(
        "track", clip / "video.mp4", "--json", *(clip / each if "." in each[-5:] else each for each in options)
    )
    assert result.returncode == 0, result.stderr
    assert set(json.loads(result.stdout.splitlines()[0])) == {"time", "pose", "markers", "cpu_ms"}
    (tmp_path / "track.jsonl").write_text(result.stdout)
    command = [sys.executable, shared_data.parent / "tools" / "score.py", clip, tmp_path / "track.jsonl"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_cards_on_a_table_are_placed_to_a_fraction_of_a_pixel(arsses, shared_data, tmp_path):
    found = scores(arsses, shared_data, tmp_path, "table", "--camera", "camera.json", "--anchors", "markers.json")
    assert min(found["posed"], found["found"]) >= 0.99
    assert found["corner_px"] <= 0.15
    assert found["jitter_mm"] <= 0.3


def test_a_walk_round_a_room_is_posed_throughout(arsses, shared_data, tmp_path):
    options = "--camera", "camera.json", "--anchors", "markers.json", "--imu", "imu.csv"
    found = scores(arsses, shared_data, tmp_path, "room", *options)
    assert found["posed"] >= 0.98
    assert found["error_mm"] <= 8
    assert found["jitter_px"] <= 1
    assert found["misplaced"] == found["ghosts"] == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--marker-size 45", "in metres"),
        ("--marker-size 0", "in metres"),
        ("--marker-size nan", "in metres"),
        ("--anchors a.json --room b.zip", "use one of them"),
        ("", "missing.mp4"),
    ],
)
def test_a_mistake_gets_one_line(refusal, options, cause):
    assert cause in refusal("track", "missing.mp4", *options.split())
