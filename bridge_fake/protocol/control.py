"""The fake's control channel, which the real Plugin does not have.

It uses the pipe's framing on a socket of its own. There is no handshake: each request carries the channel's token.
"""

from typing import Any

from pydantic import Field

from bridge_fake.protocol.model import Int64, WireModel

CONTROL_FILE = "control.json"
"""Holds a ControlDescriptor, in the same folder as the Plugin's descriptor."""


class ControlDescriptor(WireModel):
    """Where the control channel listens."""

    pipe_name: str
    control_token: str


class ControlRequest(WireModel):
    """A command and its arguments by name."""

    control_token: str
    command: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class ControlResponse(WireModel):
    """A command's result, or why it was refused."""

    result: Any = None
    error: str | None = None


class FakeStatus(WireModel):
    """Whether the game is up, and its tick if a world is loaded."""

    running: bool
    game_tick: Int64 | None
