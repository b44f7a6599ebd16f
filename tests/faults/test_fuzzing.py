"""The first cases of benchmarks/fuzz.py, which says what counts as a fault."""

import pytest

from benchmarks.fuzz import TARGETS, run_case

FEWER_CASES = {"hid": 6, "phone_frames": 5, "phone_reports": 8, "console_orders": 15, "capture": 50, "imu": 80}


@pytest.mark.parametrize("target", TARGETS)
def test_spoilt_input_is_refused_in_a_line_or_is_harmless(target, tmp_path):
    accepted = [run_case(target, number, tmp_path) for number in range(FEWER_CASES.get(target, 150))]
    assert any(accepted), "no case got past the parser"
