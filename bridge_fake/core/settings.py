"""What is fixed before the game starts."""

from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from bridge_fake.protocol.limits import MAX_FRAME_BYTES

GAME_VERSION_PATTERN = r"^\d+\.\d+\.\d+\.\d+$"
PromptName = Literal["import", "resume-2", "resume-3", "resume-4", "resume-5", "resume-6"]


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def name_zh(self) -> str: ...


class Settings(BaseModel):
    """The Plugin's configuration, with its real defaults, and the game's version, language and autosaves."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    allow_writes: bool = False
    allow_user_save_import: bool = False
    pipe_name_prefix: str = Field(default="Spherewright", pattern=r"^[A-Za-z0-9_.-]{1,32}$")
    max_main_thread_queue: PositiveInt = 32
    max_frame_bytes: PositiveInt = Field(default=MAX_FRAME_BYTES, le=MAX_FRAME_BYTES)
    read_request_timeout_seconds: PositiveInt = 10
    plan_token_lifetime_seconds: PositiveInt = 60
    idempotency_retention_minutes: PositiveInt = 30
    max_idempotency_entries_per_session: PositiveInt = 1024
    game_version: str = Field(default="0.10.35.29145", pattern=GAME_VERSION_PATTERN)
    language: Literal["en", "zh"] = "en"
    autosave_minutes: NonNegativeInt = 25
    """Game minutes between autosaves; 0 for none."""
    confirmation_prompts: dict[PromptName, str] = Field(default_factory=dict)
    """Texts to show instead of ours: for an import, and for a resume by its evidence version."""

    def name_of(self, row: Named) -> str:
        """An item's, recipe's or technology's name in the display language."""
        return (self.language == "zh" and row.name_zh) or row.name
