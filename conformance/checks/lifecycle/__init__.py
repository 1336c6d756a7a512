"""Ways into a world, out of it and between its planets."""
