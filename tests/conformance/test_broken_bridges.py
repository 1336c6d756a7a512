"""The suite can fail. Each table maps the check that must notice to a defect; a name may repeat, after a space."""

from contextlib import closing

import pytest

from tests.conformance.breaking import (
    Defect,
    Outsider,
    ask,
    check_first,
    commit,
    edit,
    first_failure,
    mishear,
    refuse_as,
    with_control,
    without_control,
)

pytestmark = pytest.mark.no_cover
STALE = "sha256:" + "0" * 64


def flipped(state_hash):
    return state_hash[:-1] + "01"[state_hash[-1] == "0"]


def plus(amount):
    return lambda number: number + amount


def backwards(rows):
    return rows[::-1]


def stale_player(payload):
    return payload.get("expectedPlayerStateHash") == STALE


def despite_drift(attempt):
    """The game runs in real time, so a drone can leave or land between a read of the player and its use."""
    return next(filter(None, (attempt() for _ in range(10))))


def ignores_the_player_hash(request, send):
    def attempt():
        request["payload"]["expectedPlayerStateHash"] = ask(send, request, "get_player_state")["stateHash"]
        reply = send(request)
        return reply if reply["success"] else None

    return despite_drift(attempt)


def accepts_any_protocol(request, send):
    return send(request | {"protocolVersion": 1})


def loses_the_request_id(request, send):
    return send(request) | {"requestId": "00000000-0000-0000-0000-000000000000"}


def commits_while_preparing(request, send):
    if plan := send(request)["result"]:
        commit(send, request, "save", plan)
    request["payload"]["expectedRevision"] += 1
    return send(request)


def keeps_plans():
    """A used token is accepted again."""
    receipts = {}

    def answer(request, send):
        reply, token = send(request), request["payload"]["planToken"]
        if reply["success"]:
            receipts[token] = reply
        return receipts.get(token, reply)

    return Defect("commit_*", answer)


def saves_again_on_replay(request, send):
    reply = send(request)
    if reply["success"] and reply["result"]["idempotentReplay"]:
        revision = ask(send, request, "get_session_state")["revision"]
        commit(send, request, "save", ask(send, request, "prepare_save", expectedRevision=revision))
    return reply


def builds_twice(request, send):
    def build_another():
        player = ask(send, request, "get_player_state")["stateHash"]
        plan = ask(send, request, "prepare_build", buildingItemId=2302, expectedPlayerStateHash=player)
        return plan and commit(send, request, "build", plan)

    reply = send(request)
    if reply["success"] and not reply["result"]["idempotentReplay"]:
        despite_drift(build_another)
    return reply


def never_debits():
    """The package never shows fewer of an item than it has held."""
    most = {}

    def keep(rows):
        most.update(
            {row["itemId"]: row for row in rows if row["count"] > most.get(row["itemId"], {"count": 0})["count"]}
        )
        return [most[item] for item in sorted(most)]

    return edit("get_player_state", "inventory", keep)


def reads_later_pages_anew(request, send):
    reply = send(request)
    if reply["success"] and request["payload"].get("cursor"):
        now = ask(send, request, request["method"], **request["payload"] | {"cursor": None, "limit": 100})
        member, key = ("nodes", "nodeId") if "nodes" in now else ("entities", "objectId")
        shown = {row[key] for row in reply["result"][member]}
        reply["result"] |= {
            member: [row for row in now[member] if row[key] in shown],
            "capturedAtGameTick": now["capturedAtGameTick"],
        }
    return reply


