"""The files that outlast a launch of the game."""

from collections.abc import MutableMapping
from functools import partial

from bridge_fake.core.seams import Seam


class Disk:
    """Whole files by name, kept in any mapping. A write replaces a file or, with `OSError`, leaves it as it was."""

    def __init__(self, files: MutableMapping[str, bytes], seam: Seam[str, None]) -> None:
        self._files, self._seam = files, seam

    def read(self, name: str) -> bytes | None:
        return self._files.get(name)

    def write(self, name: str, content: bytes) -> None:
        self._seam.cross(name, partial(self._files.__setitem__, name, content))
