"""Input as people save and type it gives the result of clean input, or a message that names the cause."""

import io
import json
from pathlib import Path

import pytest

from bridge_fake.faults.kinds import BadFault, read_fault
from conformance.contract import load, to_schema
from scenarios.game import Game
from tests.inputs import samples
from tests.scenarios.support import complaint, source
from tests.simgame.blueprint.drafts import smelting

FOLDER = Path("我的 文件 (1)")
SCENARIO = """
in_process: true
world:
  techs: ALL
  buildings: [{name: 仓库, item: " Depot MK.I ", at: [5, 5], stock: {铁块: 7}}]
  blueprints: [{file: 蓝图 1.TXT, at: [20, 0]}]
steps:
  - stock: 仓库
    expect: {"items[itemId=Iron Ingot].count": 7}
"""


def from_notepad(name, text):
    """With a BOM, CRLF, white space at the end of each line and blank lines after, under an awkward name."""
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / name).write_bytes((text + "\n\n").replace("\n", " \r\n").encode("utf-8-sig"))
    return FOLDER / name


def test_a_scenario_and_the_blueprint_that_it_names(spheresim):
    from_notepad("蓝图 1.TXT", smelting().text)
    status, out, err = spheresim("run", from_notepad("场景 1.YML", SCENARIO))
    assert (status, err) == (0, "")
    assert "PASS 场景 1" in out


def test_a_blueprint_that_a_mail_program_has_wrapped(spheresim):
    text = smelting().text
    wrapped = from_notepad("蓝图.txt", "\n".join(text[at : at + 72] for at in range(0, len(text), 72)))
    clean, saved = (
        json.loads(spheresim("simulate", each, "--ticks", 600, "--json", "-")[1]) for each in (text, wrapped)
    )
    assert saved | {"seconds": 0} == clean | {"seconds": 0}


def test_a_recording(spheresim):
    saved = from_notepad("录像 1.jsonl", samples.RECORDING.read_text("utf-8"))
    assert spheresim("replay", saved) == (0, "14 records, 0 contract problems\n", "")


def test_a_contract():
    assert load(from_notepad("契约 1.JSON", json.dumps(to_schema(load()), indent=1))).types == load().types


def test_a_contract_whose_version_has_become_text_shows_the_quotes(spheresim):
    assert "format '1'" in spheresim("contract", "export", from_notepad("c.json", '{"x-spheresim-contract": "1"}'))[2]


def test_known_failures(spheresim):
    known = from_notepad("已知 1.txt", "# 已知\n  Reads.Unknown-Action  # 原因")
    status, out, _ = spheresim("conform", "reads.unknown-action", "--in-process", "--known-failures", known)
    assert status == 1
    assert "known failure" in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_payload_from_powershell(spheresim, monkeypatch, encoding):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(' {"ObjectID": 2}\r\n'.encode(encoding))))
    with Game("iron-line", socket=True, runtime_dir=FOLDER):
        status, out, _ = spheresim("call", "inspect_factory_entity", "-", "--runtime-dir", FOLDER)
    assert (status, json.loads(out)["objectId"]) == (0, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("world: {veins: [{item: coal, at: [9, 9], amount: 25,000}]}", "ends the number before '000'"),
        ("world: {player: {inventory: {gear: 1,500}}}", "ends the number before '500'"),
        ("steps:\n- wait\uff1a 60", "full-width colon"),
        ("world: {player: {at: [5\uff0c5]}}", "full-width comma"),
        ("world:\n\u3000seed: 7", "full-width space"),
        ("world:\n\u00a0\u00a0seed: 7", "no-break space"),
        ("world: {player: {at: [\u22125, 5]}}", "replace the minus sign"),
        ("```yaml\nworld: {}\n```", "take out the lines of ```"),
        ("World: {}", "did you mean 'world'"),
    ],
)
def test_a_slip_in_a_world_file_is_named(text, cause):
    assert cause in complaint(source, text)


def test_all_invariants_in_any_case():
    assert source("invariants: All").file.invariants == source("invariants: all").file.invariants


@pytest.mark.parametrize(
    "text",
    [
        "Drop-Reply,Method=commit_build",
        " drop_reply, method = commit_build,\r\n",
        "drop-reply\uff0cmethod=commit_build",
    ],
)
def test_a_fault(text):
    assert read_fault(text).plain() == {"kind": "drop-reply", "method": "commit_build"}


@pytest.mark.parametrize(("text", "value"), [('"a, b"', "a, b"), ("[1, 2]", [1, 2]), ("a[0]", "a[0]")])
def test_a_faults_value_may_hold_commas_and_spaces(text, value):
    assert read_fault(f"wrong-member,value={text},path=result").plain()["value"] == value


@pytest.mark.parametrize("text", ["drop-reply,nth=1,Nth=2", "drop-reply,kind=crash"])
def test_a_faults_setting_does_not_replace_an_earlier_one(text):
    with pytest.raises(BadFault, match="is given twice"):
        read_fault(text)
