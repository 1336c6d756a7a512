"""The mecha: what the player carries, and everything that it does itself."""
