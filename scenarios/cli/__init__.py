"""The `spheresim` command. Each command's module imports what it needs only when it runs, which keeps --help quick."""

import io
import sys

import typer

from scenarios.cli import (
    bench,
    call,
    campaign,
    capture,
    conform,
    console,
    contract,
    ctl,
    diagnose,
    mcp,
    record,
    replay,
    run,
    schema,
    serve,
    simulate,
    trial,
)
from scenarios.cli.output import BAD_INPUT
from scenarios.collector import collect_seldom
from scenarios.errors import BadInput

app = typer.Typer(
    help="A simulated Dyson Sphere Program behind the Spherewright pipe protocol.",
    epilog="Exit status: 0 all held, 1 a check failed, 2 bad input or set-up.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # Those tracebacks can show local variables, and so tokens.
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(run.run)
app.command(cls=serve.ServeCommand)(serve.serve)
app.command()(mcp.mcp)
app.command()(console.console)
app.command()(call.call)
app.add_typer(ctl.app, name="ctl")
app.command()(simulate.simulate)
app.command()(schema.schema)
app.command()(conform.conform)
app.add_typer(contract.app, name="contract")
app.command(cls=serve.ServeCommand)(record.record)
app.command()(replay.replay)
app.command()(replay.lookup)
app.command()(campaign.campaign)
app.command()(diagnose.diagnose)
app.command()(bench.bench)
app.command()(capture.capture)
app.command()(trial.trial)


def main(arguments: list[str] | None = None) -> None:
    if sys.platform == "win32":  # Redirected output would be in a code page that lacks most characters.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    collect_seldom()
    try:
        app(arguments, prog_name="spheresim")
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