REPEATABLE = {
    "handshake.reply": edit("handshake", "protocolVersion", 2),
    "handshake.version-2": Defect("handshake", accepts_any_protocol),
    "handshake.blank-client-name": mishear("handshake", "clientName", "anyone"),
    "envelope.version.2": Defect("get_*", accepts_any_protocol),
    "envelope.request-id.braces": Defect("get_*", loses_the_request_id),
    "reads.status.world member": edit("get_bridge_status", "writeHealth", ...),
    "reads.status.world type": edit("get_bridge_status", "gameLoaded", "true"),
    "new-game.capabilities": edit("get_session_state", "capabilities", backwards),
    "reads.filter.kind": mishear("list_resource_nodes", "kind", None),
    "reads.refusal.node.unknown": refuse_as("inspect_resource_node", "INVALID_ENTITY", retryable=True),
    "hashes.player": edit("get_player_state", "stateHash", flipped),
    "hashes.research-selection": edit("get_progression_state", "selectionStateHash", flipped),
    "cursors.bound-to-filter.kind": refuse_as("list_*", "STALE_CURSOR", retryable=False),
    "plans.blank-token": refuse_as("commit_*", "PLAN_NOT_FOUND", code="PLAN_EXPIRED"),
    "plans.used-up": keeps_plans(),
    "idempotency.replay": edit("commit_*", "idempotentReplay", False),
    "idempotency.exact-text": mishear("commit_*", "idempotencyKey", str.lower),
    "idempotency.other-plan": refuse_as("commit_*", "IDEMPOTENCY_CONFLICT", retryable=True),
    "move.stale-player": Defect("prepare_move", ignores_the_player_hash),
    "move.bad-tolerance-and-stale-player": check_first("prepare_move", stale_player, "STALE_STATE", retryable=True),
    "move.tolerance-over-5-m": mishear("prepare_move", "arrivalTolerance", lambda metres: min(metres, 5)),
    "harvest.count-of-1000": mishear("prepare_harvest", "requestedYieldCount", plus(1)),
    "harvest.vein-out-of-reach": refuse_as("prepare_harvest", "TARGET_OUT_OF_RANGE", retryable=False),
    "handcraft.locked-recipe": refuse_as("prepare_handcraft", "INVALID_RECIPE", code="RECIPE_LOCKED"),
    "research.missing-prerequisites": refuse_as("prepare_select_research", "ACTION_REJECTED", retryable=False),
    "refuel.what-does-not-burn-and-stale-player": check_first(
        "prepare_refuel", stale_player, "INVALID_REQUEST", retryable=False
    ),
    "transfer.direction-in-capitals": mishear("prepare_transfer", "direction", str.lower),
    "transfer.more-than-depot-holds": mishear("prepare_transfer", "count", 1),
    "build.locked-building": refuse_as("prepare_build", "ACTION_REJECTED", code="TECHNOLOGY_LOCKED"),
    "build.path-end-for-tower": refuse_as("prepare_build", "INVALID_REQUEST", retryable=False),
    "sorter.absent-end": refuse_as("prepare_build", "STALE_STATE", code="INVALID_ENTITY"),
    "belt.start-on-belt": refuse_as("prepare_build", "BUILD_LOCATION_INVALID", message="Something is in the way."),
    "configure.recipe-0": mishear("prepare_configure_building", "recipeId", lambda recipe: recipe or 1),
    "dismantle.middle-of-belt": refuse_as("prepare_dismantle", "BUILD_CONNECTION_INVALID", retryable=True),
    "upgrade.locked-target": refuse_as("prepare_upgrade", "TECHNOLOGY_LOCKED", code="INVENTORY_INSUFFICIENT"),
    "new-game.is-owned": edit("get_session_state", "restartResumeAvailable", False),
    "save.another-revision": refuse_as("prepare_save", "STALE_STATE", code="STALE_REVISION"),
    "journal.id": edit("get_gameplay_journal", "journalId", flipped),
    "journal.firsts": edit("get_gameplay_journal", "entries", lambda entries: entries * 2),
    "flight.gas-giant": refuse_as("prepare_interplanetary_flight", "INVALID_REQUEST", code="ACTION_REJECTED"),
    "overseer.window": edit("get_overseer_production", "window.startGameTick", plus(-1)),
    "overseer.rows": edit("get_overseer_production", "planets.0.production", backwards),
    "overseer.production.item-twice": mishear("get_overseer_production", "itemIds", lambda ids: sorted(set(ids))),
    "foundry.sizes-a-stage": edit("get_foundry_plan", "stages.0.machineCount", plus(-1)),
    "foundry.walks-the-chain": edit("get_foundry_plan", "stages", backwards),
    "governor.stale-entity": refuse_as("get_governor_plan", "STALE_STATE", retryable=True),
    "governor.no-baseline": edit("get_governor_plan", "validationBaselineAvailable", True),
    "blueprint.inspect.line-break-at-end": mishear("inspect_blueprint", "blueprintCode", str.strip),
    "blueprint.export.boundary": edit("export_blueprint", "sourceBoundaryConnections", []),
    "blueprint.round-trip": edit("inspect_blueprint", "objects.1.recipeId", 0),
}
"""These checks ask anew each time, so one game serves them all, and shows that they pass without the defect."""

