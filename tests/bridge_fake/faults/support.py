from contextlib import contextmanager

import pytest

from bridge_fake.client import BridgeRefused
from bridge_fake.protocol import methods as m

DEPOT, IRON_ORE, IRON_INGOT, STONE = 2101, 1001, 1101, 1005


@contextmanager
def refused(code):
    with pytest.raises(BridgeRefused) as caught:
        yield
    assert caught.value.code == code


def plan_depot(game):
    return game.player.routine.prepare(m.PREPARE_BUILD, building_item_id=DEPOT)


def fired(game):
    return [report.fired for report in game.control.faults()]


def state(game):
    return game.player.routine.session()
