import json
from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

from arsses.devices.camera_file import read_camera
from arsses.devices.saved_cameras import camera_for
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, compose, turn_about
from arsses.hub.calibrating import calibrate_files
from arsses.signals.frames import Frame
from arsses.vision.calibration.chessboard import Chessboard, find_corners
from arsses.vision.calibration.guide import Guide
from arsses.vision.calibration.refit import pixel_grid
from arsses.vision.calibration.solve import calibrate
from tests.devices.fakes import jpeg, mjpeg_camera, serving, write_video

BOARD, SIZE = Chessboard(), (640, 480)
SHEET = np.array([[[column - 4, row - 2.5, 0] for column in range(9)] for row in range(6)])  # in squares
LENSES = {
    "long": Camera(*SIZE, 1100, 1100, 322, 236),
    "webcam": Camera(*SIZE, 520, 520, 326, 233, (0.08, -0.15, 0, 0), (0.001, -0.001)),
    "wide": Camera(*SIZE, 330, 330, 315, 244, (0.05, 0.01, 0, 0), fisheye=True),
    "200 degrees": Camera(*SIZE, 205, 205, 328, 236, (-0.04, 0.0005, 0, 0), fisheye=True),
}


def corners_of(camera, camera_from_sheet, bow=0.0):
    sheet = SHEET + bow * (SHEET[..., :1] / 4) ** 2 * (0, 0, 1)
    matrix = camera_from_sheet.matrix()
    return camera.project(sheet @ matrix[:3, :3].T + matrix[:3, 3])


def holds(camera, count, seed=0, tilt=0.6, nearness=(0.3, 0.55), roam=1.0):
    """Poses of a sheet held at random, wholly in the picture."""
    random, poses = np.random.default_rng(seed), []
    while len(poses) < count:
        ray = camera.rays(np.multiply(SIZE, 0.5 + roam * random.uniform(-0.4, 0.4, 2)))
        distance = 8 * camera.fx / (random.uniform(*nearness) * SIZE[0])
        facing = Pose.looking((0, 0, 0), tuple(ray), up=(0, -1, 0)).rotation if tilt else (0, 0, 0, 1)
        turn = turn_about((*random.normal(size=2), 0.3), tilt * random.uniform(0.3, 1))
        pose = Pose(tuple(ray * distance), compose(facing, turn))
        if (np.abs(corners_of(camera, pose) / SIZE - 0.5) < 0.44).all():
            poses.append(pose)
    return poses


def noisy_views(camera, poses, noise_px=0.15, bow=0.0):
    random = np.random.default_rng(1)
    return [corners_of(camera, pose, bow) + random.normal(0, noise_px, (6, 9, 2)) for pose in poses]


@cache
def fine_rays(camera):
    return camera.rays(np.mgrid[: SIZE[1] * 2, : SIZE[0] * 2][::-1].transpose(1, 2, 0) / 2 - 0.25).astype(np.float32)


def photograph(camera, camera_from_sheet):
    """The sheet against a grey wall, ray traced, blurred and noisy."""
    ink = np.pad(np.indices((7, 10)).sum(axis=0) % 2 * 190 + 30, 1, constant_values=220).astype(np.uint8)
    sheet_from_camera = camera_from_sheet.inverse().matrix().astype(np.float32)
    rays, eye = cv2.transform(fine_rays(camera), sheet_from_camera[:3, :3]), sheet_from_camera[:3, 3]
    reach = np.where(rays[..., 2] * eye[2] < 0, -eye[2] / rays[..., 2], 1e3)
    x, y = ((eye[axis] + reach * rays[..., axis] + shift).clip(-9, 99) for axis, shift in ((0, 5.5), (1, 4)))
    fine = cv2.remap(ink, x, y, cv2.INTER_NEAREST, borderValue=120)
    grey = cv2.GaussianBlur(cv2.resize(fine, SIZE, interpolation=cv2.INTER_AREA), (0, 0), 0.9)
    return np.dstack([(grey + np.random.default_rng(0).normal(0, 2, grey.shape)).astype(np.uint8)] * 3)


