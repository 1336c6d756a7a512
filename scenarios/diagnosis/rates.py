"""The Overseer's view of the local planet, which every diagnoser reads."""

from collections.abc import Iterable

from bridge_fake.client import Client
from bridge_fake.client.paging import all_pages
from bridge_fake.protocol import methods as m
from bridge_fake.protocol import types as t

WINDOW_TICKS = 600
"""Rates are counted over so many."""
_PLANETS_A_PAGE = 16


def local_production(client: Client, item_ids: Iterable[int]) -> t.OverseerPlanetProductionSnapshot:
    request = t.GetOverseerProductionRequest(item_ids=sorted(item_ids), limit=_PLANETS_A_PAGE)
    planets = (planet for page in all_pages(client, m.GET_OVERSEER_PRODUCTION, request) for planet in page.planets)
    return max(planets, key=lambda planet: planet.is_local_planet)
