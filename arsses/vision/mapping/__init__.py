"""The map of keyframes, features and markers, and its refinement."""
