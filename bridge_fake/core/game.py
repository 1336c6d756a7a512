"""What the running game is doing (main menu, loading, or in a world), and the state of the owned save."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bridge_fake.core.session import Session
from bridge_fake.protocol.vocabulary import OwnedSaveState
from simgame.clock import NEVER
from simgame.save import dumps
from simgame.world import World

if TYPE_CHECKING:
    from bridge_fake.core.host import Host

LOADING_FRAMES = 10
FIRST_SAVE_DELAY_TICKS = 30


@dataclass(slots=True)
class _Load:
    make_world: Callable[[], World]
    save_name: str
    frames_left: int = LOADING_FRAMES


class Game:
    def __init__(self, host: "Host") -> None:
        self._host = host
        self.session: Session | None = None
        self.save_state = OwnedSaveState.NONE
        self.save_error: str | None = None
        self.last_save_tick: int | None = None
        self._load: _Load | None = None
        self._first_save_tick = NEVER
        self._planet_id = 0

    @property
    def at_menu(self) -> bool:
        return self.session is None and self._load is None

    def new_save_name(self) -> str:
        return f"Spherewright_New_{self._host.wall.stamp():%Y%m%d_%H%M%S}_{self._host.tokens.uuid().hex}"

    def begin_load(self, make_world: Callable[[], World], save_name: str) -> None:
        """Load a world over the next frames, and own it when it appears."""
        self._load = _Load(make_world, save_name)
        self.save_state, self.save_error = OwnedSaveState.WAITING_FOR_WORLD, None

    def enter(self, world: World, save_name: str | None) -> Session:
        """Begin a session. A world without a save name is not owned."""
        self.session = Session(str(self._host.tokens.uuid()), world, self._host.settings, save_name)
        self._load, self._planet_id, self.last_save_tick = None, self.session.planet_id, None
        self.save_state = OwnedSaveState.WAITING_TO_SAVE if save_name else OwnedSaveState.NONE
        self._first_save_tick = world.tick + FIRST_SAVE_DELAY_TICKS if save_name else NEVER
        return self.session

    def leave(self) -> None:
        """Go back to the main menu, which still shows the state of the last save."""
        self.session = None

    def save(self, session: Session) -> bool:
        """Write the primary save. Returns whether that worked."""
        self._first_save_tick = NEVER
        try:
            self._host.disk.write(f"saves/{session.save_name}", dumps(session.world))
        except OSError as error:
            self.save_state, self.save_error = OwnedSaveState.SAVE_FAILED, f"The save could not be written: {error}"
            return False
        self.save_state, self.save_error, self.last_save_tick = OwnedSaveState.SAVED, None, session.world.tick
        return True

    def step(self, frames: int, *, until_tick: int, stop_after_story: bool) -> int:
        """Run at least one frame and at most `frames`, one tick each. Returns how many ran."""
        if self.session:
            world = self.session.world
            start = world.tick
            to_next_look = min(until_tick, self._first_save_tick) - start
            world.advance(max(1, min(frames, to_next_look)), stop_after_story=stop_after_story)
            self._track(self.session)
            return world.tick - start
        if self._load:
            frames = min(frames, self._load.frames_left)
            self._load.frames_left -= frames
            if not self._load.frames_left:
                self.enter(self._load.make_world(), self._load.save_name)
        return frames

    def _track(self, session: Session) -> None:
        if session.planet_id != self._planet_id:
            session.revision += bool(self._planet_id)  # Leaving a planet counts; arriving from space does not.
            self._planet_id = session.planet_id
        if session.world.tick >= self._first_save_tick:
            self.save(session)
