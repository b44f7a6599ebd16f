import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from arsses.codes.patterns import printed_pattern
from arsses.codes.payload import Kind, Payload, parse
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, turn_about

WEBCAM = Camera(1280, 720, 900, 905, 650, 355, (-0.2, 0.05, 0.01, 0.0), (0.001, -0.002))
FISHEYE = Camera(1280, 720, 380, 380, 640, 360, (-0.03, 0.004, 0.0, 0.0), fisheye=True)
POINTS = np.random.default_rng(0).uniform((-0.6, -0.35, 1), (0.6, 0.35, 2), (50, 3))


@pytest.mark.parametrize("seed", range(8))
def test_poses_chain_and_invert_as_their_matrices_do(seed):
    first, second = (Pose((1, -2, 3), tuple(turn)) for turn in Rotation.random(2, seed).as_quat())
    assert (first @ second.inverse()).matrix() == pytest.approx(first.matrix() @ np.linalg.inv(second.matrix()))
    assert Pose.from_matrix(first.matrix()).angle_to(first) == pytest.approx(0, abs=1e-9)


def test_a_pose_goes_the_short_way_towards_another():
    halfway = Pose(rotation=turn_about((0, 0, 1), 3.0)).towards(Pose((2, 0, 0), turn_about((0, 0, 1), -3.0)), 0.5)
    assert halfway.apply((1, 0, 0)) == pytest.approx((0, 0, 0), abs=1e-9)


def test_lenses_project_as_opencv_does():
    k1, k2, k3, _ = WEBCAM.radial
    nothing, distortion = np.zeros(3), np.array([k1, k2, *WEBCAM.tangential, k3])
    ordinary = cv2.projectPoints(POINTS, nothing, nothing, WEBCAM.matrix, distortion)[0]
    wide = cv2.fisheye.projectPoints(POINTS[None], nothing, nothing, FISHEYE.matrix, np.array(FISHEYE.radial))[0]
    assert WEBCAM.project(POINTS) == pytest.approx(ordinary.reshape(-1, 2))
    assert FISHEYE.project(POINTS) == pytest.approx(wide.reshape(-1, 2))


@pytest.mark.parametrize("camera", [WEBCAM, FISHEYE])
def test_a_pixels_ray_projects_back_on_to_it(camera):
    pixels = np.array([(0.0, 0.0), (camera.cx, camera.cy), (1279.0, 400.0)])
    assert camera.project(camera.rays(pixels)) == pytest.approx(pixels, abs=1e-6)


def test_a_point_behind_the_camera_or_past_the_lens_never_folds_into_the_picture():
    barrel = Camera(1280, 720, 900, 900, 640, 360, (-0.3, 0.0, 0.0, 0.0))
    assert np.isnan(barrel.project([(0, 0, -1), (1.8, 0, 1)])).all()


def test_a_calibration_serves_another_resolution_only_of_the_same_shape():
    assert WEBCAM.resized(640, 360).project(POINTS) == pytest.approx((WEBCAM.project(POINTS) + 0.5) / 2 - 0.5)
    with pytest.raises(UserError, match="another shape"):
        WEBCAM.resized(640, 480)


def test_a_printed_code_never_changes():
    payload = parse("AR1F07ABCD")
    assert payload == Payload(Kind.FIGHTER, 7, "ABCD")
    assert payload.other_side.text == "AR1G07ABCD"
    assert np.packbits(printed_pattern(payload)[9:13]).tobytes().hex() == "858b36f929f7209c3c5fb0"
