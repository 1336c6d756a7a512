import json
import os

import pytest

from bridge_fake.client import BridgeUnavailable, Client, ControlClient, find_descriptor
from bridge_fake.client.unix import address
from bridge_fake.protocol import methods
from bridge_fake.server.placeholder import placeholder_process


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    for name in ("SPHEREWRIGHT_BRIDGE_DESCRIPTOR", "LOCALAPPDATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def write(tmp_path):
    with placeholder_process(tmp_path) as process_id:

        def write(name, **changes):
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            content = {"processId": process_id, "bridgeInstanceId": name, "pipeName": f"{tmp_path}/p", "authToken": "t"}
            path.write_text(json.dumps(content | changes))
            return path

        yield write


def test_each_source_outranks_the_ones_after_it(write, tmp_path, monkeypatch):
    def found(*arguments):
        return find_descriptor(*arguments).bridge_instance_id.split("/")[0]

    write(".local/share/Spherewright/runtime/bridge-1.json")
    assert found() == ".local"
    for variable in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        write(f"{variable}/Spherewright/runtime/bridge-1.json")
        monkeypatch.setenv(variable, str(tmp_path / variable))
        assert found() == variable
    monkeypatch.setenv("SPHEREWRIGHT_BRIDGE_DESCRIPTOR", str(write("variable")))
    assert found() == "variable"
    folder = write("folder/bridge-1.json").parent
    assert found(None, folder) == "folder"
    assert found(write("path"), folder) == "path"


def test_a_source_that_is_set_does_not_fall_through(write, tmp_path, monkeypatch):
    write(".local/share/Spherewright/runtime/bridge-1.json")
    monkeypatch.setenv("SPHEREWRIGHT_BRIDGE_DESCRIPTOR", str(tmp_path / "gone.json"))
    with pytest.raises(BridgeUnavailable, match=r"gone\.json: No such file"):
        find_descriptor()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"processId": 0}, "needs a processId"),
        ({"authToken": " "}, "authToken"),
        ({"pipeName": []}, "pipeName is not a valid string"),
        ({"protocolVersion": 2}, "version is 2"),
        ({"processId": os.getpid()}, "not a running DSPGAME"),
        ({"processId": 2**31 - 1}, "stale"),
    ],
    ids=["no process", "blank token", "mistyped", "newer", "another program", "dead"],
)
def test_a_scan_says_why_it_passed_a_descriptor_over(write, tmp_path, changes, cause):
    write("bridge-1.json", **changes)
    with pytest.raises(BridgeUnavailable, match=f"no running game.*{cause}"):
        find_descriptor(runtime_dir=tmp_path)


def test_a_scan_needs_exactly_one_live_game(write, tmp_path):
    write("bridge-1.json", processId=0)
    write("bridge-2.json")
    assert find_descriptor(runtime_dir=tmp_path).bridge_instance_id == "bridge-2.json"
    write("bridge-3.json")
    with pytest.raises(BridgeUnavailable, match="2 games"):
        find_descriptor(runtime_dir=tmp_path)


def test_a_live_descriptor_with_a_dead_pipe_is_unavailable(write):
    with pytest.raises(BridgeUnavailable, match="cannot connect"):
        Client.discover(write("bridge-1.json")).call(methods.GET_BRIDGE_STATUS)


def test_a_game_without_a_control_channel_cannot_be_controlled(write):
    with pytest.raises(BridgeUnavailable, match="no fake is serving"):
        ControlClient.discover(write("bridge-1.json"))


def test_a_plain_pipe_name_is_mapped_as_dotnet_maps_it(monkeypatch):
    monkeypatch.setenv("TMPDIR", "/scratch")
    assert address("Spherewright-1-x") == "/scratch/CoreFxPipe_Spherewright-1-x"
