"""Runs an agent's command, and leaves none of its processes behind. It is run as a script.

It stops the command when its own stdin closes, as that does even if the trial is killed. On Linux it adopts orphans, so
not even a daemon gets away. Elsewhere it ends the descendants that it has seen.
"""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_ADOPTS = sys.platform == "linux"
_LOOK_SECONDS = 0.02
_GRACE_SECONDS = 2
_CANNOT_RUN = 127
_KILLED_BY_SIGNAL = 128


def main(command: list[str]) -> int:
    if _ADOPTS:
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:  # In a session of its own, so that `kill 0` in a script spares us.
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"cannot run {command[0]!r}: {error.strerror}", file=sys.stderr)
        return _CANNOT_RUN
    me, stop = psutil.Process(), Event()
    seen: set[psutil.Process] = set()

    def watch() -> None:
        os.read(0, 1)
        stop.set()

    Thread(target=watch, daemon=True).start()
    while (status := child.poll()) is None and not stop.wait(_LOOK_SECONDS):
        seen.update(() if _ADOPTS else me.children(recursive=True))
    end = psutil.Process.terminate
    while left := [*seen.union(me.children(recursive=True))]:
        for process in left:
            with suppress(psutil.Error):
                end(process)
        _, alive = psutil.wait_procs(left, _GRACE_SECONDS)
        if end is psutil.Process.kill and len(alive) == len(left):
            break  # They are not ours to end, as after sudo.
        seen, end = set(alive), psutil.Process.kill
    return 1 if status is None else status if status >= 0 else _KILLED_BY_SIGNAL - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
