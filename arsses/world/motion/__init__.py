"""Orientation and gestures from any stream of IMU samples. `tracker.MotionTracker` is the way in."""
