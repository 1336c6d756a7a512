"""`spheresim bench`"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scenarios.cli import output, spreading
from scenarios.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console

    from scenarios.bench.results import Outcome
    from scenarios.bench.scoring import Score


def bench(
    diagnosers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DIAGNOSER]...",
            help="A bundled name, MODULE:FUNCTION or FILE.py[:FUNCTION]. Default: the bundled ones.",
        ),
    ] = None,
    commands: Annotated[
        list[str] | None,
        typer.Option("--command", metavar="COMMAND", help="A program that prints its answer as JSON. Repeatable."),
    ] = None,
    seeds: spreading.SeedsOption = "1..100",
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="For a command, on one case.")] = 60,
    min_accuracy: Annotated[float, typer.Option(metavar="0..1", help="Exit with 1 if a diagnoser is below it.")] = 0,
    misses: Annotated[bool, typer.Option("--misses", help="Show each case that a diagnoser got wrong.")] = False,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="With one seed: write its world, to serve.")] = None,
    jobs: spreading.JobsOption = 1,
    scheduler: spreading.SchedulerOption = None,
    json: output.JsonOption = None,
    junit: output.JunitOption = None,
    charts: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw the results there, as PNG.")] = None,
) -> None:
    """Score diagnosers on generated factories whose faults are known."""
    from scenarios.bench import entrants, report, results

    chosen = spreading.seed_range(seeds)
    if not timeout > 0:
        raise BadInput(f"--timeout {timeout:g}: give a number of seconds above 0")
    if not 0 <= min_accuracy <= 1:
        raise BadInput(f"--min-accuracy {min_accuracy:g}: give a share from 0 to 1, such as 0.95")
    entered = entrants.enter(diagnosers or (), commands or (), timeout)
    output.check_destinations(json, junit, save, inputs=entrants.files(entered.values()))
    if charts:
        _prepare_for_charts(charts)
    if save:
        _save(chosen, save)

    with spreading.spread("Diagnosing", partial(results.run_seed, entered), chosen, jobs, scheduler) as finished:
        outcomes = list(finished)
    scores = results.scores(outcomes)
    console = output.console(json, junit)
    _show(console, outcomes, scores, misses=misses)
    if json:
        output.write(json, output.as_json(report.as_json(outcomes, scores)))
    if junit:
        output.write(junit, report.as_junit(outcomes))
    if charts:
        from scenarios.bench.charts import draw

        with _writing(charts):
            draw(scores, charts)
    if below := [name for name, score in scores.items() if score.accuracy.value < min_accuracy]:
        console.print(f"Below the accuracy of {min_accuracy:g}: {', '.join(below)}")
        raise typer.Exit(output.CHECK_FAILED)


def _show(console: "Console", outcomes: "list[Outcome]", scores: "dict[str, Score]", *, misses: bool) -> None:
    from scenarios.bench import report
    from scenarios.bench.scoring import is_right

    if len(outcomes) == 1:
        console.print(*report.story(outcomes[0], scores), sep="\n")
    else:
        for name, score in scores.items():
            console.print(report.confusion(name, score), soft_wrap=False)
            wrong = [each for each in outcomes if not is_right(each.truth, each.sittings[name])]
            first_failure = [each for each in wrong if each.sittings[name].failure][:1]
            for outcome in wrong if misses else first_failure:
                console.print(*report.story(outcome, [name]), "", sep="\n")
    console.print(report.summary(scores), soft_wrap=False)


def _prepare_for_charts(folder: Path) -> None:
    if not find_spec("matplotlib"):
        raise BadInput("--charts needs Matplotlib: pip install '.[charts]'")
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _save(seeds: range, destination: str) -> None:
    from scenarios.bench.generator import generate
    from simgame import save

    if len(seeds) > 1 or destination == output.STDOUT:
        raise BadInput("--save takes one seed and a file: --seeds 7 --save case.save")
    with _writing(path := Path(destination)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(save.dumps(generate(seeds[0]).world()))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
