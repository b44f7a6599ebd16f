"""Finding and reading QR codes in one picture."""
