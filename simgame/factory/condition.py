"""Why a machine stands still."""

from simgame.catalog import MATRICES
from simgame.factory.lab import Lab
from simgame.factory.machine import Machine


def hindrance(machine: Machine) -> tuple[str, int] | None:
    """`starved`, `blocked`, `unpowered` or `unset`, and the item at fault or 0. None while it works."""
    recipe = machine.recipe
    if not machine.network.on:
        return "unpowered", 0
    if machine.running:
        return None
    if isinstance(machine, Lab) and machine.researching and machine.cost:
        return "starved", min(dict(machine.cost), key=lambda matrix: machine.inputs[MATRICES.index(matrix)])
    if not recipe:
        return "unset", 0
    if machine.blocked:
        stock = zip(machine.outputs, machine.output_limits, recipe.outputs, strict=True)
        return "blocked", max((held - limit, item_id) for held, limit, (item_id, _) in stock)[1]
    needed = zip(machine.inputs, recipe.inputs, strict=True)
    return "starved", min((held / count, item_id) for held, (item_id, count) in needed)[1]
