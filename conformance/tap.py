"""The one way from a check to the wire: past the guard, into the trace, and through the contract."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bridge_fake.client import ControlClient, Link, Transport, redact
from bridge_fake.client.trace import Trace
from bridge_fake.protocol.codec import encode_request
from conformance.expect import Json, Mismatch
from conformance.guard import Guard, method_of

Validator = Callable[[str | None, Json], list[str]]
"""What is wrong with a whole reply to a method, or to a handshake (None)."""

REQUEST_ID = "5c0ffee0-0000-4000-8000-00000000abcd"
_TOKEN = re.compile(rb'Token":"([^"]+)')


@dataclass
class Stage:
    """One running game, as the checks on it find it."""

    transport: Transport
    control: ControlClient | None = None
    guard: Guard = field(default_factory=Guard)
    shared: dict[object, Any] = field(default_factory=dict)
    """What each `@shared` function gave or raised."""
    secrets: set[str] = field(default_factory=set)
    keys_used: int = 0

    def redact(self, text: str) -> str:
        return redact(text, self.secrets)


@dataclass
class Exercised:
    """How often each method was answered with a result ("ok") or with each error code."""

    by_method: dict[str, Counter[str]] = field(default_factory=dict)

    def add(self, method: str, outcome: str) -> None:
        self.by_method.setdefault(method, Counter())[outcome] += 1

    @property
    def codes(self) -> set[str]:
        return {outcome for outcomes in self.by_method.values() for outcome in outcomes} - {"ok"}


@dataclass
class Witness:
    """What watches one check."""

    stage: Stage
    validate: Validator
    exercised: Exercised
    trace: Trace = field(default_factory=lambda: Trace(6))


class Tap:
    """An open connection."""

    def __init__(self, witness: Witness, link: Link, *, greeted: bool) -> None:
        self.instance_id, self.auth_token = link.instance_id, link.auth_token
        self.last_bytes = b""
        """The last reply, as it was written."""
        self._witness, self._channel, self._greeted = witness, link.channel, greeted
        witness.stage.secrets.add(link.auth_token)

    def exchange(self, body: bytes) -> Json | None:
        """The reply to a frame, or None if the connection was closed instead."""
        return self._watched(body, lambda: self._channel.exchange(body))

    def exchange_bytes(self, data: bytes) -> Json | None:
        """As `exchange`, for bytes that bring their own length prefix, right or wrong. It needs a pipe."""
        if b"_" in data.replace(b"get_bridge_status", b""):
            raise ValueError("the guard reads whole frames, so loose bytes may name no method but get_bridge_status")
        return self._watched(data[4:], lambda: self._channel.exchange_bytes(data))  # type: ignore[attr-defined]

    def close(self) -> None:
        self._channel.close()

    def _session_state(self) -> Json:
        """Asked on this connection, since the Plugin serves one at a time."""
        raw = self._channel.exchange(encode_request(REQUEST_ID, None, "get_session_state", {}))
        if state := raw and parsed(raw).get("result"):
            return dict(state)
        raise Mismatch("the session state, which is read before each write", "a result", "none")

    def _watched(self, body: bytes, send: Callable[[], bytes | None]) -> Json | None:
        witness, stage = self._witness, self._witness.stage
        stage.guard.admit(body, self._session_state)
        raw = reply = None
        try:
            if (raw := send()) is not None:
                self.last_bytes = raw
                stage.secrets.update(token.decode(errors="replace") for token in _TOKEN.findall(raw))
                reply = parsed(raw)
        finally:
            witness.trace.add(body, raw, self.auth_token)
            stage.guard.notice(body, reply)
        if reply is not None:
            method = method_of(body) if self._greeted else None
            self._greeted = True
            if faults := witness.validate(method, reply):
                raise Mismatch(f"the reply to {method or 'the frame'}", "the contract's shape", "; ".join(faults[:5]))
            witness.exercised.add(method or "", reply["error"]["code"] if reply["error"] else "ok")
        return reply


def parsed(raw: bytes) -> Json:
    try:
        return msgspec.json.decode(raw, type=dict)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Mismatch("the reply", "a JSON object in UTF-8", str(error)) from None
