"""`techs:` and `research:` what has been researched, and what is in the queue."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator

from scenarios.errors import BadInput
from scenarios.files.names import Named, slug, techs
from scenarios.files.spec import Entries, TechId
from simgame.catalog import TECHS
from simgame.mecha.research import Research, prerequisites


def _all_or_a_list(value: object) -> object:
    if not isinstance(value, str):
        return value
    if slug(value) != "all":
        raise BadInput(f"expected 'all' or a list such as [electromagnetism], not {value!r:.60}")
    return [tech.id for tech in TECHS.values() if not tech.obsolete]


Techs = Annotated[Entries[TechId], BeforeValidator(_all_or_a_list, json_schema_input_type=Literal["all"] | list[Named])]


def with_prerequisites(tech_ids: Iterable[int]) -> list[int]:
    """No game has a technology without the ones that lead to it."""
    found, waiting = set(), list(tech_ids)
    while waiting:
        if (tech_id := waiting.pop()) not in found:
            found.add(tech_id)
            waiting += prerequisites(TECHS[tech_id])
    return sorted(found)


def set_research(research: Research, known: Iterable[int], queue: Sequence[int]) -> None:
    """What is queued is still to be researched, and so is all that it leads to; what leads to it is known."""
    granted = with_prerequisites([*known, *queue])
    if queue:
        granted = [tech_id for tech_id in granted if set(queue).isdisjoint(with_prerequisites([tech_id]))]
    research.grant(granted, now=0)
    for index, tech_id in enumerate(queue):
        if not research.enqueue(tech_id):
            cause = "it has no level left, cannot be researched in peace, or needs one that is not ahead of it"
            raise BadInput(f"{techs.name(tech_id)} cannot be queued: {cause}", ("research", index))
