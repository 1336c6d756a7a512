"""Seeded mutants of frames, each sent at the moment when the frame that it came from would have been accepted."""

import json
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest

from bridge_fake.client import BridgeFailure, ControlRefused
from bridge_fake.faults.kinds import KINDS
from bridge_fake.protocol.framing import MalformedFrame, frame, read_frame
from scenarios import runner
from scenarios.game import Game
from scenarios.source import Source, bundled
from tests.inputs.mutation import SCALE, SEED, damaged, mutants
from tests.inputs.test_fuzzed_files import look_around

pytestmark = pytest.mark.no_cover


def test_requests(withstands):
    """A read or a prepare changes nothing, so the scenario goes on, and brings each method a state that suits it."""
    names = ["first-line"] if SCALE == 1 else sorted(bundled("scenarios") | bundled("incidents"))
    seen = set()
    for name in names:
        with Game(source := Source.open(name)) as game:
            precede_with_mutants(game.client, withstands, seen)
            runner.play(source, game)
    assert "prepare_build" in {method for method, _ in seen}


def precede_with_mutants(client, withstands, seen):
    exchange = client.exchange

    def answered_or_closed(body):
        reply = exchange(body)
        assert reply is None or json.loads(reply)["success"] in (True, False)

    def preceded(body):
        request = json.loads(body)
        kind = request["method"], tuple(key for key, value in request["payload"].items() if value)
        reply = exchange(body) if kind[0].startswith("commit_") else None
        if kind not in seen:
            seen.add(kind)
            changed = [(text, json.dumps(data).encode()) for text, data in mutants(request, 6, kind)]
            cases = [(f"{kind[0]}: {text}", case) for text, case in (*changed, *damaged(body, 3, kind))]
            withstands(answered_or_closed, cases)
        return reply or exchange(body)

    client.exchange = preceded


def test_a_damaged_stream_gives_whole_frames_and_then_ends_or_is_refused(withstands):
    def read_all(content):
        stream, bodies = BytesIO(content), []
        with suppress(MalformedFrame):
            while (body := read_frame(stream.read)) is not None:
                bodies.append(body)
            assert b"".join(map(frame, bodies)) == content

    withstands(read_all, damaged(frame(b"{}") + frame(b"") + frame(b'{"a": 1}'), 200))


def typed_faults():
    random = Random(SEED)
    words = ["", "0", "1", "-1", "2.5", "1e999", "true", "null", "[]", "{}", "smelter", "ore", "铁块", "*", "9" * 30]
    for _ in range(10 * SCALE):
        kind = random.choice(sorted(KINDS))
        fields = KINDS[kind].model_fields
        keys = {random.choice(sorted(fields)), *(key for key, field in fields.items() if field.is_required())}
        text = ",".join([kind, *(f"{key}={random.choice(words)}" for key in sorted(keys))])
        yield text, text


def test_faults(withstands):
    def arm(text):
        with Game("iron-line") as game, suppress(ControlRefused, BridgeFailure):
            game.control.fault(text)
            look_around(game)

    withstands(arm, typed_faults())
