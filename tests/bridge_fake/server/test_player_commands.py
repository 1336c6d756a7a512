import psutil
import pytest

from bridge_fake.client import BridgeUnavailable, ControlClient, ControlRefused, find_descriptor
from bridge_fake.core.host import Host
from bridge_fake.protocol import methods
from bridge_fake.protocol.descriptor import parse_descriptor
from bridge_fake.server import InProcessFake, Pacing, SocketFake
from simgame.save import dumps
from tests.bridge_fake.support import small_world

STILL = Pacing(ticks_per_request=0)


@pytest.fixture(params=[InProcessFake, SocketFake])
def fake(request):
    with request.param(Host(), small_world(), pacing=STILL) as running:
        yield running


@pytest.fixture
def local():
    return InProcessFake(Host(), small_world())


def state(fake):
    return fake.client().call(methods.GET_SESSION_STATE)


@pytest.mark.parametrize(("command", "last_exit"), [("restart", True), ("crash", False)])
def test_the_next_launch_is_at_the_menu_with_the_ticket_and_old_connections_close(fake, command, last_exit):
    with fake.client(keep_connection=True) as client:
        token = client.call(methods.GET_SESSION_STATE).restart_resume_token
        assert getattr(fake.control, command)().running
        with pytest.raises(BridgeUnavailable):
            client.call(methods.GET_SESSION_STATE)
        after = client.call(methods.GET_SESSION_STATE)
    assert (after.game_loaded, after.owned_save_state, after.restart_resume_token) == (False, "none", token)
    assert ("_lastexit_" in fake.control.saves()) == last_exit


@pytest.mark.parametrize(("command", "stale"), [("restart", False), ("crash", True)])
def test_only_a_crash_leaves_a_descriptor_whose_process_is_gone(tmp_path, command, stale):
    with SocketFake(Host(), small_world(), pacing=STILL, runtime_dir=tmp_path) as fake:
        control, old = ControlClient.discover(runtime_dir=tmp_path), find_descriptor(fake.descriptor_path)
        assert not getattr(control, command)(stay_down=True).running
        assert not psutil.pid_exists(old.process_id)
        left = [parse_descriptor(path.read_bytes()) for path in tmp_path.glob("bridge-*.json")]
        assert left == [old] * stale
        with pytest.raises(BridgeUnavailable, match="stale" if stale else "cannot read"):
            state(fake)

        control.launch()
        new = find_descriptor(fake.descriptor_path)
        assert [path.name for path in tmp_path.glob("bridge-*.json")] == [f"bridge-{new.process_id}.json"]
        for member in ("process_id", "bridge_instance_id", "pipe_name", "auth_token"):
            assert getattr(new, member) != getattr(old, member)
        getattr(control, command)(stay_down=True)
    assert not list(tmp_path.iterdir())


def test_a_command_that_does_not_fit_the_game_says_why(local):
    def refused(command, saying):
        with pytest.raises(ControlRefused, match=saying):
            command()

    control = local.control
    refused(control.launch, "running already")
    refused(lambda: control.update("latest"), "version")
    refused(lambda: control.load("absent"), "neither a file nor.*Spherewright_New_")
    refused(lambda: control.load(__file__), "not a spheresim save")
    assert state(local).owned_by_spherewright
    control.menu()
    refused(control.pause, "no world")
    control.crash(stay_down=True)
    refused(control.crash, "not running")
    local.close()
    refused(control.launch, "shutting down")


def test_an_update_writes_last_exit_in_the_old_version(local):
    local.control.update("0.10.35.29151")
    assert state(local).game_version == "0.10.35.29151"
    assert local.supervisor.host.saves.label("_lastexit_").game_version == "0.10.35.29145"


def test_whatever_the_player_loads_is_unowned_even_the_primary(local, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    primary = state(local).save_name
    local.control.advance(70)
    (tmp_path / "mine.save").write_bytes(dumps(local.plugin.world))
    local.control.advance(20)
    local.control.menu()
    assert (state(local).game_loaded, state(local).owned_save_state) == (False, "saved")
    for save, tick in ((primary, 0), ("mine.save", 70), ("_lastexit_", 90)):
        assert local.control.load(save).game_tick == tick
        assert state(local).access_restricted


def test_a_pause_stops_the_ticks_but_not_wall_time(local):
    wall = local.supervisor.host.wall
    start = wall.now()
    local.control.pause()
    assert (local.control.advance(600).game_tick, (wall.now() - start).total_seconds()) == (0, 10)
    local.control.unpause()
    assert local.control.advance(600).game_tick == 600
