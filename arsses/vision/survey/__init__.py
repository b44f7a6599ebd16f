"""A walk round a room with a camera, to its anchors, feature map, floor and proposals."""
