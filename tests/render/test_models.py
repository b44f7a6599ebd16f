import io
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from arsses import folders
from arsses.errors import UserError
from arsses.render.model import load_model
from arsses.view.scene import Node
from arsses.view.view import View

PIXELS_A_METRE = 80  # at the origin, in the `draw` fixture


def showing(model, **more):
    return View(nodes=(Node("a", model, shadow=False, **more),))


def png(rows):
    data = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(data, "PNG")
    return data.getvalue()


def add_texture(gltf, rows):
    gltf.attributes["TEXCOORD_0"] = gltf.accessor([[0, 1], [1, 1], [1, 0], [0, 0]])
    gltf.json["images"] = [{"bufferView": gltf.view(png(rows))}]
    gltf.json |= {"textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}]}
    return {"index": 0}


@pytest.fixture
def place_of(draw, centre_of):
    """Where a view's model shows, in metres right of and above the origin."""

    def run(view, time=0.0):
        return (centre_of(draw(view, time=time)) - (159.5, 119.5)) * (1, -1) / PIXELS_A_METRE

    return run


@pytest.mark.parametrize("name", sorted(path.stem for path in folders.bundled("models").glob("*.glb")))
def test_every_bundled_model_loads_with_finite_poses(name):
    model = load_model(name)
    assert np.ptp(model.bounds, axis=0).max() > 0
    assert all(np.isfinite(model.stance(clip, 0.3).palette).all() for clip in model.clips)


@pytest.mark.parametrize("packing", ["glb", "beside", "inline"])
def test_gltf_up_and_forward_become_the_scenes(gltf, packing):
    gltf.json["nodes"][0]["translation"] = [0, 2, 3]
    assert load_model(gltf.save(packing)).bounds == pytest.approx(np.array([[-0.5, -3, 1.5], [0.5, -3, 2.5]]))


def test_a_model_of_any_size_can_be_stood_on_its_mount(gltf, draw):
    gltf.json["nodes"][0] |= {"translation": [700, -900, 40], "scale": [100, 200, 1]}
    path = gltf.save()
    pose, scale = load_model(path).standing(1.0)
    rows, columns = np.nonzero(draw(showing(path, pose=pose, scale=scale, flash=1.0))[..., 0] > 128)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (40, 119, 140, 179)


def test_interleaved_normalised_colours_are_multiplied_by_the_base_colour(gltf, draw):
    rows = b"".join(corner.tobytes() + bytes([255, 255, 0, 255]) for corner in gltf.corners)
    view = gltf.view(rows, byteStride=16)
    gltf.attributes["POSITION"] = gltf.accessor(np.zeros((4, 3), "f4"), bufferView=view)
    gltf.attributes["COLOR_0"] = gltf.accessor(np.zeros((4, 4), "u1"), bufferView=view, byteOffset=12, normalized=True)
    gltf.material["pbrMetallicRoughness"] = {"baseColorFactor": [0.2, 1, 1, 1]}
    red, green, blue = draw(showing(gltf.save(), glow=1.0))[120, 160]
    assert (red, green, blue) == pytest.approx((123, 253, 0), abs=6)


def test_a_texture_is_upright_and_its_masked_parts_are_holes(gltf, draw):
    texture = add_texture(gltf, [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 0)]])
    gltf.material |= {"pbrMetallicRoughness": {"baseColorTexture": texture}, "alphaMode": "MASK"}
    corners = draw(showing(gltf.save(), glow=1.0))[100:141:40, 140:181:40]
    assert (corners > 128).astype(int).tolist() == [[[1, 0, 0], [0, 1, 0]], [[0, 0, 1], [0, 0, 0]]]


def test_emission_shines_in_the_dark_where_its_texture_says(gltf, draw):
    gltf.material |= {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [0, 1, 0]}
    assert draw(showing(gltf.save()))[120, 180, 1] == 255
    gltf.material["emissiveTexture"] = add_texture(gltf, [[(255, 255, 255), (0, 0, 0)]])
    left, right = draw(showing(gltf.save()))[120, 140:181:40, 1]
    assert right < 40 < 250 < left


def test_a_blended_material_lets_the_picture_through(gltf, draw):
    gltf.material |= {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0.25]}, "alphaMode": "BLEND"}
    assert draw(showing(gltf.save(), glow=1.0), grey=200)[120, 160, 0] == pytest.approx(150, abs=2)


def test_a_mirrored_part_keeps_its_front(gltf, draw, square):
    gltf.json["nodes"][0]["scale"] = [-1, 1, 1]
    assert draw(showing(gltf.save()))[120, 160] == pytest.approx(draw(showing(square))[120, 160], abs=4)


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])], ids=["strip", "fan"])
def test_strips_and_fans_are_triangles_too(gltf, draw, square, mode, order):
    gltf.primitive |= {"mode": mode, "indices": gltf.accessor(np.array(order, "u2")[:, None])}
    assert (draw(showing(gltf.save(), flash=1.0)) == draw(showing(square, flash=1.0))).all()


