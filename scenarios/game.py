"""A running fake, with a client and a player at hand."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from bridge_fake.core.host import Host
from bridge_fake.core.wall import WallClock
from bridge_fake.server import CannotServe, Fake, InProcessFake, Pacing, SocketFake
from scenarios.errors import BadInput
from scenarios.files.schema import PluginSpec
from scenarios.player import Player, Routine
from scenarios.source import Source
from simgame.world import World

STILL = Pacing(ticks_per_request=0)


class Game:
    """Starts at once, and stops at `close` or at the end of a `with` block.

    `world` is a bundled name, a path or a `Source`; None is the main menu. Unless `pacing` says otherwise, time moves
    only when the player waits or the control channel is told to move it.
    """

    def __init__(
        self,
        world: Source | str | os.PathLike[str] | None = None,
        *,
        socket: bool = False,
        seed: int | None = None,
        read_only: bool = False,
        pacing: Pacing = STILL,
        runtime_dir: Path | None = None,
    ) -> None:
        source = world if world is None or isinstance(world, Source) else Source.open(world)
        site = source.start(seed) if source else None
        start = site.world if site else None
        settings = source.file.plugin if source else PluginSpec()
        if read_only:
            settings = settings.model_copy(update={"allow_writes": False})

        self.fake: Fake
        if socket:
            host = Host(settings, wall=WallClock.real())
            self.fake = SocketFake(host, start, pacing=pacing, runtime_dir=runtime_dir)
        else:
            self.fake = InProcessFake(Host(settings), start, pacing=pacing)
        with ExitStack() as stack:
            try:
                stack.enter_context(self.fake)
            except CannotServe as error:
                raise BadInput(str(error)) from None
            if site and source and source.file.session.start == "unowned":
                with self.fake.supervisor.game() as plugin:
                    plugin.game.enter(site.world, save_name=None)
            self.client, self.control = self.fake.client(), self.fake.control
            routine = Routine(self.client, self.control.advance)
            self.player = Player(routine, site.objects, site.veins) if site else Player(routine)
            stack.pop_all()

    @property
    def world(self) -> World | None:
        """The simulated world itself, for looking behind the protocol. None at the menu."""
        return self.fake.plugin.world

    @property
    def environment(self) -> dict[str, str]:
        """The variables with which another program finds this fake."""
        if not isinstance(self.fake, SocketFake):
            raise RuntimeError("another program cannot reach a game in this process; start it with socket=True")
        return self.fake.environment

    def close(self) -> None:
        self.fake.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
