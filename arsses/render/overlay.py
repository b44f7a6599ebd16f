"""Draws what lies flat on the picture: laid-out quads and the vignette."""

import moderngl

from arsses.render.gl import Stream, set_state
from arsses.render.gltf import Singles
from arsses.render.glyphs import ATLAS_SIDE, atlas
from arsses.render.quads import boxes_and_glyphs
from arsses.view.scene import Colour

_QUAD = {"rect": 4, "texels": 4, "colour": 4, "radius": 1, "thickening": 1}
_VIGNETTE_VERTICES = 66  # the strip in vignette.vert


class OverlayPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._boxes = Stream(context, "box", **_QUAD)
        self._glyphs = Stream(context, "glyph", **_QUAD)
        self._vignette = Stream(context, "vignette")
        self._atlas = context.texture((ATLAS_SIDE, ATLAS_SIDE), 1)
        self._atlas.repeat_x = self._atlas.repeat_y = False
        self._uploaded_to = (0, 0)

    def draw_quads(self, quads: Singles, size: tuple[int, int]) -> None:
        if self._uploaded_to != atlas().pen:
            self._atlas.write(atlas().used, viewport=(0, 0, ATLAS_SIDE, len(atlas().used)))
            self._uploaded_to = atlas().pen
        set_state(self._context, test_depth=False)
        self._atlas.use()
        for shader, rows in zip((self._boxes, self._glyphs), boxes_and_glyphs(quads), strict=True):
            shader.set(clip_from_pixel=(2 / size[0], 2 / size[1], -1.0, -1.0))
            shader.draw(rows.repeat(6, axis=0))

    def draw_vignette(self, colour: Colour | None) -> None:
        if colour is not None and colour[3] > 0:
            set_state(self._context, test_depth=False)
            self._vignette.set(colour=colour)
            self._vignette.generate(_VIGNETTE_VERTICES, moderngl.TRIANGLE_STRIP)
