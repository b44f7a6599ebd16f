import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
import yaml

from arsses.codes.anchors import Anchor
from arsses.devices.anchors_file import read_anchors, write_anchors
from arsses.devices.camera_file import presets, read_camera, write_camera
from arsses.devices.imu_file import read_imu, with_imu
from arsses.devices.saved_cameras import camera_for, saved_path
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame, ImuSample
from tests.devices.fakes import picture

CAMERA = Camera(1280, 720, 900.0, 902.0, 642.5, 357.0, (-0.1, 0.03, 0.002, 0.0), (0.001, -0.0005))
FISHEYE = Camera(1280, 720, 400.0, 400.0, 642.5, 357.0, (-0.02, 0.004, -0.001, 0.0001), fisheye=True)
FIELDS = {
    "width": 1280,
    "height": 720,
    "matrix": CAMERA.matrix.tolist(),
    "distortion": [-0.1, 0.03, 0.001, -5e-4, 0.002],
}
RAYS = np.array([[x, y, 1.0] for x in np.linspace(-0.9, 0.9, 7) for y in np.linspace(-0.5, 0.5, 5)])


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "input.txt").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "input.txt"

    return write


def opencv_pixels(matrix, distortion):
    return cv2.projectPoints(RAYS, np.zeros(3), np.zeros(3), np.array(matrix), np.array(distortion))[0].reshape(-1, 2)


def ros_yaml(camera, model, coefficients):
    matrix, distortion = {"data": camera.matrix.ravel().tolist()}, {"data": list(coefficients)}
    fields = {"camera_matrix": matrix, "distortion_model": model, "distortion_coefficients": distortion}
    return yaml.dump({"image_width": 1280, "image_height": 720, "camera_name": "head", **fields})


@pytest.mark.parametrize("camera", [CAMERA, FISHEYE, replace(CAMERA, radial=(-0.1, 0.0, 0.0, 0.001), readout=0.016)])
def test_a_camera_survives_its_file_which_other_programs_can_read_too(tmp_path, camera):
    write_camera(tmp_path / "camera.json", camera, views=12)
    assert read_camera(tmp_path / "camera.json") == camera
    fields = json.loads((tmp_path / "camera.json").read_text())
    assert len(fields["distortion"]) == 5
    assert np.abs(opencv_pixels(fields["matrix"], fields["distortion"]) - camera.project(RAYS)).max() < 3


def test_a_plain_camera_file_loads_with_a_byte_order_mark(file):
    assert read_camera(file("\ufeff" + json.dumps(FIELDS))) == CAMERA


