"""Recordings of a client's traffic: how they are written, read, searched and played again."""
