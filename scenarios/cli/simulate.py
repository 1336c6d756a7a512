"""`spheresim simulate`"""

from typing import Annotated

import typer

from scenarios.cli import output
from scenarios.errors import BadInput


def simulate(
    world: Annotated[str, typer.Argument(metavar="WORLD", help="A bundled name, a world file or a saved game.")],
    ticks: Annotated[
        int | None, typer.Option(min=1, max=10**10, help="How long to run. Default: until steady, at most a game hour.")
    ] = None,
    seed: output.SeedOption = None,
    json: output.JsonOption = None,
) -> None:
    """Run a world with no bridge, and report what it makes."""
    from dataclasses import asdict

    from rich.table import Column, Table

    from scenarios import simulation
    from scenarios.source import Source
    from simgame.catalog import ITEMS

    output.check_destinations(json, inputs=[world])
    site = Source.open(world).start(seed)
    if site is None:
        raise BadInput(f"{world}: this starts at the main menu, so there is no world to simulate")
    with output.progress("Simulating", ticks) as advance:
        report = simulation.simulate(site.world, ticks, advance)

    table = Table("Item", *(Column(title, justify="right") for title in ("Made", "Used", "Net")), box=None)
    for item_id, net in report.per_minute.items():
        rates = report.made_per_minute[item_id], report.used_per_minute[item_id], net
        table.add_row(ITEMS[item_id].name, *(f"{rate:.1f}" for rate in rates))
    console = output.console(json)
    console.print(f"{report.ticks:,} ticks in {report.seconds:.2f} s; {'steady' if report.steady else 'not steady'}.")
    console.print(f"Items a minute over the last {report.window_ticks:,} ticks:")
    console.print(table if report.per_minute else " Nothing was made or used.")
    output.write(json, output.as_json(asdict(report)))
