"""A verb is one function. Its name is the step's key, and the type of its second parameter checks the value."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import JsonValue

from bridge_fake.client import ControlClient
from bridge_fake.protocol.model import WireModel
from scenarios.player import Player

Reply = WireModel | JsonValue
"""What a step's `expect` looks into."""


@dataclass(slots=True)
class Stage:
    """What the steps of one run share."""

    player: Player
    control: ControlClient
    kept: dict[str, JsonValue] = field(default_factory=dict)


VERBS: dict[str, Callable[[Stage, Any], Reply]] = {}
_Verb = TypeVar("_Verb", bound=Callable[[Stage, Any], Reply])


def verb(play: _Verb) -> _Verb:
    VERBS[play.__name__] = play
    return play
