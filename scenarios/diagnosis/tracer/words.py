"""A diagnosis in plain words, and as JSON. Names are the game's own, in its language."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bridge_fake.protocol.vocabulary import FactoryBufferRole
from bridge_fake.protocol.vocabulary import FactoryComponentKind as Part
from scenarios.diagnosis.causes import HORIZON_MINUTES, Kind
from scenarios.diagnosis.tracer import stores
from scenarios.diagnosis.tracer.evidence import Finding
from scenarios.diagnosis.tracer.solving import NEARLY
from scenarios.diagnosis.tracer.survey import STORES
from scenarios.diagnosis.tracer.trace import Diagnosis

_MOST_NAMED = 4
_KILOWATTS_PER_JOULE_A_TICK = 60 / 1000


class Wording(NamedTuple):
    """`objects` are all that are at fault, `figure` is the first suspect's, and `short` is the shortfall."""

    fault: str
    repair: str


WORDINGS = {
    Kind.VEIN_EXHAUSTED: Wording(
        "{objects}: the veins are used up or nearly so, with {figure} {item} left under the first",
        "Put miners on live veins, for {short} {item} a minute, and lead them onto the old belt",
    ),
    Kind.SOURCE_EMPTY: Wording(
        "{objects}: {figure} {item} in stock, and nothing brings more",
        "Stock it, or build a supply of {short} {item} a minute",
    ),
    Kind.TOO_FEW_MACHINES: Wording(
        "{objects} and the like cannot make enough {item}, even flat out. This one makes {figure} a minute",
        "Add or upgrade machines, for {short} more {item} a minute",
    ),
    Kind.SUPPLY_DIVERTED: Wording(
        "{objects}: {item} is drawn off here before it reaches the chain",
        "Idle or slow that branch by {short} {item} a minute, as with a filter for something else, or make more",
    ),
    Kind.RECIPE_UNSET: Wording(
        "{objects}: no recipe is set, where the chain needs {item}", "Set the recipe that makes {item}"
    ),
    Kind.NOT_FED: Wording("{objects}: no sorter brings {item}", "Build a sorter that brings {item}"),
    Kind.NO_EXIT: Wording("{objects}: no sorter takes out the {item}", "Build a sorter that takes {item} away"),
    Kind.WRONG_FILTER: Wording("{objects}: filtered for {other}, where {item} has to pass", "Set the filter to {item}"),
    Kind.SORTER_TOO_SLOW: Wording(
        "{objects}: too slow for the {item} that has to pass. The slowest carries {figure} a minute",
        "Upgrade, shorten or double each of them. The slowest has to carry {short} more a minute",
    ),
    Kind.BELT_TOO_SLOW: Wording(
        "{objects}: the belt carries {figure} a minute, which is too few for the {item}",
        "Upgrade the belt or lay a second, for {short} more a minute",
    ),
    Kind.BELT_BROKEN: Wording("{objects}: the way has a gap here", "Close it with a belt or a sorter"),
    Kind.BELT_CONTAMINATED: Wording(
        "{objects}: {item} gets onto a belt from which nothing takes it, and stops all behind it",
        "Filter the sorter that lets it in, and take the {item} off the belt and out of its stores",
    ),
    Kind.STORAGE_LOCKED: Wording(
        "{objects}: no room for {item}, because {other} fills it",
        "Empty a grid and reserve it for {item}, or give {item} a store of its own",
    ),
    Kind.BYPRODUCT_BLOCKED: Wording(
        "{objects}: the by-product {item} backs up from here, and a full output stops the other product too",
        "Give {short} more {item} a minute a use that does not depend on the power load. Emptying a store is no cure",
    ),
    Kind.NO_DEMAND: Wording(
        "{objects}: {item} backs up from here, now or within {horizon} minutes, because too little of it is used",
        "Give {short} more {item} a minute a use, such as research for a matrix, or somewhere to go",
    ),
    Kind.STATION_BELT_BLOCKED: Wording(
        "{objects}: {item}, for which the station has no room, stops the belt into it",
        "Give each item a belt of its own. A higher limit for {item} only puts it off",
    ),
    Kind.STATION_PORT_UNSET: Wording(
        "{objects}: an output port has no slot selected, so no {item} leaves", "Select the slot of {item} for that port"
    ),
    Kind.STATION_NO_ROUTE: Wording(
        "{objects}: no station in range supplies {item} to one that demands it",
        "Set one slot to local supply and the other to local demand, within the drones' range",
    ),
    Kind.STATION_NO_CARRIERS: Wording("{objects}: neither has a drone to carry {item}", "Put drones into either"),
    Kind.IMPORT_STALLED: Wording(
        "{objects}: only {figure} {item} in stock, and no vessel is bringing more",
        "See to the supply, the vessels and their energy. Diagnose {item} on the planet that it comes from",
    ),
    Kind.UNPOWERED: Wording(
        "{objects}: outside every pole's cover", "Build a pole nearby. A sorter needs cover where it picks up"
    ),
    Kind.POWER_SHORTAGE: Wording("The network of {objects} lacks {kilowatts} kW", "Add generators"),
    Kind.OUT_OF_FUEL: Wording(
        "{objects}: out of fuel or burning the last, and the network lacks {kilowatts} kW",
        "Bring fuel, or add other generators",
    ),
    Kind.STATION_RECHARGE: Wording(
        "{objects}: its recharge leaves the network {kilowatts} kW short",
        "Lower its charging limit, or add generators",
    ),
    Kind.GRID_SPLIT: Wording(
        "{objects} are on separate networks. The first lacks {kilowatts} kW, and the second has power to spare",
        "Join them with poles",
    ),
}
_NO_MAKER = Wording("Nothing on this planet makes {item}", "Build a machine or a miner for it")


