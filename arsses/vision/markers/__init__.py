"""Finding, following and placing QR codes from frame to frame."""
