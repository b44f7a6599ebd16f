"""A view to pixels with moderngl, and the pixels to a window, a video or a contact sheet."""
