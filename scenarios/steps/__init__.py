"""The steps of a scenario: a thin layer of data over `Player`."""
