"""`replay` and `lookup` on long recordings, beside a process that only parses the lines."""

import sys
from pathlib import Path
from uuid import UUID

import pytest

from tests.benchmarks.support import SPHERESIM, output_of

HEADER, *RECORDS = (Path(__file__).parents[1] / "fixtures/format-1/recording.jsonl").read_text("utf-8").splitlines(True)
ACTION_ID = "a878d314-5f5a-4008-bd63-b2a7e83c2dbd"
PARSE = "import json, sys; print(sum(1 for _ in map(json.loads, open(sys.argv[1], 'rb'))))"


@pytest.fixture(scope="module", params=[10_000, 100_000], ids="{:,} records".format)
def recording(request, tmp_path_factory):
    """One short session, again and again under fresh ids."""
    path, session = tmp_path_factory.mktemp("recording") / "long.jsonl", "".join(RECORDS)
    with path.open("w", encoding="utf-8") as file:
        file.write(HEADER)
        for number in range(request.param // len(RECORDS)):
            fresh = session.replace(ACTION_ID, str(UUID(int=number))).replace("00000000-0000-4", f"{number:08}-0000-4")
            file.write(fresh.replace("<token 2c93d051", f"<token {number:08}"))
    yield path, f"a recording of {request.param:,} records"
    path.unlink()


@pytest.fixture
def path(benchmark, recording):
    path, benchmark.group = recording
    return path


def test_baseline_parsing_its_lines(benchmark, path):
    assert int(benchmark.pedantic(output_of, (sys.executable, "-c", PARSE, path)))


def test_replay(benchmark, path):
    assert benchmark.pedantic(output_of, (*SPHERESIM, "replay", path))


@pytest.mark.parametrize("indexed", [False, True], ids=["making the index", "indexed"])
def test_lookup(benchmark, path, indexed):
    command = *SPHERESIM, "lookup", path, str(UUID(int=500))
    assert "commit_handcraft" in benchmark.pedantic(output_of, command, warmup_rounds=int(indexed))
