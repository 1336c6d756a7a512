"""Steps that let time pass, and those that look."""

from typing import Annotated

from pydantic import Field

from scenarios.files.spec import MAX_TICKS, ItemId, Number, Spec, Ticks
from scenarios.steps.places import Thing
from scenarios.steps.verb import Reply, Stage, verb
from simgame.clock import TICKS_PER_MINUTE, TICKS_PER_SECOND

_A_YEAR = 365 * 24 * 3600


class Stock(Spec):
    item: ItemId
    inside: Thing | None = Field(None, alias="in", description="A building; else the mecha")


class Rate(Spec):
    item: ItemId
    into: Thing
    ticks: Ticks = Field(TICKS_PER_MINUTE, gt=0)


@verb
def wait(stage: Stage, ticks: Ticks) -> Reply:
    stage.player.wait(ticks)
    return stage.player.routine.session()


@verb
def elapse(stage: Stage, seconds: Annotated[Number, Field(ge=0, le=MAX_TICKS // TICKS_PER_SECOND)]) -> Reply:
    stage.control.elapse(seconds)
    return stage.player.routine.session()


@verb
def skip(stage: Stage, seconds: Annotated[Number, Field(ge=0, le=_A_YEAR)]) -> Reply:
    stage.control.skip(seconds)
    return stage.player.routine.session()


@verb
def inspect(stage: Stage, thing: Thing) -> Reply:
    return stage.player.inspect(thing)


@verb
def count(stage: Stage, it: Stock) -> Reply:
    return {"count": stage.player.count(it.item, it.inside)}


@verb
def measure(stage: Stage, it: Rate) -> Reply:
    return {"perMinute": stage.player.rate(it.item, it.into, it.ticks)}
