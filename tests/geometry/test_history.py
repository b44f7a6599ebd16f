import pytest

from arsses.geometry.history import FURTHEST_S, PoseHistory
from arsses.geometry.pose import UP, Pose, turn_about


def walking(time):
    return Pose((time, 0.0, 0.0), turn_about(UP, 2 * time))


@pytest.fixture
def history():
    history = PoseHistory()
    for frame in range(31):
        history.add(frame / 30, walking(frame / 30))
    return history


@pytest.mark.parametrize(("asked", "given"), [(0.51, 0.51), (1.06, 1.06), (1.3, 1 + FURTHEST_S)])
def test_it_interpolates_and_predicts_but_never_far(history, asked, given):
    assert history.at(asked).position == pytest.approx(walking(given).position)
    assert history.at(asked).angle_to(walking(given)) < 1e-6


def test_a_stale_or_lost_pose_is_unknown_and_no_speed_is_read_across_the_gap(history):
    assert history.at(1.5) is None
    history.add(1.03, None)
    assert history.at(1.03) is None
    history.add(1.06, Pose())
    assert history.at(1.1) == Pose()


def test_the_gyro_knows_of_a_stop_before_the_pictures_do(history):
    history.add(1.03, walking(1.03), gyro=(0.0, 0.0, 0.0))
    assert history.at(1.1).angle_to(walking(1.03)) < 1e-6
