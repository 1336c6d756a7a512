"""What happens in the life of a launch and its sessions, for the handlers that keep state of their own.

A listener is declared where it is written, as in `@events.primary_saved.listen`, and hears every Plugin. Listeners of
different modules must not depend on the order in which they are called.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, ParamSpec

if TYPE_CHECKING:
    from bridge_fake.core.plugin import Plugin
    from bridge_fake.core.session import Session
    from bridge_fake.protocol.types import SessionState

_Arguments = ParamSpec("_Arguments")


class Event(Generic[_Arguments]):
    def __init__(self) -> None:
        self._listeners: list[Callable[_Arguments, None]] = []

    def listen(self, listener: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
        self._listeners.append(listener)
        return listener

    def fire(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)


launched: "Event[[Plugin]]" = Event()
"""The game has started, and is at the main menu."""
session_began: "Event[[Session]]" = Event()
"""A loaded world has become owned: by a new game, a resume, a checkpoint reload or an import."""
session_ended: "Event[[Session]]" = Event()
"""An owned world was left, replaced or disowned, or the game was quit. A crash tells nobody."""
ticked: "Event[[Session]]" = Event()
"""An owned world has run for at least a tick and at most a minute."""
primary_saved: "Event[[Session]]" = Event()
"""The primary save was written: by the save action, the automatic first save or an import."""
quarantined: "Event[[Session]]" = Event()
"""Writes have been stopped."""
committing: "Event[[Session, str]]" = Event()
"""A normal commit of this kind has passed the write blockers, and is yet to be rechecked. It can be `Refused`."""
describing: "Event[[Plugin, SessionState]]" = Event()
"""The reply to get_session_state is ready for more members and capabilities. Not fired in an unowned world."""
