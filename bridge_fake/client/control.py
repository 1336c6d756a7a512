"""The client for the fake's control channel."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from bridge_fake.client.discovery import StrPath, locate
from bridge_fake.client.errors import BridgeUnavailable, ControlRefused
from bridge_fake.client.pipe import Pipe
from bridge_fake.protocol.codec import encode
from bridge_fake.protocol.control import CONTROL_FILE, ControlDescriptor, ControlRequest, ControlResponse, FakeStatus


class ControlClient:
    """Does to a fake what no client of the pipe can."""

    def __init__(self, exchange: Callable[[bytes], bytes | None], token: str) -> None:
        self._exchange = exchange
        self._token = token

    @classmethod
    def discover(cls, descriptor: StrPath | None = None, runtime_dir: StrPath | None = None) -> Self:
        """The control channel of the fake that `Client.discover` would find, whether or not its game is up."""
        found = _read(locate(descriptor, runtime_dir)[0] / CONTROL_FILE)

        def exchange(body: bytes) -> bytes | None:
            with closing(Pipe(found.pipe_name, timeout=None)) as pipe:  # A long advance takes as long as it takes.
                return pipe.exchange(body)

        return cls(exchange, found.control_token)

    def send(self, command: str, /, **arguments: object) -> Any:
        """Runs any command and returns its result as plain JSON. Raises ControlRefused."""
        body = self._exchange(encode(ControlRequest(control_token=self._token, command=command, arguments=arguments)))
        if body is None:
            raise BridgeUnavailable(f"the control channel closed with no reply to {command}")
        response = ControlResponse.model_validate_json(body)
        if response.error is not None:
            raise ControlRefused(response.error)
        return response.result

    def status(self) -> FakeStatus:
        """Whether the game is up, and its tick."""
        return FakeStatus.model_validate(self.send("status"))

    def advance(self, ticks: int) -> FakeStatus:
        """Jumps the game ahead. Wall time ages by the same game seconds."""
        return FakeStatus.model_validate(self.send("advance", ticks=ticks))

    def skip(self, seconds: float) -> FakeStatus:
        """Ages wall time alone, so that plans and cursors expire."""
        return FakeStatus.model_validate(self.send("skip", seconds=seconds))


def _read(path: Path) -> ControlDescriptor:
    try:
        return ControlDescriptor.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise BridgeUnavailable(
            f"no fake is serving in {path.parent}, which has no readable {path.name}; start one with `spheresim serve`"
        ) from None
