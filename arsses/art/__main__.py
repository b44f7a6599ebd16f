"""Rebuilds models/*.glb."""

from arsses.art.catalogue import builders
from arsses.art.gltf import glb_bytes
from arsses.folders import bundled, replacing

for name, build in builders().items():
    model = build()
    data = glb_bytes(model)
    with replacing(bundled("models", f"{name}.glb")) as scratch:
        scratch.write_bytes(data)
    print(f"{name:12} {len(model.posed({}).paints):5} triangles {len(data) / 1000:5.0f} kB")
