"""Robot Arena: stick-driven robots fight over the floor, the furniture and generated platforms."""
