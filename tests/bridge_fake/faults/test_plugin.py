import time
from datetime import timedelta

import pytest

from bridge_fake.client import BridgeUnavailable, ControlRefused
from bridge_fake.protocol import methods as m
from bridge_fake.server import Pacing
from scenarios.player import ActionFailed
from scenarios.source import Source
from tests.bridge_fake.faults.support import DEPOT, fired, plan_depot, refused, state


def failure(act, *arguments):
    with pytest.raises(ActionFailed) as caught:
        act(*arguments)
    return caught.value.result


def test_a_commit_that_timed_out_runs_after_the_thaw(either):
    plan = plan_depot(either)
    either.control.fault("freeze", method="commit_build", seconds=25)
    with refused("REQUEST_TIMEOUT"):
        either.player.routine.submit(plan)
    assert either.control.ledger().commits == []
    either.control.skip(15)
    assert [commit.paid for commit in either.control.ledger().commits] == [{DEPOT: 1}]


def test_a_freeze_takes_its_seconds_out_of_a_jump(line):
    line.control.fault("freeze", seconds=4)
    assert line.control.advance(600).game_tick == 360


def test_slow_ticks_take_more_wall_time_and_end_the_jumps(start_game):
    game = start_game("iron-line", pacing=Pacing())
    wall = game.fake.supervisor.host.wall
    game.control.fault("slow-ticks", per_second=15)
    before = wall.now()
    game.control.advance(900)
    assert (wall.now() - before, game.fake.plugin.jump_on_poll) == (timedelta(seconds=60), False)
    game.control.disarm()
    assert game.fake.plugin.jump_on_poll


@pytest.mark.parametrize(
    ("store", "code"), [("plans", "SERVER_BUSY"), ("keys", "IDEMPOTENCY_CAPACITY_EXCEEDED"), ("history", "SERVER_BUSY")]
)
def test_a_full_store_refuses_until_its_entries_expire(line, store, code):
    line.control.fault("full-store", store=store)
    with refused(code):
        line.player.save()
    line.control.skip(1800)
    assert line.player.save().succeeded


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("crash method=commit_save", False),
        ("crash method=commit_save after=true", True),
        ("crash-at point=action-accepted", False),
        ("crash-at point=action-started", True),
        ("fail-write file=save crash=true", False),
    ],
)
def test_a_crash_keeps_only_what_was_written(either, text, saved):
    either.control.advance(100)
    first = either.fake.plugin.identity.instance_id
    either.control.fault(text)
    with pytest.raises(BridgeUnavailable):
        either.player.save()
    assert either.control.status().running
    assert either.fake.plugin.identity.instance_id != first
    either.player.resume()
    assert (either.world.tick >= 100, fired(either)) == (saved, [1])


def test_no_tick_runs_after_a_crash(line):
    world = line.world
    line.control.fault("crash", tick=70, stay_down=True)
    assert (line.control.advance(600).running, world.tick) == (False, 70)
    with pytest.raises(ControlRefused, match="not running"):
        line.control.fault("freeze")


def test_a_crash_in_real_time_needs_no_client(start_game):
    game = start_game("iron-line", socket=True, pacing=Pacing(speed=100))
    launch = game.fake.supervisor.current
    game.control.fault("crash", tick=game.world.tick + 300)
    deadline = time.monotonic() + 10
    while game.fake.supervisor.current in (launch, None) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not state(game).game_loaded


def test_a_new_version_refuses_the_old_ticket(line):
    line.control.fault("change-version", version="0.10.36.1")
    assert line.fake.plugin.host.settings.game_version == "0.10.36.1"
    with refused("SESSION_NOT_OWNED"):
        line.player.resume()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("disable-writes", "WRITES_DISABLED"),
        ("unowned-world", "SESSION_NOT_OWNED"),
        ("refuse method=commit_* code=QUEUE_FULL", "QUEUE_FULL"),
        ("player-walks method=commit_build", "STALE_STATE"),
        ("player-items method=commit_build", "STALE_STATE"),
    ],
)
def test_a_build_is_refused(line, text, code):
    line.control.fault(text)
    with refused(code):
        line.player.routine.submit(plan_depot(line))
    assert line.control.ledger().refusals[code] >= 1


@pytest.mark.parametrize(
    ("text", "code"), [("menu-loading", "BRIDGE_NOT_READY"), ("lose-journal", "SESSION_NOT_OWNED")]
)
def test_the_same_ticket_works_once_the_fault_is_over(line, text, code):
    line.control.restart()
    line.control.fault(text)
    with refused(code):
        line.player.resume()
    line.control.disarm()
    assert line.player.resume().succeeded


