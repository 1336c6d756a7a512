"""An action that is played once and watched at every step, so that many checks can ask what happened."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conformance.check import Need, check
from conformance.expect import Json, equal, holds, matches, members
from conformance.kit.requests import counts, entities, prepare, refuse_commit, rows, settle, steadily
from conformance.probe import Probe, shared

HASH = "sha256:[0-9a-f]{64}"
UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_LASTING = ("objectId", "itemId", "recipeId", "filterItemId", "storageConfiguration", "endpointStateHash")


@dataclass(frozen=True, slots=True)
class Look:
    """The world at one moment."""

    session: Json
    player: Json
    research: Json
    objects: dict[int, Json]

    @classmethod
    def at(cls, probe: Probe) -> "Look":
        objects = {each["objectId"]: each for each in entities(probe)}
        return cls(probe.session(), probe.player(), probe.call("get_overseer_summary")["research"], objects)

    @property
    def package(self) -> dict[int, int]:
        return counts(self.player["inventory"])

    def is_still(self, earlier: "Look") -> None:
        """Compares what only an action changes, since the game may be running."""
        equal("the revision", self.session["revision"], earlier.session["revision"])
        equal("the package", self.package, earlier.package)
        equal("the crafting queue", self.player["handcraftQueue"], earlier.player["handcraftQueue"])
        equal("the research queue", self.research["techQueue"], earlier.research["techQueue"])
        equal("the factory", rows(self.objects.values(), *_LASTING), rows(earlier.objects.values(), *_LASTING))


@dataclass(frozen=True, slots=True)
class Played:
    request: Json
    before: Look
    plan: Json
    prepared: Look
    key: str
    receipt: Json
    started: Look
    first_result: Json
    """Read after `started`. If it is not terminal, `started` shows the action under way."""
    result: Json
    after: Look
    replay: Json
    replayed: Look

    @property
    def new_ids(self) -> list[int]:
        return [each for each in self.after.objects if each not in self.before.objects]


def _play(probe: Probe, method: str, request: Json) -> Played:
    settle(probe)
    key = probe.key()

    def begin() -> tuple[Look, Json, Look, Json]:
        before, plan = Look.at(probe), prepare(probe, method, **request)
        return before, plan, Look.at(probe), probe.commit(plan, key)

    before, plan, prepared, receipt = steadily(probe, begin)
    started = Look.at(probe)
    first = probe.call("get_action_result", action_id=receipt["actionId"])
    result = probe.success(receipt["actionId"])
    settle(probe)
    after = Look.at(probe)
    replay = probe.commit(plan, key)
    refuse_commit(probe, plan, "PLAN_NOT_FOUND/T")
    return Played(request, before, plan, prepared, key, receipt, started, first, result, after, replay, Look.at(probe))


class Act:
    """Declares the checks that hold for every action, and takes more with `rule`. Calling it gives the record.

    `arrange` gets the world ready and returns the request, and `tidy` clears up afterwards.
    `revisions` is the action's total.
    """

    def __init__(
        self,
        group: str,
        kind: str,
        arrange: Callable[[Probe], Json],
        *,
        instant: bool = False,
        revisions: int = 2,
        world: str | None = None,
        tidy: Callable[[Probe, Played], object] | None = None,
    ) -> None:
        self._group, self._kind, self._world, self._revisions = group, kind, world, revisions
        self._state = "completed" if instant else "waiting_for_game"

        def play(probe: Probe) -> Played:
            played = _play(probe, f"prepare_{kind.replace('-', '_')}", arrange(probe))
            if tidy:
                tidy(probe, played)
            return played

        play.__name__ = f"the {group} action"
        self._played = shared(play)
        self.rule("prepare-only-plans", "A prepare gives a plan to commit, and changes nothing.")(self._only_plans)
        self.rule("receipt", f"The commit is accepted in the state {self._state}.")(self._receipt)
        self.rule("revision", f"The action raises the revision by {revisions}.")(self._revision)
        self.rule("result", "The result names its commit, and lists every change to the package.")(self._result)
        self.rule("happens-once", "A repeated commit is a replay, and does nothing more.")(self._happens_once)

    def __call__(self, probe: Probe) -> Played:
        return self._played(probe)

    def rule(self, name: str, rule: str) -> Callable[[Callable[[Played], None]], Any]:
        declare = check(f"{self._group}.{name}", rule, Need.WRITES, world=self._world, reuse=True)
        return lambda body: declare(lambda probe: body(self(probe)))

    def _only_plans(self, it: Played) -> None:
        members(it.plan, prepared=True, action_kind=self._kind, commit_allowed_now=True, commit_blockers=[])
        members(it.plan, state_hash_version=1)
        matches("expectedStateHash", it.plan["expectedStateHash"], HASH)
        if self._state == "completed" and self._kind != "select-research":
            members(it.plan, estimated_game_ticks=1)
        it.prepared.is_still(it.before)

    def _receipt(self, it: Played) -> None:
        members(it.receipt, accepted=True, idempotent_replay=False, state=self._state)
        members(it.receipt, action_kind=self._kind, idempotency_key=it.key)
        matches("actionId", it.receipt["actionId"], UUID)
        if not it.first_result["terminal"]:
            members(it.first_result, state=self._state, succeeded=False, completed_at_game_tick=None)

    def _revision(self, it: Played) -> None:
        first = it.before.session["revision"]
        if not it.first_result["terminal"]:
            equal("the revision while it runs", it.started.session["revision"], first + 1)
        equal("the revision", it.after.session["revision"], first + self._revisions)

    def _result(self, it: Played) -> None:
        result, session = it.result, it.before.session
        members(result, action_id=it.receipt["actionId"], action_kind=self._kind, idempotency_key=it.key)
        members(result, state="completed", terminal=True, succeeded=True, failure_kind=None)
        members(result, stalled=False, recovery_required=False, reconciled_from_outcome_unknown=False)
        members(result, do_not_retry_same_target=False, before_state_hash=it.plan["expectedStateHash"])
        members(result, session_id=session["sessionId"], planet_id=session["localPlanetId"])
        matches("afterStateHash", result["afterStateHash"], HASH)
        ticks = [it.prepared.session["gameTick"], result["startedAtGameTick"], result["completedAtGameTick"]]
        ticks.append(it.after.session["gameTick"])
        holds("the ticks before, at the start, at the end and after", ticks == sorted(ticks), "rising", ticks)
        old, new = it.before.package, it.after.package
        pairs = [(item, old.get(item, 0), new.get(item, 0)) for item in sorted(old.keys() | new.keys())]
        changes = [(item, had, has, has - had) for item, had, has in pairs if had != has]
        equal("itemDeltas", rows(result["itemDeltas"], "itemId", "beforeCount", "afterCount", "delta"), changes)

    def _happens_once(self, it: Played) -> None:
        equal("the replay", it.replay, it.receipt | {"idempotentReplay": True, "state": "completed"})
        it.replayed.is_still(it.after)
