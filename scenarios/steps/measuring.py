"""Steps that ask Overseer and Governor."""

from typing import Annotated, Literal

from pydantic import Field

from bridge_fake.protocol.codec import to_plain
from scenarios.files.spec import ItemId, Number, OneOrMore, RecipeId, Spec, Ticks
from scenarios.steps.places import Thing
from scenarios.steps.verb import Reply, Stage, verb

Items = Annotated[OneOrMore[ItemId], Field(min_length=1)]
Things = Annotated[OneOrMore[Thing], Field(min_length=1)]


class Proposal(Spec):
    item: ItemId
    rate: Number = Field(description="The target, a minute")
    line: Things = Field(description="Every machine that makes the item, and whatever a copy is to include")
    tolerance: Number = 0.1
    ticks: Ticks = Field(36_000, description="How long the target must hold")
    period: Literal[600, 3600] = 600
    supplies: OneOrMore[ItemId] = Field([], description="What comes from outside, besides raw materials")
    recipes: dict[ItemId, RecipeId] = Field({})


class Validation(Spec):
    line: OneOrMore[Thing] = Field([], description="The selection from now on")


@verb
def oversee(stage: Stage, wanted: Items) -> Reply:
    return stage.player.overseer.diagnose(*wanted)


@verb
def tally(stage: Stage, wanted: Items) -> Reply:
    overseer = stage.player.overseer
    rows = [(row, overseer.tallies[row.item_id]) for row in overseer.tally(*wanted)]
    return {
        "ticks": min(so_far.ticks for _, so_far in rows),
        "production": [
            to_plain(row) | {"atLeast": so_far.at_least, "atMost": so_far.at_most, "perMinute": so_far.per_minute}
            for row, so_far in rows
        ],
    }


@verb
def stock(stage: Stage, things: Things) -> Reply:
    objects, held = stage.player.overseer.stock(things)
    return {"objects": objects, "items": [{"itemId": item_id, "count": held[item_id]} for item_id in sorted(held)]}


@verb
def propose(stage: Stage, it: Proposal) -> Reply:
    return stage.player.governor.propose(
        it.item,
        it.rate,
        it.line,
        tolerance=it.tolerance,
        ticks=it.ticks,
        period=it.period,
        supplies=it.supplies,
        choices=it.recipes,
    )


@verb
def verify(stage: Stage, it: Validation) -> Reply:
    return stage.player.governor.verify(it.line)
