"""`techs:` what has been researched."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BeforeValidator

from scenarios.errors import BadInput
from scenarios.files.names import Named, slug
from scenarios.files.spec import Entries, TechId
from simgame.catalog import TECHS
from simgame.mecha.research import prerequisites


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
