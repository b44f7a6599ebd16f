"""Jump Zone: a platform game on the real floor, built for this room and this body."""
