"""The Plugin: the Spherewright pipe protocol in front of the simulated game."""
