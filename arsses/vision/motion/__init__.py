"""How the camera moves: prediction, the IMU, the rolling shutter and the pose of one frame."""
