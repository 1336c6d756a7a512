"""From a question to a diagnosis."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from bridge_fake.client import Client
from scenarios.diagnosis.causes import Cause, Kind, Question
from scenarios.diagnosis.rates import WINDOW_TICKS
from scenarios.diagnosis.tracer import ends
from scenarios.diagnosis.tracer.evidence import Finding, describe
from scenarios.diagnosis.tracer.graph import FlowGraph
from scenarios.diagnosis.tracer.makers import Maker, find_makers
from scenarios.diagnosis.tracer.missing import Pencil
from scenarios.diagnosis.tracer.model import Model
from scenarios.diagnosis.tracer.solving import NOTHING, Solver
from scenarios.diagnosis.tracer.stations import connect_stations
from scenarios.diagnosis.tracer.survey import TICKS_PER_MINUTE, Survey
from scenarios.diagnosis.tracer.suspects import Suspect

_CLEARLY_LESS = 0.75


@dataclass(slots=True)
class Diagnosis:
    """Rates are a minute."""

    graph: FlowGraph
    item_id: int
    wanted: float
    measured: float | None
    """On the whole planet, over the Overseer's window. None if it would not tell."""
    sustained: float = 0
    """What the factory as built can keep up, once its stock is gone."""
    findings: list[Finding] = field(default_factory=list)
    looks_short: bool = False
    """Whether the measured rate is too low to be put down to the short window."""


def tracer(question: Question) -> list[Cause]:
    diagnosis = trace(question.client, question.item_id, question.per_minute, question.advance)
    return [Cause(each.kind, each.suspects[0].objects[0]) for each in diagnosis.findings]


def trace(
    client: Client,
    item_id: int,
    per_minute: float | None,
    advance: Callable[[int], object],
    watch_ticks: int = WINDOW_TICKS,
    at: Collection[int] = (),
) -> Diagnosis:
    """With `at`, only those makers of the item count.

    Without `per_minute`, the wanted rate is all that its makers can give, or all that its takers can use if that is less.
    """
    survey = Survey(client)
    graph, makers = _lay_out(survey, item_id)
    survey.watch(advance, watch_ticks)
    survey.measure(item_id)
    measured = survey.rates[item_id].actual_production_per_minute if survey.rates else None
    chosen = {graph.node_of.get(object_id) for object_id in at}
    targets = [maker for maker in makers if item_id in maker.gives and (not at or maker.node in chosen)]
    if not targets:
        none = Finding(Kind.TOO_FEW_MACHINES, [Suspect(Kind.TOO_FEW_MACHINES, item_id, (0,))], per_minute or 0)
        return Diagnosis(graph, item_id, per_minute or 0, measured, findings=[none])

    solver = Solver(Model(graph, makers, targets, item_id), targets)
    wanted = per_minute or _natural_rate(solver, targets, item_id)
    diagnosis = Diagnosis(graph, item_id, wanted, measured)
    batch = max(maker.gives[item_id] for maker in targets) * TICKS_PER_MINUTE / WINDOW_TICKS
    diagnosis.looks_short = measured is not None and measured + batch * len(targets) < _CLEARLY_LESS * wanted
    faults, values = solver.faults(wanted)
    if not faults and diagnosis.looks_short:
        solver.serve_rivals(only_first=False)
        faults, values = solver.faults(wanted)
    diagnosis.sustained = solver.sustained()
    lacking = max(0.0, 1 - diagnosis.sustained / wanted) if wanted else 0
    diagnosis.findings = [describe(solver.model, targets, fault, values, lacking) for fault in faults]
    return diagnosis


def _lay_out(survey: Survey, item_id: int) -> tuple[FlowGraph, list[Maker]]:
    graph = FlowGraph(survey)
    ends.restrict(graph)
    connect_stations(graph)
    makers = find_makers(graph)
    ends.enter_stock(graph)
    Pencil(graph, makers, item_id).fill_in()
    ends.open_exits(graph, {product for maker in makers for product in maker.gives})
    return graph, makers


def _natural_rate(solver: Solver, targets: list[Maker], item_id: int) -> float:
    capacity = sum(maker.batches * maker.gives[item_id] for maker in targets)
    return demand if (demand := solver.demand()) > NOTHING else capacity
