"""What stands on a planet, with one module for each mechanism."""
