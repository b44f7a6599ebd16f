import json
import struct
from functools import cache

import numpy as np
import pytest
import trimesh

from arsses.art.catalogue import builders
from arsses.art.gltf import glb_bytes
from arsses.art.motion import REST
from arsses.folders import bundled

FIGHTERS = ["bramble", "cinder", "gloom", "boulder", "volt", "frost", "sovereign"]


@cache
def built(name):
    return builders()[name]()


def corners(name, clip, seconds):
    model = built(name)
    return model.posed(model.clips[clip].at(seconds)).triangles.reshape(-1, 3)


def opened(glb):
    """A file's structure, and all the numbers that it stores."""
    (length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20 : 20 + length], parse_float=lambda text: pytest.approx(float(text), abs=1e-4))
    numbers = []
    for accessor in document["accessors"]:
        view = document["bufferViews"][accessor["bufferView"]]
        data = glb[28 + length + view["byteOffset"] :][: view["byteLength"]]
        numbers.append(np.frombuffer(data, "<u2") / 65535 if "normalized" in accessor else np.frombuffer(data, "<f4"))
    return document, np.concatenate(numbers)


def test_every_bundled_model_comes_from_the_code():
    assert {path.stem for path in bundled("models").glob("*.glb")} == set(builders())


@pytest.mark.parametrize("name", builders())
def test_the_bundled_file_matches_the_code(name):
    fresh = glb_bytes(built(name))
    document, numbers = opened(bundled("models", f"{name}.glb").read_bytes())
    cure = "run python -m arsses.art"
    assert json.loads(fresh[20 : 20 + struct.unpack_from("<I", fresh, 12)[0]]) == document, cure
    np.testing.assert_allclose(numbers, opened(fresh)[1], atol=1e-4, err_msg=cure)


@pytest.mark.parametrize("name", builders())
def test_another_reader_sees_the_same_small_model_about_one_unit_in_size(name):
    mesh = trimesh.load_scene(bundled("models", f"{name}.glb"), process=False).to_mesh()
    triangles = built(name).posed(REST).triangles
    assert len(mesh.faces) == len(triangles) <= 1500
    np.testing.assert_allclose(mesh.bounds, [triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))], atol=1e-4)
    assert 0.9 < mesh.extents.max() < 1.5


@pytest.mark.parametrize("name", builders())
def test_loops_end_where_they_begin(name):
    for clip in {"idle", "move", "stunned"} & set(built(name).clips):
        first, last = (np.sort(corners(name, clip, t), axis=0) for t in (0, built(name).clips[clip].seconds))
        np.testing.assert_allclose(first, last, atol=1e-6)


@pytest.mark.parametrize("name", FIGHTERS)
def test_a_fighter_winds_up_strikes_recovers_and_falls(name):
    clips = built(name).clips
    assert set(clips) == {"idle", "move", "windup", "attack", "hit", "stunned", "defeat"}
    assert [clips[clip].seconds for clip in ("windup", "attack", "hit", "defeat")] == [1, 0.5, 0.4, 1]

    rest, wound = corners(name, "windup", 0), corners(name, "windup", 1)
    assert rest[:, 1].min() == pytest.approx(0, abs=0.04)
    assert np.linalg.norm(wound - rest, axis=1).max() > 0.5
    np.testing.assert_allclose(corners(name, "attack", 0), wound)
    assert corners(name, "attack", 0.15)[:, 2].max() > rest[:, 2].max() + 0.25
    np.testing.assert_allclose(corners(name, "attack", 0.5), rest)
    np.testing.assert_allclose(corners(name, "hit", 0.4), rest)

    fallen = corners(name, "defeat", 1)[:, 1]
    assert -0.07 < fallen.min() < 0.03
    assert fallen.max() < 0.6 * rest[:, 1].max()
