"""Plays a scenario's steps and says how it went."""

import json
import re
from collections.abc import Sequence
from time import perf_counter

from scenarios.errors import Unmet
from scenarios.game import Game
from scenarios.modules import Module
from scenarios.results import Failure, Result
from scenarios.source import Source
from scenarios.steps.verb import Stage

_REQUESTS_SHOWN = 5
_LONGEST_LINE = 600
_ROUTINE_HEADER = re.compile(r'"protocolVersion":1,"messageType":"re\w+","requestId":"0{8}-[0-9a-f-]+",')


def run(source: Source, *, socket: bool = True, modules: Sequence[Module] = ()) -> Result:
    """Starts a fake for one scenario, plays it and stops the fake."""
    with Game(source, socket=socket, modules=modules) as game:
        return play(source, game)


def play(source: Source, game: Game) -> Result:
    """Stops at the first step that does not hold. A mistake in the file raises `BadInput`."""
    steps, document = source.steps(), source.document
    stage = Stage(game.player, game.control)
    started, failure, held = perf_counter(), None, 0
    for index, step in enumerate(steps):
        try:
            with document.blamed("steps", index):
                step.play(stage)
        except Unmet as unmet:
            failure = Failure(
                file=document.origin,
                line=document.line(("steps", index, *unmet.where)),
                step=index + 1,
                text=_one_line(document.at(("steps", index))),
                subject=unmet.subject,
                expected=unmet.expected,
                actual=unmet.actual,
                requests=_last_requests(game),
            )
            break
        held += 1
    ticks = game.world.tick if game.world else 0
    return Result(source.name, failure is None, len(steps), held, ticks, round(perf_counter() - started, 3), failure)


def _last_requests(game: Game) -> list[str]:
    def clipped(line: str) -> str:
        line = _ROUTINE_HEADER.sub("", line, count=1)
        return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..."

    return ["\n".join(map(clipped, str(exchange).splitlines())) for exchange in game.client.trace[-_REQUESTS_SHOWN:]]


def _one_line(step: object) -> str:
    return json.dumps(step, ensure_ascii=False).replace('"', "").removeprefix("{").removesuffix("}")