@pytest.mark.parametrize("first_line", ["%YAML:1.0", "%YAML 1.2", "# Küche\n%YAML:1.0"])
def test_opencvs_yaml_loads(file, first_line):
    storage = cv2.FileStorage(".yml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    storage.write("image_width", 1280)
    storage.write("image_height", 720)
    storage.write("camera_matrix", CAMERA.matrix)
    storage.write("distortion_coefficients", np.array([FIELDS["distortion"]]))
    assert read_camera(file(first_line + "\n" + storage.releaseAndGetString().partition("\n")[2])) == CAMERA


def test_ros_camera_info_loads_with_either_simple_model(file):
    assert read_camera(file(ros_yaml(CAMERA, "plumb_bob", FIELDS["distortion"]))) == CAMERA
    assert read_camera(file(ros_yaml(FISHEYE, "equidistant", FISHEYE.radial))) == FISHEYE


@pytest.mark.parametrize(
    "coefficients", [[0.5, -2.6, 0.0007, -0.0003, 1.5, 0.38, -2.42, 1.43], [0.4, 0.02, 0.0, 0.0, 0.0, 0.75, 0.1, 0.002]]
)
def test_a_rational_lens_is_refitted_closely(file, coefficients):
    pinhole = replace(CAMERA, fx=800.0, fy=800.0)
    camera = read_camera(file(ros_yaml(pinhole, "rational_polynomial", coefficients)))
    truth = opencv_pixels(pinhole.matrix, coefficients)
    inside = ((truth > 0) & (truth < (1280, 720))).all(axis=1)
    assert np.abs(camera.project(RAYS) - truth)[inside].max() < 0.3


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"width": None}, 'no "width"'),
        ({"width": 0}, '"width" of 0'),
        ({"height": 720.5}, '"height" of 720.5'),
        ({"height": "tall"}, '"height" that is not a finite number'),
        ({"matrix": [[1, 2], [3, 4]]}, '4 values in "matrix"'),
        ({"matrix": CAMERA.matrix.T.tolist()}, '"matrix" that is not'),
        ({"matrix": [[float("nan"), 0, 640], [0, 900, 360], [0, 0, 1]]}, '"matrix" that is not a finite'),
        ({"matrix": [[3.6, 0, 640], [0, 3.6, 360], [0, 0, 1]]}, "focal lengths of 3.6"),
        ({"matrix": [[0, 0, 640], [0, 0, 360], [0, 0, 1]]}, "focal lengths of 0"),
        ({"width": 640, "height": 360}, "far from the middle"),
        ({"distortion": [0.1, 0.2]}, '2 values in "distortion"'),
        ({"distortion": [1e300, 0, 0, 0, 0]}, '"distortion" far stronger'),
        ({"distortion": [0, 0, 0, 0, 0, -5, 0, 0]}, '"distortion" that neither'),
        ({"lens": {"model": "mirror", "radial": [0] * 4, "tangential": [0] * 2}}, "lens model other than"),
        ({"readout": 16}, '"readout" of 16'),
        ({"version": 2}, "newer ARsses"),
    ],
)
def test_a_bad_camera_field_is_named(file, change, said):
    with pytest.raises(UserError, match=said):
        read_camera(file(json.dumps(FIELDS | change)))


@pytest.mark.parametrize("read", [read_camera, read_anchors, read_imu])
@pytest.mark.parametrize(
    "text", ["", "hello", '{"width": 12', "[1, 2]", "a: [b\n: c", "\0\1", "[" * 5000], ids=range(7)
)
def test_the_wrong_kind_of_file_gets_one_line_that_names_it(file, read, text):
    with pytest.raises(UserError, match=r"^The \w+ file .*input.txt [^\n]+$"):
        read(file(text))


def test_presets_load_by_name_and_are_listed_for_a_wrong_name():
    assert {read_camera(name).width for name in presets()} == {640, 1080, 1280, 1920}
    with pytest.raises(UserError, match="webcam-78"):
        read_camera("webcam")


def test_a_webcams_calibration_is_found_again_at_any_size_of_its_shape():
    assert camera_for("87", (1280, 720)) is None
    write_camera(saved_path("87", (1280, 720)), CAMERA)
    assert camera_for("87", (640, 360)).fx == 450
    assert camera_for("87", (640, 480)) is None
    assert camera_for("88", (1280, 720)) is None
    assert camera_for("87", (1280, 720), "webcam-90") == read_camera("webcam-90")
    assert "secret" not in saved_path("http://ana:secret@phone:8080/video", (1280, 720)).name


