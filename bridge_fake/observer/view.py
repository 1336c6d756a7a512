"""What the console is given to show.

Places are in cells of the equator: longitude to the east and latitude to the north. A `stamp` counts changes, so that
whoever has seen one view can ask for only what is newer.
"""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Kind = Literal["step", "request", "action", "fault", "agent"]


class Thing(Struct, omit_defaults=True):
    """A building, a sorter or a prebuild."""

    id: int
    item: int
    kind: str
    at: Point
    cell: tuple[int, int]
    yaw: float
    box: tuple[float, float, float, float]
    """Its left, back, right and front, from where it stands."""
    name: str = ""
    end: Point | None = None
    cover: float = 0


class Run(Struct):
    """The belts of one lane, in the direction of travel."""

    item: int
    ids: list[int]
    points: list[Point]
    """One for each belt, and one more if the last leads to another."""
    level: int
    """The highest that it reaches."""
    name: str


class Layout(Struct):
    """What changes only when something is built or removed."""

    things: list[Thing]
    runs: list[Run]
    lakes: list[tuple[Point, float]]


class Condition(Struct, omit_defaults=True):
    state: str = ""
    item: int = 0
    """What it lacks or cannot get rid of."""
    recipe: str = ""
    network: int = 0
    holds: dict[int, int] = {}


class Deposit(Struct):
    id: int
    item: int
    at: Point
    amount: int


class Planet(Struct):
    id: int
    name: str
    layout: Layout | None
    """None if it is not new."""
    conditions: dict[int, Condition]
    cargo: list[list[tuple[float, int, int]]]
    """For each run: how many belts along, the item, and how many."""
    veins: list[Deposit]
    served: dict[int, float]
    """The share of its demand that each power network meets."""


class Mecha(Struct):
    planet: int
    """0 in space."""
    at: Point
    cell: tuple[int, int]
    joules: float
    holds: dict[int, int]
    drones: list[tuple[Point, str]]


class Reading(Struct):
    """One planet's lifetime totals by item, and its power in watts."""

    made: dict[int, int]
    used: dict[int, int]
    demand: int
    generated: int
    capacity: int


class Sample(Struct):
    stamp: int
    tick: int
    planets: dict[int, Reading]


class Entry(Struct):
    """One line of the timeline."""

    number: int
    stamp: int
    tick: int
    kind: Kind
    title: str
    note: str = ""
    detail: str = ""
    bad: bool = False
    times: int = 1


class View(Struct):
    stamp: int
    tick: int
    activity: str
    """What the game is doing. Away from a world, the planets are those of the last one."""
    agent: dict[str, str]
    planets: list[Planet]
    mecha: Mecha | None
    sample_ticks: list[int]
    """Of all the samples that are kept."""
    samples: list[Sample]
    entries: list[Entry]
    forgotten: dict[Kind, int]
    """The number of the newest entry of each kind that is no longer kept."""
