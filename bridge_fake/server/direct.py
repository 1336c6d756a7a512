"""The in-process counterpart of a socket: the same bytes through the same fault seam, with no waiting."""

from io import BytesIO

from bridge_fake.client import BridgeTimeout, BridgeUnavailable, Link
from bridge_fake.protocol.framing import MalformedFrame, read_frame
from bridge_fake.server.supervisor import Conversation, Hangup, Launch, Supervisor


class DirectChannel:
    """Buffers what the server writes, so that a repeated or cut reply looks as it would on a socket."""

    def __init__(self, launch: Launch) -> None:
        self._conversation = Conversation(launch)
        self._unread = b""
        self._open = True

    def exchange(self, body: bytes) -> bytes | None:
        try:
            for piece in self._conversation.respond(body) if self._open else ():
                self._unread += piece
        except Hangup:
            self._open = False
        stream = BytesIO(self._unread)

        def read(size: int) -> bytes:
            data = stream.read(size)
            if len(data) < size and self._open:
                raise BridgeTimeout("no answer, and none can come")
            return data

        try:
            return read_frame(read)
        except MalformedFrame:
            return None
        finally:
            self._unread = stream.read()

    def close(self) -> None:
        self._open = False


class DirectTransport:
    """Connects to whichever launch is up."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor

    def connect(self) -> Link:
        launch = self._supervisor.current
        if launch is None:
            raise BridgeUnavailable("the game is not running")
        return Link(DirectChannel(launch), launch.plugin.identity.instance_id, launch.plugin.identity.token)
