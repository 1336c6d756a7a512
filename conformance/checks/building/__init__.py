"""Building, configuring, dismantling and upgrading."""
