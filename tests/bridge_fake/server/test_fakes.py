"""What holds on a socket and in process alike."""

import math
from datetime import timedelta

import pytest

from bridge_fake.client import BridgeRefused, BridgeTimeout, BridgeUnavailable, Client, ControlRefused
from bridge_fake.protocol.methods import GET_BRIDGE_STATUS
from bridge_fake.server import Hangup, InProcessFake, Pacing
from simgame.world import World


def test_a_client_follows_the_fake_into_its_next_launch(fake):
    client = fake.client()
    first = client.call(GET_BRIDGE_STATUS)
    fake.supervisor.launch()
    assert client.call(GET_BRIDGE_STATUS).bridge_instance_id not in ("", first.bridge_instance_id)


def test_the_end_of_a_launch_closes_its_connections_and_leaves_control_up(fake):
    client = fake.client(keep_connection=True)
    client.call(GET_BRIDGE_STATUS)
    fake.supervisor.end()
    with pytest.raises(BridgeUnavailable, match="closed"):
        client.call(GET_BRIDGE_STATUS)
    with pytest.raises(BridgeUnavailable, match=r"not running|No such file"):
        client.call(GET_BRIDGE_STATUS)
    assert not fake.control.status().running
    with pytest.raises(ControlRefused, match="not running"):
        fake.control.advance(1)


@pytest.mark.parametrize("body", [b"{", b" " * 1_048_577], ids=["bad JSON", "oversize"])
def test_a_bad_frame_closes_only_its_own_connection(fake, body):
    with fake.client(keep_connection=True) as client:
        assert client.exchange(body) is None
        assert client.call(GET_BRIDGE_STATUS).bridge_connected


def test_control_commands_are_not_on_the_pipe(fake):
    with pytest.raises(BridgeRefused, match="INVALID_REQUEST"):
        fake.client().call_raw("advance", {"ticks": 1})


def test_advance_moves_both_clocks_and_skip_only_the_wall():
    with InProcessFake(world=World.new_game(1)) as fake:
        wall = fake.supervisor.host.wall
        tick, start = fake.control.status().game_tick, wall.now()
        assert fake.control.advance(3660).game_tick == tick + 3660
        assert fake.control.skip(9).game_tick == tick + 3660
        assert wall.now() - start == timedelta(seconds=70)


def test_ticks_per_request_counts_requests_but_not_handshakes_or_control(kind):
    with kind(world=World.new_game(1), pacing=Pacing(ticks_per_request=7)) as fake:
        tick = fake.control.status().game_tick
        for _ in range(3):
            fake.client().call(GET_BRIDGE_STATUS)
        assert fake.control.status().game_tick == tick + 21


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("rewind", {}, "no command 'rewind'; there are advance, "),
        ("advance", {}, "ticks: Missing"),
        ("advance", {"ticks": -1}, "greater than or equal to 0"),
        ("advance", {"ticks": 1.5}, "valid integer"),
        ("advance", {"ticks": 1, "supervisor": 1}, "supervisor: Unexpected"),
        ("skip", {"seconds": 1e300}, "less than or equal"),
        ("skip", {"seconds": math.nan}, "valid number"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(command, arguments, cause):
    with pytest.raises(ControlRefused, match=cause):
        InProcessFake().control.send(command, **arguments)


def spoil_replies(fake, spoil):
    def hook(request, proceed):
        (reply,) = proceed()
        return [reply] if b'"handshake"' in request else spoil(reply)

    fake.supervisor.transport.hooks.append(hook)


def test_the_seam_can_slice_a_reply(fake):
    spoil_replies(fake, lambda reply: (bytes([byte]) for byte in reply))
    assert fake.client().call(GET_BRIDGE_STATUS).bridge_connected


def test_the_seam_can_cut_a_reply(fake):
    def cut(reply):
        yield reply[:10]
        raise Hangup

    spoil_replies(fake, cut)
    with pytest.raises(BridgeUnavailable, match="closed"):
        fake.client().call(GET_BRIDGE_STATUS)


def test_the_seam_can_repeat_a_reply(fake):
    spoil_replies(fake, lambda reply: [reply, reply])
    client = fake.client(keep_connection=True)
    client.call(GET_BRIDGE_STATUS)
    with pytest.raises(BridgeUnavailable, match="the reply is to request"):
        client.call(GET_BRIDGE_STATUS)


def test_the_seam_can_lose_a_reply(fake):
    spoil_replies(fake, lambda reply: [])
    client = fake.client() if isinstance(fake, InProcessFake) else Client.discover(fake.descriptor_path, timeout=0.2)
    with pytest.raises(BridgeTimeout):
        client.call(GET_BRIDGE_STATUS)
