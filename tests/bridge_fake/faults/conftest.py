import pytest


@pytest.fixture
def line(start_game):
    return start_game("iron-line")


@pytest.fixture(params=[False, True], ids=["in process", "socket"])
def either(request, start_game):
    return start_game("iron-line", socket=request.param)
