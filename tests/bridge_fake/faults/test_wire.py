import pytest

from bridge_fake.client import BridgeTimeout, BridgeUnavailable, Client
from bridge_fake.protocol import methods as m
from tests.bridge_fake.faults.support import DEPOT, fired, plan_depot, refused, state


@pytest.mark.parametrize(
    ("kind", "accepted"),
    [("drop-request", 0), ("drop-reply", 1), ("truncate-reply", 1), ("oversize-reply", 1), ("corrupt-reply", 1)],
)
def test_a_commit_with_no_usable_reply_is_done_or_not(either, kind, accepted):
    plan = plan_depot(either)
    either.control.fault(kind, method="commit_build")
    with pytest.raises(BridgeUnavailable):
        either.player.routine.submit(plan)
    assert (either.player.count(DEPOT), len(either.control.ledger().commits)) == (1 - accepted, accepted)


def test_a_refusal_spends_a_reply_fault_only_if_asked(line):
    line.control.fault("drop-reply", method="get_action_result")
    with refused("ACTION_NOT_FOUND"):
        line.player.routine.result("11111111-1111-4111-8111-111111111111")
    line.control.fault("drop-reply", refusals=True)
    with pytest.raises(BridgeUnavailable):
        line.player.routine.result("11111111-1111-4111-8111-111111111111")
    assert fired(line) == [0, 1]


def test_a_duplicate_reply_puts_a_kept_connection_out_of_step(either):
    either.control.fault("duplicate-reply")
    with either.fake.client(keep_connection=True) as client:
        client.call(m.GET_SESSION_STATE)
        with pytest.raises(BridgeUnavailable, match="the reply is to request"):
            client.call(m.GET_SESSION_STATE)


def test_a_sliced_reply_is_whole(either):
    whole = state(either)
    either.control.fault("slice-reply")
    assert (state(either).session_id, fired(either)) == (whole.session_id, [1])


@pytest.mark.parametrize("text", ["late-reply seconds=60", "hang-connection", "hang-connection method=get_*"])
def test_a_client_times_out(either, text):
    socket = hasattr(either.fake, "descriptor_path")
    client = Client.discover(either.fake.descriptor_path, timeout=0.1) if socket else either.client
    either.control.fault(text)
    with pytest.raises(BridgeTimeout):
        client.call(m.GET_SESSION_STATE)


def test_a_late_reply_can_outlive_its_plan(line):
    line.control.fault("late-reply", seconds=14, times=5, method="get_session_state")
    plan = plan_depot(line)
    for _ in range(4):
        state(line)
    line.control.skip(5)
    with refused("PLAN_EXPIRED"):
        line.player.routine.submit(plan)


@pytest.mark.parametrize("kind", ["refuse-connection", "stale-descriptor"])
def test_the_handshake_fails_until_the_fault_is_over(either, kind):
    either.control.fault(kind)
    with pytest.raises(BridgeUnavailable, match="handshake"):
        state(either)
    either.control.disarm(kind)
    assert state(either).game_loaded


def test_a_scan_finds_two_games_until_the_next_launch(start_game):
    game = start_game(socket=True)
    scanning = Client.discover(runtime_dir=game.fake.runtime_dir)
    game.control.fault("duplicate-descriptor")
    with pytest.raises(BridgeUnavailable, match="2 games are running"):
        scanning.call(m.GET_SESSION_STATE)
    game.control.restart()
    assert not scanning.call(m.GET_SESSION_STATE).game_loaded


def test_a_wrong_member_waits_for_a_reply_that_has_it(line):
    line.control.fault("wrong-member", path="result.itemBudget.0.count", value=7)
    assert [plan_depot(line).item_budget[0].count for _ in range(2)] == [7, 1]
