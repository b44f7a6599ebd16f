"""MediaPipe's landmark models: getting them, and running them on crops in a process of their own."""
