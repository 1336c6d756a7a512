import pytest

from tests.bridge_fake.actions.build.yard import Yard


@pytest.fixture
def yard():
    return Yard()
