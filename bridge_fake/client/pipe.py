"""Opens a pipe by name. This is the only part of the client that knows what a pipe is on this system."""

import os
import socket

from bridge_fake.client.errors import BridgeTimeout, BridgeUnavailable
from bridge_fake.protocol.framing import MalformedFrame, frame, read_frame


def socket_path(pipe_name: str) -> str:
    """The Unix socket that .NET opens for a pipe name."""
    return pipe_name if pipe_name.startswith("/") else f"{os.environ.get('TMPDIR') or '/tmp'}/CoreFxPipe_{pipe_name}"


class Pipe:
    """One open connection. `timeout` bounds each wait for the other end, in seconds."""

    def __init__(self, pipe_name: str, timeout: float | None) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(timeout)
        self._reader = self._socket.makefile("rb")
        try:
            self._socket.connect(socket_path(pipe_name))
        except OSError as error:
            self.close()
            raise BridgeUnavailable(f"cannot connect to {socket_path(pipe_name)}: {error}") from None

    def exchange(self, body: bytes) -> bytes | None:
        """Sends one frame and waits for one. None means that the other end closed instead."""
        return self.exchange_bytes(frame(body))

    def exchange_bytes(self, data: bytes) -> bytes | None:
        """As `exchange`, for bytes that bring their own length prefix, right or wrong."""
        try:
            self._socket.sendall(data)
            return read_frame(self._reader.read)
        except (ConnectionError, MalformedFrame):
            return None
        except TimeoutError:
            waited = f"no answer in {self._socket.gettimeout():g} s"
            raise BridgeTimeout(f"{waited}; the game may be frozen, or another client may hold the pipe") from None

    def close(self) -> None:
        """Frees the pipe for the next client."""
        self._reader.close()
        self._socket.close()
