"""Players who wear no camera: bodies from fixed cameras, who each one is, and the wand of each."""
