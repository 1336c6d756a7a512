import pytest

from tests.bridge_fake.support import refused, small_world

WITH_PLANET = [
    "get_power_summary",
    "get_recipe_catalog",
    "list_resource_nodes",
    "inspect_resource_node",
    "list_factory_entities",
]
READS = [*WITH_PLANET, "inspect_factory_entity", "get_build_catalog", "list_assemblers", "inspect_assembler"]


@pytest.mark.parametrize("method", READS)
def test_a_read_needs_a_world_that_is_owned_its_session_and_a_planet_in_that_order(menu, method):
    with refused("GAME_NOT_LOADED", retryable=True):
        menu.call(method, envelope_session=None)
    menu.plugin.game.enter(small_world(), None).world.mecha.planet_id = 0
    with refused("SESSION_NOT_OWNED", retryable=False):
        menu.call(method, envelope_session=None)
    menu.session.save_name = "owned"
    with refused("STALE_SESSION", retryable=True):
        menu.call(method, envelope_session=None)
    with refused("NO_LOCAL_PLANET", retryable=True):
        menu.call(method)


@pytest.mark.parametrize("method", WITH_PLANET)
def test_a_read_of_another_planet_is_stale(bridge, method):
    with refused("STALE_STATE", retryable=True):
        bridge.call(method, planet_id=103)


def test_a_prepare_is_gated_in_its_own_order_and_words(menu):
    wrong = {"envelope_session": "other", "planet_id": 103}
    with refused("STALE_STATE", retryable=False):
        menu.prepare("save", state_hash_version=2, **wrong)
    with refused("GAME_NOT_LOADED", retryable=True):
        menu.prepare("save", **wrong)
    menu.plugin.game.enter(small_world(), None)
    with refused("SESSION_NOT_OWNED", retryable=False):
        menu.prepare("save", **wrong)
    menu.session.save_name = "owned"
    with refused("STALE_SESSION", retryable=False):
        menu.prepare("save", **wrong)
    with refused("NO_LOCAL_PLANET", retryable=False):
        menu.prepare("save", planet_id=103)
