import json
from types import SimpleNamespace

import pytest

from bridge_fake.client import BridgeRefused, BridgeUnavailable, Client, InProcessTransport, redact
from bridge_fake.protocol import methods, types

AUTH_TOKEN, PLAN_TOKEN = "A" * 43, "P" * 43


class Scripted:
    """A Plugin that knows only its session and planet, so that these tests are about the client alone."""

    identity = SimpleNamespace(instance_id="instance", token=AUTH_TOKEN)

    def __init__(self):
        self.session, self.planet = "s1", 104
        self.connections = 0
        self.requests = []
        self.accepts = True
        self.spoil = lambda reply: json.dumps(reply).encode()

    def connect(self):
        self.connections += 1
        return self

    def handle(self, body):
        request = json.loads(body)
        reply = {"requestId": request["requestId"], "success": True}
        if request["messageType"] == "handshake":
            return json.dumps({**reply, "result": {"accepted": True}}).encode() if self.accepts else None
        self.requests.append(request)
        if request["method"] == "get_session_state":
            reply["result"] = {"sessionId": self.session, "localPlanetId": self.planet}
        elif request["sessionId"] not in (None, self.session):
            reply |= {"success": False, "error": {"code": "STALE_SESSION", "message": "gone", "retryable": True}}
        else:
            reply["result"] = {"planToken": PLAN_TOKEN}
        return self.spoil(reply)

    @property
    def called(self):
        return [request["method"] for request in self.requests]


@pytest.fixture
def plugin():
    return Scripted()


@pytest.fixture
def client(plugin):
    return Client(InProcessTransport(plugin))


def test_session_and_planet_are_asked_for_once_and_filled_in(plugin, client):
    assert client.call(methods.PREPARE_SAVE).plan_token == PLAN_TOKEN
    request = types.CommitNormalActionRequest(plan_token="t")
    client.call(methods.COMMIT_SAVE, request)
    assert plugin.called == ["get_session_state", "prepare_save", "commit_save"]
    sent = plugin.requests[-1]
    assert (sent["sessionId"], sent["payload"]["sessionId"], sent["payload"]["planetId"]) == ("s1", "s1", 104)
    assert request.planet_id == 0


def test_what_the_caller_sets_is_sent_even_if_it_is_zero_or_null(plugin, client):
    client.call(methods.GET_PLAYER_STATE, types.LocalPlanetRequest(planet_id=0), session_id=None)
    assert [(sent["sessionId"], sent["payload"]) for sent in plugin.requests] == [(None, {"planetId": 0})]


def test_a_chosen_session_goes_in_the_payload_too(plugin, client):
    with pytest.raises(BridgeRefused):
        client.call(methods.COMMIT_SAVE, session_id="other")
    assert plugin.requests[-1]["payload"]["sessionId"] == "other"


def test_a_method_without_an_envelope_session_sends_null(plugin, client):
    client.call(methods.GET_ACTION_RESULT)
    assert [sent["sessionId"] for sent in plugin.requests] == [None]


def test_a_read_follows_the_game_into_a_new_session(plugin, client):
    client.call(methods.GET_SESSION_STATE)
    plugin.session = "s2"
    client.call(methods.GET_PLAYER_STATE)
    assert [sent["sessionId"] for sent in plugin.requests] == [None, "s1", None, "s2"]


def test_a_commit_is_never_sent_twice(plugin, client):
    client.call(methods.GET_SESSION_STATE)
    plugin.session = "s2"
    with pytest.raises(
        BridgeRefused, match=r"commit_save was refused with STALE_SESSION \(retryable\): gone"
    ) as caught:
        client.call(methods.COMMIT_SAVE)
    assert (caught.value.code, caught.value.retryable, caught.value.message) == ("STALE_SESSION", True, "gone")
    assert plugin.called.count("commit_save") == 1


def test_a_refusal_stands_if_the_session_has_not_changed(plugin, client):
    client.call(methods.GET_SESSION_STATE)
    with pytest.raises(BridgeRefused):
        client.call(methods.GET_PLAYER_STATE, session_id="other")
    assert plugin.called.count("get_player_state") == 1


def test_the_menu_is_not_remembered(plugin, client):
    plugin.session = plugin.planet = None
    client.call(methods.GET_PLAYER_STATE)
    plugin.session, plugin.planet = "s1", 104
    client.call(methods.GET_PLAYER_STATE)
    assert plugin.requests[-1]["payload"] == {"planetId": 104}


def test_a_raw_call_fills_in_only_what_is_absent_in_any_case(plugin, client):
    assert client.call_raw("commit_save", {"PLANETID": "x", "odd": 1}) == {"planToken": PLAN_TOKEN}
    assert plugin.requests[-1]["payload"] == {"sessionId": "s1", "PLANETID": "x", "odd": 1}


def test_a_raw_call_can_name_any_method(plugin, client):
    client.call_raw("fly_to_the_moon")
    assert plugin.called == ["fly_to_the_moon"]


def test_a_request_of_the_wrong_type_is_not_sent(client):
    with pytest.raises(TypeError, match="takes a PrepareMoveRequest, not a PrepareSaveRequest"):
        client.call(methods.PREPARE_MOVE, types.PrepareSaveRequest())


@pytest.mark.parametrize(("keep", "connections"), [(False, 3), (True, 1)])
def test_each_call_connects_unless_the_connection_is_kept(plugin, keep, connections):
    with Client(InProcessTransport(plugin), keep_connection=keep) as client:
        for _ in range(3):
            client.call(methods.GET_BRIDGE_STATUS)
    assert plugin.connections == connections


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda reply: None, "closed with no reply"),
        (lambda reply: b"{", "malformed"),
        (lambda reply: json.dumps({**reply, "requestId": "other"}).encode(), "is to request other"),
        (lambda reply: json.dumps({**reply, "result": None}).encode(), "neither a result nor an error"),
    ],
)
def test_an_unusable_reply_is_explained(plugin, client, spoil, cause):
    plugin.spoil = spoil
    with pytest.raises(BridgeUnavailable, match=cause):
        client.call(methods.GET_BRIDGE_STATUS)


def test_a_refused_handshake_is_traced_without_its_token(plugin, client):
    plugin.accepts = False
    with pytest.raises(BridgeUnavailable, match="handshake"):
        client.call(methods.GET_BRIDGE_STATUS)
    (exchange,) = client.trace
    assert str(exchange).endswith("< (no reply)")
    assert '"authToken":"<token ' in exchange.request


def test_the_trace_is_bounded_and_hides_a_token_wherever_it_turns_up(plugin):
    client = Client(InProcessTransport(plugin), trace_length=2)
    client.call(methods.PREPARE_SAVE)
    client.call_raw("echo", {"note": f"{PLAN_TOKEN} {AUTH_TOKEN}"})
    prepare, echo = client.trace
    assert PLAN_TOKEN not in repr(client.trace)
    assert AUTH_TOKEN not in repr(client.trace)
    assert json.loads(prepare.response)["result"]["planToken"] in echo.request


def test_redaction_works_on_a_cut_frame():
    assert "RRR" not in redact('{"RESUMETOKEN" : "' + "R" * 30)
