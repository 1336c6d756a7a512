"""The diagnosers that come with spheresim, by name."""

from scenarios.diagnosis.causes import Diagnoser
from scenarios.diagnosis.overseer import overseer
from scenarios.diagnosis.rate_only import rate_only

DIAGNOSERS: dict[str, Diagnoser] = {"overseer": overseer, "rate-only": rate_only}
