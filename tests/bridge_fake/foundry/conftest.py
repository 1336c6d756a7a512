import pytest

from tests.bridge_fake.blueprints.drafts import Studio


@pytest.fixture
def studio():
    return Studio()