@cache
def photographs(lens, count=12):
    return [photograph(LENSES[lens], pose) for pose in holds(LENSES[lens], count)]


def save(pictures, folder):
    folder.mkdir()
    for index, rgb in enumerate(pictures):
        Image.fromarray(rgb).save(folder / f"{index}.jpg", quality=92)
    return folder


def misses_px(found, truth):
    """How far the lens is from the truth across the picture, once their axes are aligned."""
    pixels = pixel_grid(truth)
    rays = truth.rays(pixels)
    left, _, right = np.linalg.svd(rays.T @ found.rays(pixels))
    return np.linalg.norm(found.project(rays @ left @ right) - pixels, axis=1)


def test_corners_are_placed_to_a_small_part_of_a_pixel_even_on_a_large_photograph():
    camera = LENSES["webcam"]
    pose = holds(camera, 1)[0]
    for scale in (1, 4):
        grey = cv2.resize(photograph(camera, pose)[..., 0], None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        found, truth = (find_corners(grey, BOARD) + 0.5) / scale - 0.5, corners_of(camera, pose)
        assert min(np.linalg.norm(each - truth, axis=2).mean() for each in (found, found[::-1, ::-1])) < 0.08


@pytest.mark.parametrize("lens", ["webcam", "wide", "200 degrees"])
def test_photographs_give_the_true_lens_and_its_kind(tmp_path, lens):
    found = calibrate_files([save(photographs(lens), tmp_path / "photos")], BOARD, print)
    assert found.camera.fisheye == LENSES[lens].fisheye
    assert found.camera.fx == pytest.approx(LENSES[lens].fx, rel=0.005)
    assert found.error_px < 0.15
    assert np.median(misses_px(found.camera, LENSES[lens])) < 0.5


def test_a_plain_lens_is_given_no_terms_that_it_lacks():
    camera = LENSES["long"]
    found = calibrate(SIZE, BOARD, noisy_views(camera, holds(camera, 15))).camera
    assert (found.fisheye, found.radial[1:], found.tangential, found.fy) == (False, (0, 0, 0), (0, 0), found.fx)
    assert misses_px(found, camera).max() < 3


def test_a_curled_sheet_does_not_bend_the_lens():
    camera = LENSES["webcam"]
    found = calibrate(SIZE, BOARD, noisy_views(camera, holds(camera, 15), noise_px=0.1, bow=0.15))
    assert found.camera.fx == pytest.approx(camera.fx, rel=0.005)
    assert found.error_px < 0.2


def test_sheared_and_scrambled_views_are_dropped():
    camera = LENSES["webcam"]
    views = noisy_views(camera, holds(camera, 15))
    views[3][..., 0] += 0.15 * views[3][..., 1]
    views[8][0] = views[8][0, ::-1]
    found = calibrate(SIZE, BOARD, views)
    assert found.dropped == (3, 8)
    assert found.camera.fx == pytest.approx(camera.fx, rel=0.01)


@pytest.mark.parametrize(
    ("holding", "noise_px", "said"),
    [
        ({"count": 3}, 0.15, "Too few different views"),
        ({"count": 10, "tilt": 0}, 0.15, "tilt"),
        ({"count": 10, "nearness": (0.15, 0.2), "roam": 0.1}, 0.15, "covers only"),
        ({"count": 10}, 2.0, "fit no lens"),
    ],
)
def test_poor_data_is_refused_with_what_to_do(holding, noise_px, said):
    with pytest.raises(UserError, match=said):
        calibrate(SIZE, BOARD, noisy_views(LENSES["webcam"], holds(LENSES["webcam"], **holding), noise_px))


def test_copies_of_one_photograph_are_one_view(tmp_path):
    with pytest.raises(UserError, match=r"Too few different views of the chessboard \(1\)"):
        calibrate_files([save(photographs("webcam")[:1] * 8, tmp_path / "photos")], BOARD, print)


def test_photographs_without_the_board_or_of_another_size_are_named_and_left_out(tmp_path):
    pictures, said = photographs("webcam"), []
    folder = save([np.rot90(pictures[0]), pictures[0][:, :30], *pictures[1:]], tmp_path / "photos")
    assert calibrate_files([folder], BOARD, said.append).views == 11
    assert sorted(said) == [
        f"Left out {folder / '0.jpg'} (not 640x480).",
        f"Left out {folder / '1.jpg'} (no whole chessboard).",
    ]


def test_a_video_calibrates(tmp_path):
    video = write_video(tmp_path / "sheet.mp4", [rgb for rgb in photographs("wide") for _ in range(2)])
    assert calibrate_files([video], BOARD, print).camera.fx == pytest.approx(LENSES["wide"].fx, rel=0.01)


def test_counting_squares_for_corners_is_put_right(tmp_path, refusal):
    folder = save(photographs("webcam")[:1], tmp_path / "photos")
    assert "add --chessboard 9x6" in refusal("calibrate", "camera", folder, "--chessboard", "10x7", "--out", "c.json")
    assert not (tmp_path / "c.json").exists()


def test_a_photograph_is_never_overwritten_by_a_slip_of_the_shell(tmp_path, refusal):
    folder = save(photographs("webcam")[:2], tmp_path / "photos")
    assert "not a JSON camera file" in refusal("calibrate", "camera", "--out", *folder.iterdir())


def test_the_guide_waits_for_a_still_sheet_and_then_asks_for_a_new_place():
    guide, rgb = Guide(BOARD, SIZE), photographs("webcam")[0]
    guide.see(Frame.from_rgb(0.0, rgb // 255), None)
    assert "Show the camera" in guide.progress.advice
    guide.see(Frame.from_rgb(0.03, rgb), Frame.from_rgb(0.0, np.roll(rgb, 4, axis=1)))
    assert (guide.progress.advice, guide.progress.views) == ("Hold it still.", 0)
    for _ in range(2):
        guide.see(Frame.from_rgb(0.06, rgb), Frame.from_rgb(0.03, rgb))
    assert guide.progress.views == 1
    assert "Move the sheet to the" in guide.progress.advice


def test_a_live_camera_is_guided_in_text_and_remembered(arsses):
    jpegs = [data for data in map(jpeg, photographs("wide", 24)) for _ in range(4)] * 50
    with serving(mjpeg_camera(jpegs, period_s=0.03)) as host:
        result = arsses("calibrate", "camera", f"http://{host}/video")
    assert result.returncode == 0, result.stderr
    assert "views, coverage" in result.stderr
    assert camera_for(f"http://{host}/video", SIZE).fx == pytest.approx(LENSES["wide"].fx, rel=0.01)


def test_real_photographs_agree_with_opencvs_published_fit(shared_data):
    folder = shared_data / "calibration" / "opencv_left"
    found = calibrate_files([folder], BOARD, print).camera
    assert not found.fisheye
    assert found.fx == pytest.approx(read_camera(folder / "left_intrinsics.yml").fx, rel=0.01)


def test_a_real_fisheye_agrees_with_its_published_fit(shared_data, arsses, tmp_path):
    folder = shared_data / "calibration" / "fisheye"
    assert "Fisheye lens" in arsses("calibrate", "camera", folder, "--chessboard", "8x6", "--out", "c.json").stdout
    published = json.loads((folder / "calibration.json").read_text())["taylor_coefficient"][0]
    assert read_camera(tmp_path / "c.json").fx == pytest.approx(published, rel=0.01)
    assert json.loads((tmp_path / "c.json").read_text())["error_px"] < 0.5
