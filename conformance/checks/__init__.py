"""The checks. Every module here is found and imported."""
