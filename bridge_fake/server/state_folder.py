"""A folder in which the host's disk outlives the process.

spheresim-state.json        the folder's format
saves/NAME.save             primary saves, LastExit, the autosave and flight checkpoints
KIND.json, KIND/NAME.json   the Plugin's documents: tickets, Journals and so on
earlier/N/                  state folders that were set aside when a world was served over them
"""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile

from bridge_fake.core import saves
from bridge_fake.core.disk import Disk, UnreadableFile
from bridge_fake.core.dispatch import Handlers
from bridge_fake.core.documents import Document
from bridge_fake.core.seams import Seam
from bridge_fake.core.wall import WallClock
from bridge_fake.lifecycle.tickets import Tickets
from bridge_fake.server.runtime import CannotServe
from bridge_fake.server.system import system
from simgame.save import loads_checked

_PRIVATE = 0o700
_UNFINISHED = ".spheresim-unfinished-"


@dataclass(frozen=True, slots=True)
class _Layout:
    """Empty, since only its format's version matters."""


_LAYOUT = Document("spheresim-state", _Layout)


class StateFolder(MutableMapping[str, bytes]):
    """Our files by name; any others are left alone. Whenever the process ends, each is wholly old or wholly new."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def __getitem__(self, name: str) -> bytes:
        try:
            return (self.root / name).read_bytes()
        except FileNotFoundError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, content: bytes) -> None:
        path = self.root / name
        path.parent.mkdir(_PRIVATE, parents=True, exist_ok=True)
        with ExitStack() as stack:
            with NamedTemporaryFile(dir=path.parent, prefix=_UNFINISHED, delete=False) as file:
                stack.callback(Path(file.name).unlink, missing_ok=True)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            system.replace(Path(file.name), path)
            system.sync_folder(path.parent)

    def __delitem__(self, name: str) -> None:
        (self.root / name).unlink()

    def __iter__(self) -> Iterator[str]:
        documents = (document.file_name(owner) for document in Document.KINDS.values() for owner in (None, "*"))
        for pattern in (*documents, saves.file_name("*")):
            found = sorted(path for path in self.root.glob(pattern) if not path.name.startswith("."))
            yield from (path.relative_to(self.root).as_posix() for path in found)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def set_aside(self) -> Path | None:
        """Copy all that the last world needs to be resumed into a new state folder. None if there is no such world."""
        disk = Disk(self, Seam())
        stored = saves.Saves(disk)
        labels = [label for name in stored.names() if (label := stored.label(name))]
        if not labels:
            return None
        ticket = Tickets(disk).current
        last = ticket.save_name if ticket else max(labels, key=lambda label: label.written_at).owner
        others = {label.owner for label in labels} - {last}
        place = next(path for number in count(1) if not (path := self.root / "earlier" / str(number)).exists())
        StateFolder(place).update((name, self[name]) for name in self if Path(name).stem not in others)
        return place

    def verify(self) -> datetime | None:
        """Raises `UnreadableFile` for a file that is damaged or too new. Returns when a save was last written."""
        Handlers.built_in()  # Their modules declare the documents.
        _LAYOUT.read(Disk(self, Seam()))
        written = []
        for name, data in self.items():
            if name.startswith(saves.FOLDER):
                written.append(saves.unpack(name, data, loads_checked)[1].written_at)
            else:
                Document.KINDS[name.partition("/")[0].removesuffix(".json")].decode(name, data)
        return max(written, default=None)


@contextmanager
def open_state_folder(root: Path, wall: WallClock) -> Iterator[StateFolder]:
    """Takes a folder for this fake alone, or raises `CannotServe` and changes no file.

    Wall time that an earlier fake skipped stays skipped, so that no save seems to come from the future.
    """
    folder = StateFolder(root.absolute())
    with ExitStack() as stack:
        try:
            root.mkdir(_PRIVATE, parents=True, exist_ok=True)
            (root / saves.FOLDER).mkdir(_PRIVATE, exist_ok=True)
            stack.enter_context(system.locked(root / saves.FOLDER))  # Not the root, which may be the runtime folder.
            last_written = folder.verify()
            for leftover in (*root.glob(f"{_UNFINISHED}*"), *root.glob(f"*/{_UNFINISHED}*")):
                leftover.unlink()
            _LAYOUT.write(Disk(folder, Seam()), _Layout())
        except BlockingIOError:
            raise CannotServe(f"another fake keeps its state in {root}; stop it, or choose another folder") from None
        except UnreadableFile as error:
            advice = "Nothing was changed. Restore the file or move it away, or choose another state folder."
            raise CannotServe(f"{root / error.name}: {error.cause}. {advice}") from None
        except OSError as error:
            raise CannotServe(f"cannot use {root} as the state folder: {error}") from None
        if last_written:
            wall.age(seconds=max(0, (last_written - wall.now()).total_seconds()))
        yield folder
