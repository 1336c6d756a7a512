import pytest

from tests.bridge_fake.plant import Plant
from tests.bridge_fake.support import Bridge, small_world


@pytest.fixture
def bridge():
    """In a small, owned world."""
    return Bridge(small_world())


@pytest.fixture
def menu():
    return Bridge()


@pytest.fixture
def plant(bridge):
    return Plant(bridge)
