"""A save whose checksum holds, and whose contents contradict each other or the catalog."""

import pytest

from simgame.save import UnreadableSave, loads_checked
from tests.inputs import samples

GEAR = 1201


def first(data, *keys):
    """The first mapping, at any depth, that has these keys."""
    waiting = [data]
    for value in waiting:
        if isinstance(value, dict) and value.keys() >= set(keys):
            return value
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    raise LookupError(keys)


def refusal(data):
    with pytest.raises(UnreadableSave, match="the save is damaged") as caught:
        loads_checked(samples.as_save(data))
    return str(caught.value)


@pytest.mark.parametrize(
    ("keys", "changes", "cause"),
    [
        pytest.param(["package"], {"planet_id": 101}, "on planet 101, which is missing", id="planet"),
        pytest.param(["runs_left"], {"served": {}}, "does not match its recipe", id="replicator"),
        pytest.param(["amount", "group"], {"item_id": GEAR}, "an item that is not mined", id="vein"),
        pytest.param(["fronts"], {"fronts": [9], "cargo": [[1, 1, 0]]}, "cargo of path", id="cargo"),
        pytest.param(["input_inc"], {"input_inc": [0] * 9}, "do not fit it", id="machine"),
        pytest.param(["selectors", "slots"], {"slots": [{"item_id": GEAR, "count": -1}]}, "not fit it", id="station"),
        pytest.param(["slot"], {"slot": {"item_id": GEAR, "count": -1}}, "do not fit it", id="advanced miner"),
        pytest.param(["stage"], {"count": -1}, "do not fit it", id="sorter"),
        pytest.param(["input_on"], {"fluid_id": 0, "count": 5}, "do not fit it", id="tank"),
        pytest.param(["fuel_count"], {"fuel_count": -1}, "do not fit it", id="burner"),
        pytest.param(["next_vein"], {"stock": -1}, "do not fit it", id="miner"),
        pytest.param(["stage"], {"filter_id": 1}, "no filter_id can be 1", id="filter"),
        pytest.param(["wind"], {"wind": -3e38}, "no wind can be -3e+38", id="wind"),
    ],
)
def test_one_wrong_value_is_named(keys, changes, cause):
    data = samples.saved()
    first(data, *keys).update(changes)
    assert cause in refusal(data)


@pytest.mark.parametrize(("holder", "cause"), [("package", "the mecha holds"), ("inventory", "do not fit it")])
def test_a_negative_stack(holder, cause):
    data = samples.saved()
    first(first(data, holder)[holder], "count").update(item_id=GEAR, count=-1)
    assert cause in refusal(data)


def test_a_link_to_nothing():
    data = samples.saved()
    first(data, "links")["links"]["13"] = [True, 9999, 0]
    assert "linked to one that is missing" in refusal(data)
