"""Checks for the reads that a changed contract has and the built-in one lacks."""

from bridge_fake.protocol import methods
from bridge_fake.protocol.codec import encode_request
from conformance.check import Check, Need
from conformance.contract import Contract
from conformance.expect import equal
from conformance.probe import Probe, verdict
from conformance.sampling import VARIED
from conformance.tap import REQUEST_ID


def checks_for_new_reads(contract: Contract) -> list[Check]:
    """They run only on a fake, since nothing says what such a call would cost a live game."""
    added = sorted(contract.methods.keys() - methods.BY_NAME.keys())
    return [_answers(name) for name in added if name.startswith(("get_", "list_", "inspect_"))]


def _answers(name: str) -> Check:
    def body(probe: Probe) -> None:
        state = probe.session()
        request = encode_request(REQUEST_ID, state["sessionId"], name, {"planetId": state["localPlanetId"]})
        equal(name, verdict(probe.exchange(request)), "ok")

    rule = f"Given only a planet, {name} answers in the contract's shape."
    return Check(f"added.{name}", rule, Need.CONTROL, body, VARIED, reuse=True)
