"""A process named DSPGAME, which real clients want to see before they trust a descriptor."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bridge_fake.protocol.descriptor import PROCESS_NAME


@contextmanager
def placeholder_process(folder: Path) -> Iterator[int]:
    """Yields the id of a shell that was started through a link with the game's name.

    The shell only waits for its input to end. We hold the other end, so it exits when we do, even if we are killed.
    """
    link = folder / PROCESS_NAME
    link.unlink(missing_ok=True)
    link.symlink_to("/bin/sh")
    with subprocess.Popen(
        ["sh", "-c", "echo; read line"],
        executable=link,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={},
        cwd="/",
        start_new_session=True,  # Ctrl-C is for us to handle.
    ) as process:
        try:
            assert process.stdout
            process.stdout.readline()  # Once it speaks, it has its name.
            yield process.pid
        finally:
            process.kill()
            process.wait()  # A process that is not reaped still looks alive.
