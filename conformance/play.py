"""The short real game that the suite plays, with nothing granted. Each `@shared` part is played when first asked for."""

from dataclasses import dataclass

from conformance.expect import Json
from conformance.probe import Probe, shared

SEED = 7


@dataclass(frozen=True, slots=True)
class NewGame:
    plan: Json
    key: str
    receipt: Json
    result: Json


@shared
def new_game(probe: Probe) -> NewGame:
    plan, key = probe.call("prepare_new_game", galaxy_seed=SEED), probe.key()
    receipt = probe.call("commit_new_game", plan_token=plan["planToken"], idempotency_key=key)
    return NewGame(plan, key, receipt, probe.success(receipt["actionId"]))
