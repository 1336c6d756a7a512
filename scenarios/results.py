"""What came of a run, as text, JSON and JUnit XML."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from xml.etree import ElementTree

_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True, slots=True)
class Failure:
    file: str
    line: int
    step: int
    text: str
    subject: str
    expected: str
    actual: str
    requests: list[str]
    """The last exchanges on the pipe, without their tokens."""
    phase: str = "steps"
    """The key under which the step is."""

    def __str__(self) -> str:
        noun = "step" if self.phase == "steps" else f"{self.phase} step"
        return "\n".join(
            [
                f"{self.file}:{self.line}: {noun} {self.step}: {self.text}",
                f"  checking  {self.subject}",
                f"  expected  {self.expected}",
                f"  actual    {self.actual}",
                "  last requests:",
                *(f"    {line}" for request in self.requests for line in request.splitlines()),
            ]
        )


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    passed: bool
    steps: int
    steps_held: int
    ticks: int
    """The game's tick at the end."""
    seconds: float
    failure: Failure | None


def as_json(results: Sequence[Result]) -> dict[str, object]:
    passed = sum(result.passed for result in results)
    return {"passed": passed, "failed": len(results) - passed, "scenarios": [asdict(result) for result in results]}


def as_junit(results: Sequence[Result]) -> str:
    failures = sum(not result.passed for result in results)
    seconds = sum(result.seconds for result in results)
    root = ElementTree.Element("testsuites")
    totals = {"tests": str(len(results)), "failures": str(failures), "errors": "0", "time": f"{seconds:.3f}"}
    suite = ElementTree.SubElement(root, "testsuite", totals, name="spheresim")
    for result in results:
        case = ElementTree.SubElement(suite, "testcase", classname="scenarios", name=result.name)
        case.set("time", str(result.seconds))
        if failure := result.failure:
            message = f"{failure.subject}: expected {failure.expected}, got {failure.actual}"
            ElementTree.SubElement(case, "failure", message=message).text = str(failure)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
