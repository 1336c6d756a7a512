"""`plugin:` and `session:`, which say how the Plugin is set up and where the game is at the start."""

from typing import Literal

from pydantic.alias_generators import to_snake

from bridge_fake.core.settings import Settings
from scenarios.files.names import slug
from scenarios.files.spec import Spec


class PluginSpec(Spec, Settings):
    """The Plugin's settings. They have their real defaults, except that writes are on."""

    allow_writes: bool = True

    @classmethod
    def expand(cls, data: object) -> object:
        """Takes the spelling of the Plugin's own configuration file, too."""
        return {to_snake(key): value for key, value in data.items()} if isinstance(data, dict) else data


class SessionSpec(Spec):
    """Where the game is at the start."""

    start: Literal["owned", "unowned", "menu"] = "owned"

    short_form = ("string",)

    @classmethod
    def expand(cls, data: object) -> object:
        return {"start": slug(data)} if isinstance(data, str) else data
