"""The strings in which players share their factories: reading and writing them, and putting them on a planet."""
