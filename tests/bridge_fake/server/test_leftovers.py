"""What a fake clears away when an earlier one was killed, and what it leaves."""

import shutil
import subprocess
import sys

import pytest

from bridge_fake.server.runtime import open_runtime
from bridge_fake.server.system import system

KILLED = """
import os, pathlib, sys
from bridge_fake.server import runtime
runtime.system.temporary_root = lambda: pathlib.Path(sys.argv[1])
with runtime.open_runtime(pathlib.Path(sys.argv[2])):
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(system, "temporary_root", lambda: tmp_path / "temp")
    return tmp_path / "temp"


def start_another_fake():
    with open_runtime(None):
        pass


def abandoned_home(tmp_path):
    with open_runtime(None) as runtime:
        shutil.copytree(runtime.home, tmp_path / "kept")
    return (tmp_path / "kept").rename(runtime.home)


def test_a_killed_fakes_home_goes_and_the_users_folder_that_it_links_to_stays(root, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "notes").write_text("mine")
    subprocess.run([sys.executable, "-c", KILLED, root, tmp_path / "run"], check=False)
    assert len(list(root.iterdir())) == 1
    start_another_fake()
    assert (list(root.iterdir()), (tmp_path / "run" / "notes").read_text()) == ([], "mine")


def test_a_live_home_a_copy_of_it_and_a_folder_of_like_name_stay(root):
    (root / "spheresim-notes").mkdir()
    with open_runtime(None) as live:
        shutil.copytree(live.home, root / "spheresim-backup")
        before = set(root.rglob("*"))
        start_another_fake()
        assert set(root.rglob("*")) == before


def test_another_users_home_stays(root, tmp_path, monkeypatch):
    home = abandoned_home(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(system, "is_ours", lambda folder: folder != home)
        start_another_fake()
    assert home.exists()
    start_another_fake()
    assert not home.exists()