PLAYED_ONCE = {
    "move.revision": edit("get_session_state", "revision", lambda revision: min(revision, 2)),
    "move.receipt": edit("commit_move", "state", "executing"),
    "move.arrives": mishear("prepare_move", "arrivalTolerance", 4),
    "harvest.takes-from-the-vein": edit("get_action_result", "afterTargetAmount", plus(1)),
    "harvest.result": edit("get_action_result", "itemDeltas", []),
    "refuel.result": never_debits(),
    "save.prepare-only-plans": Defect("prepare_save", commits_while_preparing),
    "save.happens-once": Defect("commit_save", saves_again_on_replay),
    "save.new-ticket": edit("get_session_state", "restartResumeToken", lambda token: token and "A" * 43),
    "build.makes-one-building": Defect("commit_build", builds_twice),
}

NEEDING_CONTROL = {
    "cursors.frozen-copy": Defect("list_*_*", reads_later_pages_anew),
    "plans.expired-once": refuse_as("commit_*", "PLAN_EXPIRED", code="PLAN_NOT_FOUND"),
    "move.stalls": edit("get_action_result", "doNotRetrySameTarget", False),
    "fleet.conserves": mishear("prepare_logistics_station_fleet_transfer", "count", plus(1)),
    "upgrade.keeps-the-rest": edit("get_action_result", "upgradeReadback.recipeId", 0),
    "import.consent": mishear("commit_import_current_game", "acknowledgeJournalStartsAtImport", True),
    "resume.replay": edit("commit_resume_owned_game", "state", "completed", idempotentReplay=True),
    "resume.disclosure": edit("prepare_resume_owned_game", "commitAllowedNow", True),
    "quarantine.blocks-commits": edit("prepare_*", "commitBlockers", []),
    "reload.after-a-crash": edit("get_session_state", "flightCheckpointReloadToken", None, gameLoaded=False),
    "governor.gap": edit("get_governor_plan", "throughputValidation.resetReason", None),
    "blueprint.build.resumes": mishear("prepare_blueprint_build", "maximumObjectsToSubmit", 32),
}


@pytest.fixture(scope="module")
def outsider():
    with closing(Outsider()) as made:
        yield made


def is_a_finding(outcome):
    """A rule was found broken, as against a check that tripped."""
    return outcome is not None and outcome.failure.expected != "replies that the check can use"


@pytest.mark.parametrize("name", REPEATABLE)
def test_a_wrong_answer_is_caught_without_control(outsider, name):
    patterns = name.split()[:1]
    outsider.bridge.defect = None
    assert first_failure(outsider.runner, patterns) is None
    outsider.bridge.defect = REPEATABLE[name]
    assert is_a_finding(first_failure(outsider.runner, patterns))


@pytest.mark.parametrize("name", PLAYED_ONCE)
def test_a_wrong_effect_is_caught_without_control(name):
    assert is_a_finding(without_control(PLAYED_ONCE[name], name))


@pytest.mark.parametrize("name", NEEDING_CONTROL)
def test_the_rest_is_caught_with_control(name):
    assert is_a_finding(with_control(NEEDING_CONTROL[name], name))
