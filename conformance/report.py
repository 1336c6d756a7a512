"""What came of a run, for programs and for people."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from bridge_fake.protocol import methods
from conformance.runner import Outcome, Status
from conformance.tap import Exercised


def as_json(outcomes: Sequence[Outcome], exercised: Exercised) -> dict[str, object]:
    counts = Counter(outcome.status for outcome in outcomes)
    return {
        **{status.value: counts[status] for status in Status},
        "methods": {name: dict(sorted(exercised.by_method.get(name, {}).items())) for name in methods.BY_NAME},
        "error_codes": sorted(exercised.codes),
        "checks": [asdict(outcome) for outcome in outcomes],
    }


def table(exercised: Exercised) -> list[str]:
    """For each method, how many results it gave, and which error codes."""
    width = max(map(len, methods.BY_NAME))
    lines = [f"{'method':{width}}  results  error codes"]
    for name in methods.BY_NAME:
        seen = exercised.by_method.get(name, Counter())
        lines.append(f"{name:{width}}  {seen['ok']:7}  {' '.join(sorted(seen.keys() - {'ok'}))}".rstrip())
    return lines


def summary(outcomes: Sequence[Outcome], exercised: Exercised) -> list[str]:
    counts = Counter(outcome.status for outcome in outcomes)
    reasons = Counter(outcome.reason for outcome in outcomes if outcome.reason)
    touched = exercised.by_method.keys() & methods.BY_NAME.keys()
    known = f", {counts[Status.KNOWN]} known to fail" if counts[Status.KNOWN] else ""
    return [
        *(f"{count:4} skipped: {reason}" for reason, count in reasons.most_common()),
        f"{len(touched)} of {len(methods.BY_NAME)} methods and {len(exercised.codes)} error codes exercised",
        f"{counts[Status.PASSED]} passed, {counts[Status.FAILED]} failed, {counts[Status.SKIPPED]} skipped{known}",
    ]
