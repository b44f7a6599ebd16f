"""What every painter shares: programs from shaders/, vertices that change each frame, and drawing state."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from arsses import folders
from arsses.geometry.pose import Pose


def sources(name: str, defines: tuple[str, ...] = (), version: str = "330 core") -> tuple[str, str]:
    """shaders/NAME.vert, after lens.glsl, and shaders/NAME.frag, ready to compile."""
    header = f"#version {version}\n" + "".join(f"#define {define}\n" for define in defines)
    lens, vertex, fragment = (
        folders.bundled("shaders", file).read_text("utf-8") for file in ("lens.glsl", f"{name}.vert", f"{name}.frag")
    )
    return header + lens + vertex, header + fragment


class Shader:
    def __init__(self, context: moderngl.Context, name: str, defines: tuple[str, ...] = ()) -> None:
        self.program = context.program(*sources(name, defines))
        self._members: dict[str, Any] = {name: self.program[name] for name in self.program}
        self._values: dict[str, object] = {}

    def set(self, **uniforms: object) -> None:
        """Set uniforms from numbers, tuples or packed bytes. Those that the compiler dropped are skipped."""
        for name, value in uniforms.items():
            if name in self._members and self._values.get(name) != value:
                self._values[name] = value
                if isinstance(value, bytes):
                    self._members[name].write(value)
                else:
                    self._members[name].value = value


class Stream(Shader):
    """A shader whose vertices are handed over at each draw, or made from their index where it has no attributes."""

    def __init__(self, context: moderngl.Context, name: str, **attribute_widths: int) -> None:
        super().__init__(context, name)
        self._buffer = context.buffer(reserve=4096, dynamic=True)
        layout = " ".join(f"{width}f" for width in attribute_widths.values())
        content = [(self._buffer, layout, *attribute_widths)] if layout else []
        self._array = context.vertex_array(self.program, content, skip_errors=True)

    def draw(self, vertices: NDArray[np.float32], mode: int = moderngl.TRIANGLES) -> None:
        if len(vertices):
            self._buffer.orphan(vertices.nbytes)
            self._buffer.write(vertices)
            self.generate(len(vertices), mode)

    def generate(self, count: int, mode: int = moderngl.TRIANGLES) -> None:
        self._array.render(mode, vertices=count)


def packed_pose(pose: Pose, scale: float = 1.0) -> bytes:
    """A mat4 uniform."""
    columns = pose.matrix().T.astype(np.float32, order="C")
    columns[:3] *= scale
    return columns.tobytes()


def set_state(
    context: moderngl.Context,
    *,
    test_depth: bool = True,
    write_depth: bool = False,
    write_colour: bool = True,
    cull: bool = False,
    hard_edged: bool = False,
) -> None:
    """Colours are premultiplied. The target's alpha falls under `hard_edged` things, to mark them for softening."""
    context.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST * test_depth | moderngl.CULL_FACE * cull)
    over = moderngl.ONE_MINUS_SRC_ALPHA
    context.blend_func = moderngl.ONE, over, moderngl.ZERO if hard_edged else moderngl.ONE, over  # type: ignore[assignment]
    context.fbo.depth_mask = write_depth
    context.fbo.color_mask = (write_colour, write_colour, write_colour, write_colour)
    context.fbo.use()  # a colour mask takes effect only now