SAMPLES = [ImuSample(0.0, (0.1, 0.2, 0.3), (0.0, -9.8, 0.5)), ImuSample(0.01, (0.0, 0.0, 1.5), (1.0, -9.7, 0.0))]
HEADER = "time,gx,gy,gz,ax,ay,az\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "0,.1,.2,.3,0,-9.8,.5\n0.01,0,0,1.5,1,-9.7,0",
        '\ufeffWalk\r\n\r\n"AX", AY,az,note,Time,gx,gy,gz\r\n'
        '0,-9.8,.5,"a, b",0,.1,.2,.3\r\n,,\r\n1,-9.7,0,,1e-2,0,0,1.5\r\n',
        "time;gx;gy;gz;ax;ay;az\n0;0,1;0,2;0,3;0;-9,8;0,5\n0,01;0;0;1,5;1;-9,7;0\n0,01;0;0;1,5;1;-9,7;0\n",
    ],
    ids=["plain", "spreadsheet", "continental"],
)
def test_imu_columns_are_found_by_name(file, text):
    assert read_imu(file(text)) == SAMPLES


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("0,0,0,0,0,-1,0\n0.01,0,0,0,0,-1,0", "not g"),
        ("0,30,0,0,0,-9.8,0\n0.01,25,0,0,0,-9.8,0", "deg/s"),
        ("0,0,0,0,0,-9.8,0\n5,0,0,0,0,-9.8,0", "not milliseconds"),
        ("1700000000,0,0,0,0,-9.8,0\n1700000000.01,0,0,0,0,-9.8,0", "from the video's first frame"),
        ("0.01,0,0,0,0,-9.8,0\n0,0,0,0,0,-9.8,0", "back in time on line 3"),
        ("0,0,nan,0,0,-9.8,0", "'nan' for gy on line 2"),
        ("0,0,0,0,0,-9.8,0\n0.01,0,0", "for gz on line 3"),
        ("0,0,0,0,0,-9,8,0", "more values than columns on line 2"),
        ("0,0,0,1e300,0,-9.8,0", "'1e300' for gz on line 2"),
        ("0,0,0,0,0,-9.8,0\n0.01,0,0,0,0,-9.8,0\n0.02,0,0,0,0,-9.8,0\n1e15,0,0,0,0,-9.8,0", "first frame"),
        ("#REF!,0,0,0,0,-9.8,0", "'#REF!' for time on line 2"),
        ("", "fewer than two samples"),
    ],
)
def test_a_bad_imu_file_says_what_is_wrong(file, rows, said):
    with pytest.raises(UserError, match=said):
        read_imu(file(HEADER + rows))


def test_each_frame_gets_the_samples_since_the_last_and_none_from_its_future():
    samples = [SAMPLES[0]._replace(time=time) for time in (-0.5, 0.0, 0.5, 1.0, 2.5, 3.5)]
    frames = with_imu((Frame.from_rgb(time, picture()) for time in range(4)), samples)
    assert [[sample.time for sample in frame.imu] for frame in frames] == [[-0.5, 0.0], [0.5, 1.0], [], [2.5]]


SQUARE = [[0, 0, 1.15], [0.15, 0, 1.15], [0.15, 0, 1], [0, 0, 1]]
ANCHOR = {"text": "007", "size": 0.15, "corners": SQUARE}


def test_anchors_survive_their_file(tmp_path):
    anchors = [Anchor(text, 0.15, tuple(map(tuple, SQUARE))) for text in ("007", 'Küche "1"')]
    write_anchors(tmp_path / "anchors.json", anchors)
    assert read_anchors(tmp_path / "anchors.json") == anchors


@pytest.mark.parametrize(
    ("anchors", "said"),
    [
        ([], "lists no anchors"),
        ([ANCHOR, ANCHOR], "'007' twice"),
        ([ANCHOR | {"size": 150}], "in metres"),
        ([ANCHOR | {"size": 0.1}], "not a 0.1 m square"),
        ([ANCHOR | {"corners": [SQUARE[index] for index in (0, 1, 3, 2)]}], "top left, top right, bottom right"),
        ([ANCHOR | {"corners": SQUARE[:3]}], r"\[0\].corners"),
        ([ANCHOR | {"corners": [["nan", 0, 0], *SQUARE[1:]]}], "not a 0.15 m square"),
        ([ANCHOR | {"corners": [[x + 5e6, y, z] for x, y, z in SQUARE]}], "10 km from the origin"),
        ([{"text": "007", "size": 0.15}], "corners"),
    ],
)
def test_a_bad_anchor_is_named(file, anchors, said):
    with pytest.raises(UserError, match=said):
        read_anchors(file(json.dumps(anchors)))
