"""A glTF file's triangles, merged into one batch for each way of drawing them."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arsses.render.gltf import MOST_ELEMENTS, GltfFile, Material, Primitive, Singles, TextureUse
from arsses.render.rig import Rig

VERTEX = np.dtype(
    [
        ("position", "f4", 3),
        ("normal", "f4", 3),
        ("colour", "f4", 4),  # linear
        ("emission", "f4", 4),  # linear; the fourth is 1 where the surface ignores light
        ("uv", "f4", 2),
        ("parts", "f4", 4),
        ("weights", "f4", 4),
    ]
)
_TRIANGLES, _STRIP, _FAN = 4, 5, 6

Vertices = NDArray[np.void]
Triangles = NDArray[np.int64]


class Finish(NamedTuple):
    """What cannot vary within one draw call."""

    blended: bool
    two_sided: bool
    cutoff: float  # fragments less opaque than this are holes
    skinned: bool
    colour_texture: TextureUse | None
    emission_texture: TextureUse | None


class Batch(NamedTuple):
    finish: Finish
    vertices: Vertices
    triangles: Triangles


def batches_of(file: GltfFile, rig: Rig) -> list[Batch]:
    """Every triangle in the scene. The parts that they follow are added to the rig."""
    document = file.document
    pieces: dict[Finish, list[tuple[Vertices, Triangles]]] = defaultdict(list)
    first_parts: dict[int, int] = {}  # of each skin
    corners = 0
    for index in rig.parents:
        node = document.nodes[index]
        if node.mesh is None:
            continue
        first_part = len(rig.parts)
        if node.skin is None:
            rig.parts.append((index, np.eye(4)))
        elif node.skin in first_parts:
            first_part = first_parts[node.skin]
        else:
            first_parts[node.skin] = first_part
            _add_joints(file, rig, node.skin)
        for primitive in document.meshes[node.mesh].primitives:
            if primitive.mode in (_TRIANGLES, _STRIP, _FAN):
                finish, vertices, triangles = _piece(file, primitive, skinned=node.skin is not None)
                vertices["parts"] += first_part
                pieces[finish].append((vertices, triangles))
                corners += max(triangles.size, len(vertices))
                if corners > MOST_ELEMENTS:
                    raise ValueError(f"it has over {MOST_ELEMENTS // 3:,} triangles")
    batches = [batch for finish, group in pieces.items() if (batch := _merged(finish, group)).triangles.size]
    if not batches:
        raise ValueError("it holds no triangles")
    return batches


def posed(vertices: Vertices, palette: Singles) -> Singles:
    """`model_from_vertex` for each vertex, as vertices x 3 x 4."""
    matrices = np.zeros((len(vertices), 3, 4), np.float32)
    for parts, weights in zip(vertices["parts"].T, vertices["weights"].T, strict=True):
        if weights.any():
            matrices += palette[parts.astype(int)] * weights[:, None, None]
    return matrices


def _add_joints(file: GltfFile, rig: Rig, skin_index: int) -> None:
    skin = file.document.skins[skin_index]
    joints_from_vertex = np.tile(np.eye(4), (len(skin.joints), 1, 1))
    if skin.inverse_bind_matrices is not None:
        joints_from_vertex[:] = file.floats(skin.inverse_bind_matrices)[: len(skin.joints)].reshape(-1, 4, 4).mT
    rig.parts += zip(skin.joints, joints_from_vertex, strict=True)


def _piece(file: GltfFile, primitive: Primitive, skinned: bool) -> tuple[Finish, Vertices, Triangles]:
    material = Material() if primitive.material is None else file.document.materials[primitive.material]
    vertices = _vertices(file, primitive.attributes, material, skinned)
    triangles = _triangles(file, primitive, len(vertices))
    if "NORMAL" not in primitive.attributes:  # glTF asks for flat shading
        vertices, triangles = vertices[triangles.ravel()], np.arange(triangles.size).reshape(-1, 3)
        first, second, third = (vertices["position"][corner::3] for corner in range(3))
        vertices["normal"] = np.cross(second - first, third - first).repeat(3, axis=0)
    vertices["normal"] /= np.maximum(np.linalg.norm(vertices["normal"], axis=1, keepdims=True), 1e-30)
    finish = Finish(
        blended=material.alpha_mode == "BLEND",
        two_sided=material.double_sided,
        cutoff=material.alpha_cutoff if material.alpha_mode == "MASK" else 0.0,
        skinned=skinned,
        colour_texture=material.pbr_metallic_roughness.base_color_texture,
        emission_texture=material.emissive_texture,
    )
    return finish, vertices, triangles


def _vertices(file: GltfFile, attributes: dict[str, int], material: Material, skinned: bool) -> Vertices:
    surface = material.pbr_metallic_roughness
    texture = surface.base_color_texture or material.emissive_texture
    sources = {"position": "POSITION", "normal": "NORMAL", "colour": "COLOR_0"}
    sources["uv"] = f"TEXCOORD_{texture.tex_coord if texture else 0}"
    if skinned:
        sources |= {"parts": "JOINTS_0", "weights": "WEIGHTS_0"}
    vertices = np.zeros(file.document.accessors[attributes["POSITION"]].count, VERTEX)
    vertices["colour"], vertices["weights"] = 1, (1, 0, 0, 0)
    for field, name in sources.items():
        if name in attributes:
            values = file.floats(attributes[name])
            vertices[field][:, : values.shape[1]] = values
    vertices["colour"] *= surface.base_color_factor
    vertices["emission"] = (*material.emissive_factor, "KHR_materials_unlit" in material.extensions)
    vertices["weights"] /= np.maximum(vertices["weights"].sum(axis=1, keepdims=True), 1e-9)
    return vertices


def _triangles(file: GltfFile, primitive: Primitive, vertex_count: int) -> Triangles:
    order = np.arange(vertex_count) if primitive.indices is None else file.integers(primitive.indices)[:, 0]
    if order.size and not 0 <= order.min() <= order.max() < vertex_count:
        raise ValueError("a triangle names a vertex that does not exist")
    if primitive.mode == _TRIANGLES:
        return order.reshape(-1, 3)
    step = np.arange(len(order) - 2)
    if primitive.mode == _FAN:
        return order[np.column_stack([step * 0, step + 1, step + 2])]
    return order[np.column_stack([step, step + 1 + step % 2, step + 2 - step % 2])]


def _merged(finish: Finish, pieces: list[tuple[Vertices, Triangles]]) -> Batch:
    starts = np.cumsum([0] + [len(vertices) for vertices, _ in pieces[:-1]])
    triangles = [triangles + start for (_, triangles), start in zip(pieces, starts, strict=True)]
    return Batch(finish, np.concatenate([vertices for vertices, _ in pieces]), np.concatenate(triangles))
