"""What may be sent to a game that is someone's own. Every frame passes here, whatever the check that wrote it.

Frames are read by the Plugin's own lenient rules, so no spelling of a request gets by.
"""

import re
import time
from collections.abc import Callable

from bridge_fake.protocol import codec, methods
from bridge_fake.protocol.types import ListAssemblersRequest
from conformance.expect import Json, Skipped

MOST_OPEN_SNAPSHOTS = 2
SNAPSHOT_SECONDS = 60
MADE_UP = "no_such_method"
"""The one method outside the contract that may be sent, since a newer Plugin may have writes that we do not know."""

READS = frozenset(
    name
    for name in methods.BY_NAME
    if not name.startswith(("prepare_", "commit_")) and name != methods.GET_GOVERNOR_PLAN.name
)
"""Governor is left out because each call starts a series that the Plugin never frees."""
LISTINGS = frozenset(name for name in READS if "cursor" in methods.BY_NAME[name].request.model_fields)

_MAY_HIDE_A_COST = re.compile(rb"prepare_|commit_|governor|\\u", re.IGNORECASE)


class Forbidden(Skipped):
    """The frame was not sent."""


class UnsafeToWrite(Exception):
    """A new game here could cost the user a save."""


def why_not_a_new_game(state: Json) -> str | None:
    """What in a session state speaks against starting a game."""
    if state["gameLoaded"]:
        return "a world is loaded; the suite writes only in a new game that it starts from the main menu"
    if state["restartResumeAvailable"] or state["restartResumeToken"]:
        return "the main menu shows a resume ticket, which the first save of a new game would destroy"
    if state["flightCheckpointAvailable"] or state["flightCheckpointReloadToken"]:
        return "the main menu shows a flight checkpoint, which a new game would put at risk"
    return None


class Guard:
    """Lets everything through, as befits a fake that the suite started."""

    def admit(self, body: bytes, session_state: Callable[[], Json]) -> None:
        """Raises Forbidden for a frame that must not be sent."""

    def notice(self, body: bytes, reply: Json | None) -> None:
        """Learns what came of a frame."""


class ReadOnly(Guard):
    """Only reads, and few that stay open. With `patient` it waits for a snapshot to expire, rather than refuse."""

    def __init__(self, *, patient: bool = False) -> None:
        self._patient = patient
        self._expiries: list[float] = []

    def admit(self, body: bytes, session_state: Callable[[], Json]) -> None:
        if not _is_a_read(body):
            raise Forbidden("needs writes: a game found by its descriptor is only read, unless writes are allowed")
        if not _may_open_a_snapshot(body):
            return
        self._expiries = [expiry for expiry in self._expiries if expiry > time.monotonic()]
        if len(self._expiries) >= MOST_OPEN_SNAPSHOTS:
            if not self._patient:
                raise Forbidden(f"needs a long wait: the suite has {MOST_OPEN_SNAPSHOTS} snapshots open already")
            time.sleep(max(0, self._expiries.pop(0) - time.monotonic()))

    def notice(self, body: bytes, reply: Json | None) -> None:
        # A listing that got no answer, or timed out, may have been captured all the same.
        unknown = reply is None or (reply.get("error") or {}).get("code") == "REQUEST_TIMEOUT"
        if (unknown or _result(reply).get("nextCursor")) and _may_open_a_snapshot(body):
            self._expiries.append(time.monotonic() + SNAPSHOT_SECONDS)


class OwnGameOnly(Guard):
    """Writes only at a menu with nothing to lose, or in the game that the suite started there.

    It looks again before each write, since the player can load a save at any moment.
    """

    def __init__(self) -> None:
        self._save_name: str | None = None

    def admit(self, body: bytes, session_state: Callable[[], Json]) -> None:
        if _is_a_read(body):
            return
        state = session_state()
        if not (self._save_name and state["saveName"] == self._save_name) and (reason := why_not_a_new_game(state)):
            raise UnsafeToWrite(reason)

    def notice(self, body: bytes, reply: Json | None) -> None:
        if method_of(body) == methods.COMMIT_NEW_GAME.name and (name := _result(reply).get("saveName")):
            self._save_name = name


def method_of(body: bytes) -> str | None:
    """The method that the Plugin would read in a frame, if any."""
    try:
        frame = codec.read_request(body)
    except codec.MalformedFrame:
        return None
    return frame.header.method if frame else None


def _is_a_read(body: bytes) -> bool:
    if name := (method_of(body) or "").strip().lower():
        return name in READS or name == MADE_UP
    return not _MAY_HIDE_A_COST.search(body)  # The Plugin might make sense of what we cannot.


def _may_open_a_snapshot(body: bytes) -> bool:
    frame = codec.read_request(body) if method_of(body) in LISTINGS else None
    try:
        paging = frame.payload(ListAssemblersRequest) if frame else None  # It has only what all listings have.
    except codec.MalformedFrame:
        return False
    return paging is not None and codec.is_blank(paging.cursor)


def _result(reply: Json | None) -> Json:
    return (reply or {}).get("result") or {}