def test_an_expired_ticket_needs_the_users_word(line):
    line.control.restart()
    line.control.fault("expire-ticket")
    with refused("SESSION_NOT_OWNED"):
        line.player.resume()
    assert line.player.resume("reauthorize_expired_primary").succeeded


def test_a_failed_write_or_read_strikes_only_its_file(line):
    line.control.fault("fail-write", file="checkpoint")
    line.control.fault("fail-write", file="save")
    assert not failure(line.player.save).succeeded
    line.control.restart()
    line.control.fault("fail-read", file="journal", times="always")
    with refused("SESSION_NOT_OWNED"):
        line.player.resume()
    assert fired(line)[:2] == [0, 1]


def test_an_unknown_outcome_follows_a_real_build(line):
    line.control.fault("unknown-outcome")
    result = failure(line.player.routine.commit, plan_depot(line))
    assert (result.state, state(line).write_health) == ("outcome_unknown", "quarantined")
    assert line.control.ledger().commits[0].state == "outcome_unknown"
    built = line.player.reconcile().target_object_ids
    assert line.control.ledger().commits[0].objects == built != []


def test_a_walk_is_cut_short(line):
    line.control.fault("fail-action", action="move", ticks=20)
    result = failure(line.player.move, (0, 6))
    assert (result.state, result.completed_at_game_tick - result.started_at_game_tick) == ("action_failed", 20)
    assert line.player.move((0, 6)).succeeded


@pytest.mark.no_cover
def test_without_the_watchdog_a_stuck_mecha_pushes_on(start_game):
    world = Source.of_text("world: {techs: all, terrain: flat, buildings: [{item: storage-tank, at: [6, 0]}]}")
    watched, unwatched = start_game(world), start_game(world)
    unwatched.control.fault("no-watchdog")
    kinds = [failure(game.player.move, (12, 0)).failure_kind for game in (watched, unwatched)]
    assert (kinds, fired(unwatched)) == (["position_stalled", "bounded_timeout"], [1])


@pytest.mark.no_cover
@pytest.mark.parametrize(
    ("text", "words"),
    [("stall-flight", "not sailing"), ("stall-flight stage=sail", "no nearer"), ("fail-action", "did not carry out")],
)
def test_a_flight_needs_recovery(start_game, text, words):
    game = start_game(Source.of_text("world: {techs: all, player: {fuel: {deuteron-fuel-rod: 30}}}"))
    game.control.fault(text)
    result = failure(game.player.fly, 102)
    assert (result.state, words in result.message) == ("recovery_required", True)


def test_a_shortage_looks_like_a_bad_site_once(line):
    line.control.fault("shortage-as-bad-site")
    for code in ("BUILD_LOCATION_INVALID", "INVENTORY_INSUFFICIENT"):
        with refused(code):
            line.player.belt((-10, -12), (12, -12))


def test_the_player_makes_the_selection_hash_stale(start_game):
    game = start_game(Source.of_text("world: {}"))
    before = game.player.routine.call(m.GET_PROGRESSION_STATE).selection_state_hash
    game.control.fault("player-researches", tech="electromagnetism")
    assert game.player.routine.call(m.GET_PROGRESSION_STATE).selection_state_hash != before


def test_a_cut_journal_is_refused_until_it_is_restored(start_game):
    game = start_game(Source.of_text("world: {player: {inventory: {iron-ore: 1}}}"))
    game.player.craft("iron-ingot", 1)
    game.player.save()
    game.control.restart()
    game.control.fault("lose-journal", entries=1)
    with refused("SESSION_NOT_OWNED"):
        game.player.resume()
    game.control.crash(stay_down=True)
    game.control.disarm("lose-journal")
    game.control.launch()
    assert game.player.resume().succeeded


@pytest.mark.parametrize(("kind", "cause"), [("expire-ticket", "no resume ticket"), ("full-store", "no world")])
def test_a_fresh_menu_has_nothing_to_strike(game, kind, cause):
    with pytest.raises(ControlRefused, match=cause):
        game.control.fault(kind)


def test_a_crash_can_wait_for_the_end_of_the_second_build(line):
    line.control.fault("crash-at", point="build-finished", nth=2)
    line.player.build("tesla-tower")
    with refused("ACTION_NOT_FOUND"):
        line.player.build(DEPOT)
    assert not state(line).game_loaded