def test_a_sparse_accessor_replaces_the_elements_it_lists(gltf):
    indices = {"bufferView": gltf.view(b"\x02"), "componentType": 5121}
    values = {"bufferView": gltf.view(np.array([4, 0, 0], "f4").tobytes())}
    gltf.json["accessors"][0]["sparse"] = {"count": 1, "indices": indices, "values": values}
    assert load_model(gltf.save()).bounds[1, 0] == 4


@pytest.mark.parametrize(
    ("node", "time", "x"),
    [
        ({"clip": "slide"}, 0.25, 0.25),
        ({"clip": "slide"}, 7.25, 0.25),
        ({"clip": "slide", "once": True}, 7.25, 1.0),
        ({"clip": "slide", "clip_start": 3.0, "clip_speed": 2.0}, 3.25, 0.5),
        ({"clip": "back"}, 0.25, -0.25),
        ({"clip": "step"}, 0.75, 0.0),
        ({"clip": "ease"}, 0.25, 0.156),
        ({"clip": "no such clip"}, 0.25, 0.25),
    ],
)
def test_clips_play_by_name(gltf, place_of, node, time, x):
    gltf.animate("slide", "translation", [[0, 0, 0], [1, 0, 0]])
    gltf.animate("back", "translation", [[0, 0, 0], [-1, 0, 0]])
    gltf.animate("step", "translation", [[0, 0, 0], [1, 0, 0]], interpolation="STEP")
    gltf.animate("ease", "translation", [[0, 0, 0]] * 4 + [[1, 0, 0], [0, 0, 0]], interpolation="CUBICSPLINE")
    assert place_of(showing(gltf.save(), flash=1.0, **node), time) == pytest.approx((x, 0), abs=0.01)


def test_a_turning_parent_swings_its_child(gltf, place_of):
    gltf.json["nodes"] = [{"mesh": 0, "translation": [1, 0, 0], "scale": [0.2] * 3}, {"children": [0]}]
    gltf.animate("idle", "rotation", [[0, 0, 0, 1], [0, 0, math.sin(1), math.cos(1)]], node=1)
    assert place_of(showing(gltf.save(), flash=1.0), 0.25) == pytest.approx((math.cos(0.5), math.sin(0.5)), abs=0.01)


def test_a_change_of_clip_fades_instead_of_jumping(gltf, place_of):
    gltf.animate("idle", "translation", [[0, 0, 0]] * 2)
    gltf.animate("hit", "translation", [[1, 0, 0]] * 2)
    path = gltf.save()
    place_of(showing(path, flash=1.0))
    hit = showing(path, flash=1.0, clip="hit", clip_start=0.1)
    assert [place_of(hit, time)[0] for time in (0.1, 0.16, 0.3)] == pytest.approx([0, 0.5, 1], abs=0.01)


def test_a_skin_follows_its_joints_by_their_weights(gltf, place_of):
    gltf.json["nodes"] = [{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}, {"translation": [0, 1, 0]}]
    lowered = np.eye(4, dtype="f4")
    lowered[3, 1] = -1
    binds = gltf.accessor(np.array([np.eye(4), lowered], "f4").reshape(2, 16))
    gltf.json["skins"] = [{"joints": [1, 2], "inverseBindMatrices": binds}]
    gltf.attributes["JOINTS_0"] = gltf.accessor(np.array([[0, 1, 0, 0]] * 4, "u1"))
    gltf.attributes["WEIGHTS_0"] = gltf.accessor([[0.75, 0.25, 0, 0]] * 4)
    gltf.animate("idle", "translation", [[0, 1, 0], [4, 1, 0]], node=2)
    assert place_of(showing(gltf.save(), flash=1.0), 0.5) == pytest.approx((0.5, 0), abs=0.01)


def test_a_model_with_too_many_parts_to_animate_stands_at_rest(gltf, place_of):
    gltf.json["nodes"] = [{"mesh": 0, "translation": [part / 299, 0, 0]} for part in range(300)]
    gltf.animate("idle", "translation", [[0, 0, 0], [0, 2, 0]])
    assert place_of(showing(gltf.save(), flash=1.0), 0.5) == pytest.approx((0.5, 0), abs=0.01)


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"meshes": [{"primitives": []}]}, "no triangles"),
        ({"nodes": [{"mesh": 7}]}, "damaged"),
        ({"nodes": [{"children": [0]}], "scenes": [{"nodes": [0]}]}, "two parents"),
        ({"nodes": "none"}, "nodes"),
        ({"asset": {"version": "3.0"}}, "glTF 3.0"),
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "draco"),
        ({"accessors": [{"count": 10**10, "componentType": 5126, "type": "VEC3"}]}, "count"),
    ],
)
def test_a_flawed_file_is_refused_in_one_line(gltf, flaw, cause):
    gltf.json |= flaw
    with pytest.raises(UserError, match=rf"^Cannot load the model .*{cause}.*\.gltf\.$"):
        load_model(gltf.save())


def test_a_missing_or_truncated_file_is_refused(tmp_path, square):
    with pytest.raises(UserError, match="there is no file"):
        load_model(str(tmp_path / "missing.glb"))
    whole = Path(square).read_bytes()
    for length in (0, 6, 40, len(whole) - 8):
        (tmp_path / "cut.glb").write_bytes(whole[:length])
        with pytest.raises(UserError, match="Cannot load the model"):
            load_model(str(tmp_path / "cut.glb"))
