"""Checks that differ in one request member each, written as tables."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conformance.check import Need, check
from conformance.expect import Json
from conformance.kit.requests import prepare, refuse, steadily
from conformance.probe import Probe

OK = "ok"
INVALID = "INVALID_REQUEST/F"
NO_ENTITY = "INVALID_ENTITY/F"
CHANGED = "STALE_STATE/T"
TOO_FAR = "TARGET_OUT_OF_RANGE/T"


@dataclass(frozen=True, slots=True)
class Case:
    situation: str
    expected: str
    changes: Json


def case(situation: str, expected: str, /, **changes: Any) -> Case:
    """A change that is a function is called with the probe. The check is named after `situation`."""
    return Case(situation, expected, changes)


def answers(
    group: str,
    method: str,
    base: Json | Callable[[Probe], Json],
    *cases: Case,
    needs: Need = Need.WRITES,
    world: str | None = None,
) -> None:
    """Declares what a method answers to `base` with each case's changes. Hashes left out are fresh."""

    def ask(probe: Probe, each: Case) -> None:
        members = (base(probe) if callable(base) else base) | each.changes
        members = {name: value(probe) if callable(value) else value for name, value in members.items()}
        if each.expected == OK:
            prepare(probe, method, **members)
        else:
            refuse(probe, method, each.expected, **members)

    def run(probe: Probe, each: Case) -> None:
        steadily(probe, lambda: ask(probe, each))

    for each in cases:
        name = "-".join(re.findall(r"[a-z0-9]+", re.sub(r"\b(an?|the)\b|'", "", each.situation.lower())))
        rule = f"Given {each.situation}, {method} {_in_words(each.expected)}."
        check(f"{group}.{name}", rule, needs, each, world=world, reuse=True)(run)


def _in_words(expected: str) -> str:
    if expected == OK:
        return "succeeds"
    verdict, _, token = expected.partition(" ")
    code, retryable = verdict.split("/")
    return f"answers {code}, {'' if retryable == 'T' else 'not '}retryable" + (
        f", and says {token.rstrip(': ')}" if token else ""
    )
