"""How much was made over many ticks, from samples that each count only the last 600."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from simgame.clock import TICKS_PER_MINUTE


class Counted(NamedTuple):
    after: int
    last: int
    made: int


@dataclass(slots=True)
class Tally:
    """Windows overlap, and it is not known where in a window an item was made, so the total has two bounds."""

    windows: list[Counted] = field(default_factory=list)
    """Since the last tick that no window covered."""
    at_least: int = 0
    at_most: int = 0

    def add(self, window: Counted) -> None:
        if self.windows and not self.windows[-1].after <= window.after <= self.windows[-1].last:
            self.windows.clear()
        self.windows.append(window)
        start, end = self.windows[0].after, window.last
        self.at_least, self.at_most = self._least_rise(start, end), -self._least_rise(end, start)

    @property
    def ticks(self) -> int:
        return self.windows[-1].last - self.windows[0].after

    @property
    def per_minute(self) -> float:
        """The rate that is certain."""
        return self.at_least * TICKS_PER_MINUTE / self.ticks

    def _least_rise(self, origin: int, goal: int) -> int:
        """The running total never falls, and each window fixes its rise between two ticks: a longest path."""
        marks = sorted({tick for window in self.windows for tick in window[:2]})
        onward = sorted([*self.windows, *((tick, later, 0) for tick, later in pairwise(marks))])
        steps = onward + [(last, after, -made) for after, last, made in reversed(self.windows)]
        least = {origin: 0}
        for _ in marks:
            before = least.copy()
            for here, there, rise in steps:
                if here in least and (there not in least or least[here] + rise > least[there]):
                    least[there] = least[here] + rise
            if least == before:
                break
        return least[goal]
