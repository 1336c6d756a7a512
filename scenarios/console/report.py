"""The console as one file, with every scenario of a run in it."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile

from bridge_fake.observer.observer import Observer
from bridge_fake.observer.timeline import scrubbed
from bridge_fake.observer.view import View
from scenarios import runner
from scenarios.console.page import MARK, Played, report_page
from scenarios.errors import BadInput
from scenarios.game import Game
from scenarios.modules import Module
from scenarios.results import Failure, Result, step_label
from scenarios.source import Source

_LONGEST_EVIDENCE = 8000


class Report:
    """Refuses, before anything is played, to write over a file that is not an earlier report, or is `taken`."""

    def __init__(self, folder: Path, taken: Sequence[str | None] = ()) -> None:
        self._path = path = folder / "index.html"
        self._runs: list[tuple[Played, View]] = []
        if {path.resolve(), folder.resolve()} & {Path(name).resolve() for name in taken if name}:
            raise BadInput(f"{path}: this is in the way of another output of the command; choose another folder")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            if path.exists() and MARK.encode() not in path.read_bytes():
                raise BadInput(f"{path}: this is not an earlier report, so it is left alone; choose another folder")
        except OSError as error:
            raise BadInput(f"{folder}: cannot hold the report: {error.strerror}") from None

    def add(self, source: Source, result: Result, view: View) -> None:
        title, description = _shown(source.name), _shown(source.file.description)
        failure = _evidence(result.failure) if result.failure else None
        self._runs.append((Played(title, description, result.steps, result.steps_held, result.ticks, failure), view))

    def write(self) -> Path:
        try:
            self._path.write_bytes(report_page(self._runs).encode())
        except OSError as error:
            raise BadInput(f"{self._path}: cannot be written: {error.strerror}") from None
        return self._path


def run_watched(source: Source, modules: Sequence[Module] = ()) -> tuple[Result, View]:
    """Plays a scenario. The view is of an incident's dead end only if it failed there."""
    views: list[View] = []

    def watched(source: Source, game: Game, *phases: str) -> Result:
        observer = Observer.of(game.fake.supervisor)
        result = runner.play(source, game, *phases, observer=observer)
        views.append(observer.view())
        return result

    result = runner.run(source, modules=modules, played_by=watched)
    return result, views[0 if result.passed else -1]


def _shown(text: str) -> str:
    return scrubbed(text, _LONGEST_EVIDENCE)


def _evidence(failure: Failure) -> dict[str, str]:
    texts = {
        "label": step_label(failure.phase, failure.step),
        "place": f"{failure.file}:{failure.line}",
        "text": failure.text,
        "subject": failure.subject,
        "expected": failure.expected,
        "actual": failure.actual,
    }
    return {key: _shown(text) for key, text in texts.items()}
