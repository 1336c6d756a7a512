"""The supervisor, which outlasts the game's launches and lets one thread at a time into the game.

Requests, control commands and the pacing thread all take `lock` for as long as they touch the game, and never while
they wait for a client. That is why no client can hold up another channel, or shutdown.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from enum import Enum, auto
from functools import partial
from threading import RLock

from bridge_fake.core.host import Host
from bridge_fake.core.plugin import Plugin
from bridge_fake.core.seams import Seam
from bridge_fake.protocol.control import FakeStatus
from bridge_fake.protocol.framing import frame
from bridge_fake.server.pacing import Pacer, Pacing
from simgame.clock import TICKS_PER_MINUTE
from simgame.world import World


class Hangup(Exception):
    """Closes the connection, after whatever has been written to it."""


class CannotDo(Exception):
    """A control command does not fit the state of the game."""


class GameDown(CannotDo):
    """There is no launch to act on."""


class Ending(Enum):
    STOP = auto()
    """Nothing is written, and nothing is left behind."""
    QUIT = auto()
    """The player's clean exit, which writes LastExit."""
    CRASH = auto()
    """Nothing is written, and the descriptor stays."""


class Launch:
    """One run of the game, from its start to its end."""

    def __init__(self, supervisor: "Supervisor", plugin: Plugin) -> None:
        self.supervisor = supervisor
        self.plugin = plugin
        self.ending: Ending | None = None
        pacing = supervisor.pacing
        plugin.jump_on_poll = pacing.jumps_on_poll
        self._pacer = Pacer(pacing.speed or 1, plugin.run) if pacing.follows_real_time else None

    @property
    def ended(self) -> bool:
        return self.ending is not None

    def keep_pace(self) -> None:
        """Brings the game up to real time, if it follows that."""
        with self.supervisor.lock:
            if self._pacer and not self.ended:
                self._pacer.catch_up()

    def advance(self, ticks: int) -> None:
        """Jumps ahead a minute at a time, so that the end of the launch can cut a long jump short."""
        with self.supervisor.lock:
            while ticks > 0 and not self.ended:
                self.plugin.game.expect_jump(ticks)
                self.plugin.advance(min(ticks, TICKS_PER_MINUTE))
                ticks -= TICKS_PER_MINUTE


class Conversation:
    """One connection to a launch, on a socket or in process."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._connection = launch.plugin.connect()

    def respond(self, body: bytes) -> Iterable[bytes]:
        """The bytes to write for a frame, piece by piece. Raises Hangup, at once or between pieces."""
        return self._launch.supervisor.transport.cross(body, partial(self._reply, body))

    def _reply(self, body: bytes) -> Iterable[bytes]:
        launch, supervisor = self._launch, self._launch.supervisor
        with supervisor.lock:
            if self._connection.greeted:
                launch.keep_pace()
                launch.advance(supervisor.pacing.ticks_per_request or 0)
            reply = None if launch.ended else self._connection.handle(body)
        if reply is None:
            raise Hangup
        return [frame(reply)]


class Supervisor:
    """Starts and ends launches. `publish` makes one reachable for as long as its context lasts."""

    def __init__(self, host: Host, pacing: Pacing, publish: Callable[[Launch], AbstractContextManager[object]]) -> None:
        self.host = host
        self.pacing = pacing
        self.lock = RLock()
        self.transport: Seam[bytes, Iterable[bytes]] = Seam()
        """Around the answer to a frame, outside the lock. The subject is the frame's body and the result is the bytes
        to write, so a hook can drop, delay, repeat, slice or corrupt them, or raise Hangup."""
        self.current: Launch | None = None
        self._publish = publish
        self._published = ExitStack()
        self.turnover = RLock()
        """Held while launches change. Not `lock`: ending one waits for threads that may be waiting for that."""
        self._closed = False

    def launch(self, world: World | None = None) -> Plugin:
        """Ends any running launch and starts the next: in `world`, or at the main menu."""
        with self.turnover:
            if self._closed:
                raise GameDown("the fake is shutting down")
            self.end()
            with self.lock:
                launch = Launch(self, self.host.launch(world))
            self._published.enter_context(self._publish(launch))
            self.current = launch
            return launch.plugin

    def end(self, ending: Ending = Ending.STOP) -> None:
        """Ends the running launch, if there is one. Its connections close and its process goes."""
        with self.turnover, self._published:
            if launch := self.current:
                launch.ending, self.current = ending, None
                if ending is Ending.QUIT:
                    with self.lock:
                        launch.plugin.game.quit()

    def close(self, ending: Ending = Ending.STOP) -> None:
        """Ends the last launch."""
        with self.turnover:
            self._closed = True
            self.end(ending)

    def status(self) -> FakeStatus:
        try:
            with self.game() as plugin:
                return FakeStatus(running=True, game_tick=plugin.world.tick if plugin.world else None)
        except GameDown:
            return FakeStatus(running=False, game_tick=None)

    def running(self) -> Launch:
        """The current launch. Raises GameDown between launches."""
        if launch := self.current:
            return launch
        raise GameDown("the game is not running")

    @contextmanager
    def game(self) -> Iterator[Plugin]:
        """The running Plugin, up to date and held still, for looking at or changing from any thread."""
        with self.lock:
            launch = self.running()
            launch.keep_pace()
            yield launch.plugin
