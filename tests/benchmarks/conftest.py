"""Prints every case as a ratio to the baseline of its group, which is the case with `baseline` in its name."""

from collections import defaultdict

import pytest

from scenarios.world.cache import FOLDER_VARIABLE

_groups = defaultdict(list)


@pytest.fixture(scope="package", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def _note_result(request, benchmark):
    yield
    if benchmark.stats:
        _groups[benchmark.group].append((request.node.name, benchmark.stats["median"], benchmark.extra_info))


def pytest_terminal_summary(terminalreporter):
    for group, cases in _groups.items():
        baseline = next((seconds for name, seconds, _ in cases if "baseline" in name), None)
        terminalreporter.write_line(f"\n{group}", bold=True)
        for name, seconds, extra in cases:
            ratio = f"{seconds / baseline:9.2f} x" if baseline else " " * 11
            notes = (f"{key} {round(value, 2) if isinstance(value, float) else value}" for key, value in extra.items())
            terminalreporter.write_line(f"{1000 * seconds:11.3f} ms {ratio}  {name}  {', '.join(notes)}".rstrip())
