"""The machine that the game runs on: everything that outlasts a launch."""

from collections.abc import MutableMapping

from bridge_fake.core import events
from bridge_fake.core.disk import Disk
from bridge_fake.core.dispatch import Handlers
from bridge_fake.core.plugin import Plugin
from bridge_fake.core.saves import Saves
from bridge_fake.core.seams import Seams
from bridge_fake.core.settings import Settings
from bridge_fake.core.tokens import Tokens
from bridge_fake.core.wall import WallClock
from simgame.world import World


class Host:
    """By default wholly in this process: virtual time, seeded tokens and files in memory."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        wall: WallClock | None = None,
        tokens: Tokens | None = None,
        files: MutableMapping[str, bytes] | None = None,
    ) -> None:
        self.settings = settings or Settings()
        self.wall = wall or WallClock.virtual()
        self.tokens = tokens or Tokens.seeded(0)
        self.seams = Seams()
        self.disk = Disk({} if files is None else files, self.seams.disk, self.seams.disk_read)
        self.saves = Saves(self.disk)
        self.handlers = Handlers.built_in()

    def configure(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)

    def launch(self, world: World | None = None) -> Plugin:
        """Start the game: at the main menu, or in a world that is owned, saved and healthy."""
        plugin = Plugin(self)
        events.launched.fire(plugin)
        if world is not None:
            plugin.game.save(plugin.game.enter(world, plugin.game.new_save_name()))
        return plugin