class Explanation(NamedTuple):
    kind: Kind
    object_ids: list[int]
    item_id: int | None
    fault: str
    evidence: list[str]
    minutes_left: float | None
    repair: str


class Explainer:
    def __init__(self, diagnosis: Diagnosis, labels: Mapping[int, str]) -> None:
        """`labels` are the user's own names for objects."""
        self.diagnosis, self.graph, self.labels = diagnosis, diagnosis.graph, labels
        self.causes = [self._explain(finding) for finding in diagnosis.findings]

    def as_data(self) -> dict[str, object]:
        it = self.diagnosis
        return {
            "item_id": it.item_id,
            "wanted_per_minute": round(it.wanted, 3),
            "sustained_per_minute": round(it.sustained, 3),
            "measured_per_minute": it.measured,
            "causes": [{"object_id": next(iter(each.object_ids), 0), **each._asdict()} for each in self.causes],
            "notes": list(self._notes()),
        }

    def lines(self) -> Iterator[str]:
        it = self.diagnosis
        measured = "" if it.measured is None else f" The planet made {_number(it.measured)} a minute in the last 10 s."
        rates = f"{_number(it.wanted)} a minute wanted, and the factory can keep up {_number(it.sustained)}"
        yield f"{self._item(it.item_id)}: {rates}.{measured}" if it.capacity else f"{self._item(it.item_id)}:"
        for number, cause in enumerate(self.causes, 1):
            yield f"\nCause {number} ({cause.kind}). {cause.fault}"
            yield from (f"  - {line}" for line in cause.evidence)
            if cause.minutes_left:
                yield f"  The stock or the room on the way lasts about {_number(cause.minutes_left)} more minutes."
            yield f"  Repair: {cause.repair}"
        if not self.causes:
            yield "No cause found."
        yield from (f"\n{note}" for note in self._notes())

    def _notes(self) -> Iterator[str]:
        it, graph = self.diagnosis, self.graph
        if it.looks_short and not it.findings:
            yield "It makes less than that just now, which its layout does not explain. It may still be starting up."
        for (node, item_id), minutes in it.draining.items():
            yield f"At this pace {self._object(node)} has {self._item(item_id)} for {_number(minutes)} minutes."
        for node, item_id in it.unseen_supplies:
            yield f"Assumed: {self._item(item_id)} keeps coming to the open start of {self._object(node)}."
        for node in it.importers:
            yield f"Nothing here makes it, but {self._state(node, it.item_id)} Diagnose it where it is made."
        if it.left_out and any(each.kind is Kind.TOO_FEW_MACHINES for each in it.findings):
            last = it.left_out[-1]
            yield f"The first in line take all, and {self._object(last)} goes without. --at {last} shows to whom."
        if it.findings and 0 < it.wanted < NEARLY * it.capacity:
            yield f"Its makers could give {_number(it.capacity)} a minute. --rate shows what a higher rate would take."
        if not graph.survey.minutes_watched:
            yield "Too little game time passed to see stock trends. --watch waits for them."

    def _explain(self, finding: Finding) -> Explanation:
        first, objects = finding.suspects[0], finding.objects
        named = [self._object(each) for each in objects[:_MOST_NAMED]]
        named += [f"{len(objects) - _MOST_NAMED} more"] * (len(objects) > _MOST_NAMED)
        words = {
            "objects": " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:]))),
            "item": self._item(first.item_id),
            "other": self._item(int(first.figure)),
            "figure": _number(first.figure),
            "kilowatts": _number(first.figure * _KILOWATTS_PER_JOULE_A_TICK),
            "short": _number(finding.shortfall),
            "horizon": HORIZON_MINUTES,
        }
        fault, repair = (f"{text.format_map(words)}." for text in (WORDINGS[finding.kind] if objects else _NO_MAKER))
        evidence = list(dict.fromkeys(filter(None, (self._state(*spot) for spot in finding.trail))))
        if network := finding.network:
            capacity, required = (
                _number(each * _KILOWATTS_PER_JOULE_A_TICK) for each in (network.capacity, network.required)
            )
            served = f"{network.served:.0%}"
            evidence.append(f"Network {network.id} has {capacity} kW, is asked for {required}, and serves {served}.")
        minutes = finding.minutes_left and round(finding.minutes_left, 1)
        return Explanation(finding.kind, objects, first.item_id or None, fault, evidence, minutes, repair)

    def _state(self, node: int, item_id: int) -> str | None:
        """What was seen at one step of a trail."""
        graph, name, item = self.graph, self._object(abs(node)), self._item(item_id)
        if lane := graph.lane_of.get(node):
            cargo = " and ".join(map(self._item, sorted(lane.cargo)))
            return (
                f"The belt that ends at {self._object(lane.belts[-1])} {f'carries {cargo}' if cargo else 'is empty'}."
            )
        if graph.kind(node) in STORES:
            trend = stores.trend(graph, node, item_id)
            change = f", and {'gains' if trend > 0 else 'loses'} {_number(abs(trend))} a minute" if trend else ""
            return f"{name} holds {stores.stock(graph, node)[item_id]:,} {item}{change}."
        if graph.kind(node) not in (Part.ASSEMBLER, Part.LAB, Part.MINER):
            return None
        entity = graph.entity(node)
        inputs, outputs = (
            ", ".join(f"{each.count} {each.name}" for each in entity.buffers if each.role in roles)
            for roles in ([FactoryBufferRole.INPUT], [FactoryBufferRole.OUTPUT, FactoryBufferRole.MINED_OUTPUT])
        )
        holds = " and ".join(f"{what} {where}" for what, where in ((inputs, "in"), (outputs, "out")) if what)
        return f"{name} {'is working' if entity.is_working else 'stands still'}{f', with {holds}' if holds else ''}."

    def _object(self, object_id: int) -> str:
        label = f" ({self.labels[object_id]})" if object_id in self.labels else ""
        return f"{self.graph.survey.entities[object_id].name} #{object_id}{label}"

    def _item(self, item_id: int) -> str:
        item = self.graph.survey.items.get(item_id)
        return item.name if item else "something else"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 0.005 else "0"
