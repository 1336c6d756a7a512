from functools import partial

import pytest

from tests.bridge_fake.factories import BELT, SMELTER, add_vein, build
from tests.bridge_fake.support import refused

LISTS = {"list_factory_entities": "entities", "list_resource_nodes": "nodes", "list_assemblers": "assemblers"}


@pytest.fixture(params=LISTS)
def page(request, bridge):
    """One page of a listing of five rows."""
    for east in range(5):
        build(bridge.world, SMELTER, east * 4)
        add_vein(bridge.world, east=east)
    return partial(bridge.call, request.param, limit=2)


def rows(reply):
    return next(getattr(reply, name) for name in LISTS.values() if hasattr(reply, name))


def test_later_pages_come_from_the_frozen_copy_and_can_be_read_again(bridge, page):
    whole = rows(page(limit=5))
    first = page(cursor=" ")
    bridge.world.factory.remove(5)
    bridge.world.factory.planet.mine(4, 1)
    bridge.world.mecha.walk_to(bridge.world.factory.planet.veins[5].position)
    bridge.advance(60)
    second = page(cursor=first.next_cursor)
    third = page(cursor=second.next_cursor)
    assert rows(first) + rows(second) + rows(third) == whole
    assert third.next_cursor is None
    assert page(cursor=first.next_cursor) == second


def test_a_snapshot_lives_a_minute_from_its_capture(bridge, page):
    cursor = page().next_cursor
    bridge.advance(3599)
    cursor = page(cursor=cursor).next_cursor
    bridge.advance(1)
    with refused("STALE_CURSOR", retryable=True):
        page(cursor=cursor)


def test_an_unknown_cursor_is_stale_but_the_limit_is_checked_first(page):
    with refused("STALE_CURSOR", retryable=True):
        page(cursor="unknown")
    with refused("INVALID_REQUEST", retryable=False):
        page(cursor="unknown", limit=101)


def test_a_cursor_is_bound_to_its_limit_and_session(bridge, page):
    cursor = page().next_cursor
    with refused("STALE_CURSOR", retryable=True):
        page(cursor=cursor, limit=3)
    bridge.plugin.game.enter(bridge.world, "again")
    with refused("STALE_CURSOR", retryable=True):
        page(cursor=cursor)


def test_a_cursor_is_bound_to_its_filters_as_they_are_understood(bridge):
    for east in range(3):
        build(bridge.world, BELT, east)
    page = partial(bridge.call, "list_factory_entities", limit=1)
    cursor = page(component_kind="belt").next_cursor
    assert page(cursor=cursor, component_kind=" BELT ").entities[0].object_id == 2
    with refused("STALE_CURSOR", retryable=True):
        page(cursor=cursor)


def test_sixteen_snapshots_fill_a_methods_store_until_they_expire(bridge, page):
    for _ in range(16):
        page(cursor=page(limit=3).next_cursor, limit=3)
    with refused("SERVER_BUSY", retryable=True):
        page()
    assert len(rows(page(limit=5))) == 5
    assert all(bridge.call(other, limit=2).next_cursor for other in LISTS.keys() - page.args)
    bridge.skip(60)
    assert page().next_cursor
