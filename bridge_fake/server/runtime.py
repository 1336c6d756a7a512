"""The folders and files through which clients find a served fake.

home/                       private and temporary; LOCALAPPDATA points here
  Spherewright-PID-SUFFIX   the pipe
  control                   the control channel
  Spherewright/runtime/     or a link to the folder that was asked for
    bridge-PID.json         this launch's descriptor
    current.json            the same under a lasting name, which a scan does not match
    control.json
"""

import fcntl
import os
import stat
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory, gettempdir

import psutil

from bridge_fake.protocol.codec import encode
from bridge_fake.protocol.descriptor import (
    DESCRIPTOR_PATTERN,
    RUNTIME_FOLDER,
    InvalidDescriptor,
    game_is_running,
    parse_descriptor,
)
from bridge_fake.protocol.model import WireModel

_PRIVATE = 0o700
_LONGEST_TEMP_DIR = 24  # Leaves room for our folder and the longest pipe name in a socket path of about 100 bytes.


class CannotServe(Exception):
    """The place that the fake was asked to serve in will not do."""


@dataclass(frozen=True, slots=True)
class Runtime:
    """Where one fake keeps its sockets (`home`) and its descriptors (`folder`)."""

    home: Path
    folder: Path
    left_by_crashes: set[Path] = field(default_factory=set)
    """Descriptors that stay until the next launch, or the end of the fake."""

    @property
    def current_descriptor(self) -> Path:
        return self.folder / "current.json"

    def clear_after_crashes(self) -> None:
        while self.left_by_crashes:
            self.left_by_crashes.pop().unlink(missing_ok=True)

    def sweep(self) -> None:
        """Deletes the descriptors of games that are gone. A file that is not a descriptor stays."""
        for path in self.folder.glob(DESCRIPTOR_PATTERN):
            with suppress(OSError, InvalidDescriptor):
                if _is_gone(parse_descriptor(path.read_bytes()).process_id):
                    path.unlink()


def _is_gone(process_id: int) -> bool:
    """A killed fake's placeholder may never be reaped. Clients would take it for a second game."""
    with suppress(psutil.NoSuchProcess):
        return not game_is_running(process_id) or psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def open_runtime(folder: Path | None) -> Iterator[Runtime]:
    """Makes the folders, and removes what it made. With no `folder`, nothing is visible outside a new private one."""
    parent = gettempdir() if len(os.fsencode(gettempdir())) <= _LONGEST_TEMP_DIR else "/tmp"
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(prefix="spheresim-", dir=parent)))
        inner = home / RUNTIME_FOLDER
        inner.parent.mkdir(_PRIVATE)
        runtime = Runtime(home, folder.absolute() if folder else inner)
        try:
            stack.enter_context(_claimed(runtime.folder))
        except BlockingIOError:
            raise CannotServe(f"another fake is serving in {folder}; stop it, or choose another folder") from None
        except OSError as error:
            raise CannotServe(f"cannot use {folder} as the runtime folder: {error.strerror}") from None
        if folder:
            inner.symlink_to(runtime.folder)
        stack.callback(runtime.clear_after_crashes)
        yield runtime


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Keeps a folder private and to ourselves. The lock goes with the process, however that ends."""
    folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
    with ExitStack() as stack:
        handle = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, handle)
        found = os.fstat(handle)
        if found.st_uid != os.geteuid() or found.st_mode & stat.S_ISVTX:
            raise CannotServe(f"{folder} is shared with other users; choose a runtime folder of your own")
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        stack.callback(os.fchmod, handle, stat.S_IMODE(found.st_mode))
        os.fchmod(handle, _PRIVATE)
        yield


@contextmanager
def published(path: Path, content: WireModel, unless_in: Container[Path] = ()) -> Iterator[None]:
    """A file that appears whole, for its owner's eyes only. It may replace one of its kind that a crash left.

    It is removed at the end, unless its path is in `unless_in` by then.
    """
    if path.exists() and not _is_a(type(content), path):
        raise CannotServe(f"{path} is in the way; move it, or choose another runtime folder")
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.stem}-", suffix=".tmp", delete=False) as file:
            file.write(encode(content))
        Path(file.name).replace(path)
        yield
    finally:
        if path not in unless_in:
            path.unlink(missing_ok=True)


def _is_a(model: type[WireModel], path: Path) -> bool:
    with suppress(OSError, ValueError):
        return "pipe_name" in model.model_validate_json(path.read_bytes()).model_fields_set
    return False
