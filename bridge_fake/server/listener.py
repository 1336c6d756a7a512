"""Serves frames on a Unix socket. This is the only part of the server that knows what a pipe is on this system."""

import logging
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from threading import Lock, Thread, current_thread
from time import monotonic

from bridge_fake.protocol.framing import MalformedFrame, read_frame
from bridge_fake.protocol.limits import MAX_FRAME_BYTES
from bridge_fake.server.supervisor import Hangup

Responder = Callable[[bytes], Iterable[bytes]]
"""Gives the bytes to write for each frame of one connection, or raises Hangup."""

_BACKLOG = 1024  # When the backlog is full, .NET's connect blocks past its own time-out.
_DRAIN_SECONDS = 0.2
_log = logging.getLogger(__name__)


class Listener:
    """Listens from construction until `close`. With `one_at_a_time`, other clients wait in the backlog."""

    def __init__(
        self, path: Path, responder: Callable[[], Responder], *, one_at_a_time: bool, limit: int = MAX_FRAME_BYTES
    ) -> None:
        self._path = path
        self._responder = responder
        self._one_at_a_time = one_at_a_time
        self._limit = limit
        self._socket = socket.create_server(str(path), family=socket.AF_UNIX, backlog=_BACKLOG)
        self._alarm, self._bell = socket.socketpair()
        self._lock = Lock()
        self._closed = False
        self._clients: dict[socket.socket, Thread] = {}
        self._thread = Thread(target=self._accept, name=f"spheresim {path.name}", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Hangs up on every client, however it behaves, and removes the socket."""
        self._path.unlink(missing_ok=True)
        with self._lock:
            self._closed = True
            threads = {self._thread, *self._clients.values()}
            for client in self._clients:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)
        self._bell.close()
        for thread in threads - {current_thread()}:
            thread.join()

    def _accept(self) -> None:
        with self._socket, self._alarm, DefaultSelector() as selector:
            selector.register(self._socket, EVENT_READ)
            selector.register(self._alarm, EVENT_READ)
            while selector.select() and not self._closed:
                client, _ = self._socket.accept()
                with self._lock:
                    if self._closed:
                        client.close()
                        return
                    if self._one_at_a_time:
                        self._clients[client] = self._thread
                    else:
                        self._clients[client] = Thread(target=self._serve, args=[client], daemon=True)
                        self._clients[client].start()
                if self._one_at_a_time:
                    self._serve(client)

    def _serve(self, client: socket.socket) -> None:
        try:
            respond = self._responder()
            with client.makefile("rb") as reader:
                while (body := read_frame(reader.read, self._limit)) is not None:
                    for piece in respond(body):
                        client.sendall(piece)
        except (Hangup, MalformedFrame):
            _hang_up(client)
        except ConnectionError:
            pass  # The client has gone. What it asked for has been done all the same.
        except Exception:
            _log.exception("A fault in spheresim closed a connection")
        finally:
            with self._lock:
                del self._clients[client]
            client.close()


def _hang_up(client: socket.socket) -> None:
    """Ends the stream, then takes what is still being sent: unread bytes would turn the close into a reset."""
    deadline = monotonic() + _DRAIN_SECONDS
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        client.settimeout(_DRAIN_SECONDS)
        while client.recv(1 << 16) and monotonic() < deadline:
            pass
