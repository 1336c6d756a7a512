import pytest

from bridge_fake.server import InProcessFake, Pacing, SocketFake

STILL = Pacing(ticks_per_request=0)


@pytest.fixture
def served():
    with SocketFake(pacing=STILL) as fake:
        yield fake


@pytest.fixture(params=[InProcessFake, SocketFake])
def kind(request):
    return request.param


@pytest.fixture
def fake(kind):
    with kind(pacing=STILL) as fake:
        yield fake
