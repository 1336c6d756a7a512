"""The Plugin without its I/O: request frames in, reply frames out."""
