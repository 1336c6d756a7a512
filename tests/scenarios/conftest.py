import pytest

from bridge_fake.protocol.descriptor import DATA_VARIABLE, DESCRIPTOR_VARIABLE
from scenarios.world.cache import FOLDER_VARIABLE


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    """No test touches the user's cache, or finds a game that the user is running."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv(DATA_VARIABLE, str(tmp_path / "data"))
    monkeypatch.delenv(DESCRIPTOR_VARIABLE, raising=False)
    monkeypatch.chdir(tmp_path)
