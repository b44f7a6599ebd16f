import hashlib
import json
import threading
from contextlib import closing
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from msgspec import structs
from PIL import Image

from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.vision.landmarks import models
from arsses.vision.landmarks.crops import Crop
from arsses.vision.landmarks.hands import HandFinder

HANDS = models.manifest().bundles["hands"]


def labelled(folder, name):
    labels = json.loads((folder / name).read_text())
    files = {image["id"]: image["file_name"] for image in labels["images"]}
    for label in labels["annotations"]:
        rgb = np.array(Image.open(folder / files[label["image_id"]]).convert("RGB"))
        yield rgb, np.reshape(label["keypoints"], (-1, 3))


def test_joints_land_on_the_labels_of_real_hands(landmark_models, shared_data):
    errors = []
    with closing(HandFinder(models.installed("hands"))) as finder:
        for rgb, label in labelled(shared_data / "people/mmpose/freihand", "test_freihand.json"):
            camera, crop = Camera.typical(224, 224), Crop((0.0, 0.0, 1.0), 0.6)
            assert finder.find(np.zeros_like(rgb), camera, crop) is None
            if (joints := finder.find(rgb, camera, crop)) is not None:
                errors.append(np.linalg.norm(camera.project(joints) - label[:, :2], axis=1).mean())
    assert len(errors) >= 6
    assert np.median(errors) < 15  # of a hand 90 px long, whose fingers are hidden round a tool


def test_the_built_body_bundle_finds_a_real_skier(landmark_models, shared_data):
    import mediapipe

    rgb, label = next(labelled(shared_data / "people/mmpose/coco", "test_coco.json"))
    with mediapipe.tasks.vision.PoseLandmarker.create_from_model_path(str(models.installed("bodies"))) as landmarker:
        marks = landmarker.detect(mediapipe.Image(mediapipe.ImageFormat.SRGB, rgb)).pose_landmarks[0]
    nose_and_ankles = np.array([(marks[index].x, marks[index].y) for index in (0, 27, 28)]) * rgb.shape[1::-1]
    assert np.abs(nose_and_ankles - label[[0, 15, 16], :2]).max() < 20


def test_a_model_that_will_not_load_is_explained(tmp_path):
    (tmp_path / "broken.task").write_bytes(b"nonsense")
    with closing(HandFinder(tmp_path / "broken.task")) as finder, pytest.raises(UserError, match="arsses models"):
        finder.find(np.zeros((8, 8, 3), np.uint8), Camera.typical(8, 8), Crop((0.0, 0.0, 1.0), 0.5))


def test_a_download_is_kept_only_if_it_matches_the_manifest(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (tmp_path / "good").write_bytes(b"weights")
    (tmp_path / "long").write_bytes(b"weights and more")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def download(name):
            url, digest = f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(b"weights").hexdigest()
            return models.download(structs.replace(HANDS, url=url, size=7, sha256=digest))

        assert download("good") == b"weights"
        with pytest.raises(UserError, match="checksum"):
            download("long")
        with pytest.raises(UserError, match=r"404.*--build"):
            download("absent")
        server.shutdown()


def test_models_are_taken_from_a_folder_and_then_not_fetched_again(landmark_models, arsses, refusal, tmp_path):
    landmark_models.rename(tmp_path / "mine")
    with pytest.raises(UserError, match="arsses models"):
        models.installed("hands")
    assert arsses("models", "--from", "mine").returncode == 0
    before = models.installed("hands").read_bytes()
    assert arsses("models", "--build").stderr == ""
    (tmp_path / "mine" / HANDS.file).write_bytes(before[:-100])
    assert "damaged" in refusal("models", "--from", "mine")
    assert "There is no" in refusal("models", "--from", "nowhere")
    assert models.installed("hands").read_bytes() == before
