"""The words that text members take.

The members themselves are plain `str`, because the Plugin reads any text and refuses it later, or not at all.
"""

from enum import StrEnum


class BridgeMessageType(StrEnum):
    """What an envelope holds. The Plugin never sends an event."""

    HANDSHAKE = "handshake"
    REQUEST = "request"
    RESPONSE = "response"
    EVENT = "event"


class OwnedSaveState(StrEnum):
    """How far an owned world is from being on disk."""

    NONE = "none"
    WAITING_FOR_WORLD = "waiting_for_world"
    WAITING_TO_SAVE = "waiting_to_save"
    SAVED = "saved"
    SAVE_FAILED = "save_failed"


class PeacefulModeState(StrEnum):
    """Whether the world has enemies."""

    CONFIRMED_PEACEFUL = "confirmed_peaceful"
    CONFIRMED_COMBAT = "confirmed_combat"
    UNKNOWN = "unknown"


class SandboxModeState(StrEnum):
    """Whether the world is a sandbox."""

    CONFIRMED_DISABLED = "confirmed_disabled"
    ENABLED = "enabled"
    UNKNOWN = "unknown"


class WriteHealthState(StrEnum):
    """Writes are quarantined after an action whose outcome is unknown."""

    HEALTHY = "healthy"
    QUARANTINED = "quarantined"


class LifecycleActionKind(StrEnum):
    """Actions that load a world."""

    NEW_GAME = "new-game"
    RESUME_OWNED_GAME = "resume-owned-game"
    RELOAD_FLIGHT_CHECKPOINT = "reload-flight-checkpoint"


class NewGameActionState(StrEnum):
    """The states of a new game's action, which spell failure in their own way."""

    EXECUTING = "executing"
    COMPLETED = "completed"
    FAILED = "failed"


class NormalActionKind(StrEnum):
    """Actions inside a world."""

    MOVE = "move"
    INTERPLANETARY_FLIGHT = "interplanetary-flight"
    HARVEST = "harvest"
    HANDCRAFT = "handcraft"
    SELECT_RESEARCH = "select-research"
    BUILD = "build"
    DISMANTLE = "dismantle"
    UPGRADE = "upgrade"
    BLUEPRINT_BUILD = "blueprint-build"
    CANCEL_BLUEPRINT_BUILD = "cancel-blueprint-build"
    TRANSFER = "transfer"
    LOGISTICS_STATION_FLEET_TRANSFER = "logistics-station-fleet-transfer"
    CONFIGURE_BUILDING = "configure-building"
    REFUEL = "refuel"
    SAVE = "save"
    RECONCILE_QUARANTINE = "reconcile-quarantine"
    USER_SAVE_IMPORT = "user-save-import"


class NormalActionState(StrEnum):
    """The states of such an action."""

    RESERVED = "reserved"
    QUEUED = "queued"
    EXECUTING = "executing"
    WAITING_FOR_GAME = "waiting_for_game"
    COMPLETED = "completed"
    ACTION_FAILED = "action_failed"
    RECOVERY_REQUIRED = "recovery_required"
    OUTCOME_UNKNOWN = "outcome_unknown"


class NormalBuildKind(StrEnum):
    """What a build places: a building, a miner, a belt or a sorter."""

    CORE = "core"
    RESOURCE = "resource"
    BELT = "belt"
    INSERTER = "inserter"


class TransferDirection(StrEnum):
    """Which way items move between the mecha and a depot."""

    PLAYER_TO_STORAGE = "player-to-storage"
    STORAGE_TO_PLAYER = "storage-to-player"


class BuildingConfigurationMode(StrEnum):
    """Which setting of a building is changed."""

    PRODUCTION = "production"
    RESEARCH = "research"
    SORTER_FILTER = "sorter-filter"
    STORAGE_CAPACITY = "storage-capacity"
    LOGISTICS_STATION_STORAGE = "logistics-station-storage"
    LOGISTICS_STATION_BELT = "logistics-station-belt"
    LOGISTICS_STATION_CHARGE = "logistics-station-charge"


class BeltPathMode(StrEnum):
    """How the points of a belt are chosen."""

    NATIVE_BOUNDED_ROUTE_PREVIEW = "native_bounded_route_preview"
    NATIVE_GRID = "native_grid"
    NATIVE_GEODESIC = "native_geodesic"
    NATIVE_ELEVATED_GRID = "native_elevated_grid"


class MovementFailureKind(StrEnum):
    """Why a move was given up."""

    POSITION_STALLED = "position_stalled"
    ROUTE_STALLED = "route_stalled"
    BOUNDED_TIMEOUT = "bounded_timeout"


class ItemBudgetDirection(StrEnum):
    """What a plan does with an item."""

    INPUT = "input"
    OUTPUT = "output"
    RESEARCH_CONSUMPTION = "research-consumption"
    CONSTRUCTION_CONSUMPTION = "construction-consumption"
    PLAYER_TO_MECHA_FUEL = "player-to-mecha-fuel"
    PLAYER_TO_STORAGE = "player-to-storage"
    STORAGE_TO_PLAYER = "storage-to-player"
    PLAYER_TO_STATION = "player-to-station"
    STATION_TO_PLAYER = "station-to-player"
    DISMANTLE_RECOVERY = "dismantle-recovery"
    CONSUME = "consume"
    UPGRADE_REFUND = "upgrade-refund"
    PREVIEW_CONSTRUCTION_CONSUMPTION = "preview-construction-consumption"


class ResourceNodeKind(StrEnum):
    """What can be harvested."""

    VEIN = "vein"
    VEGETATION = "vegetation"


class MovementState(StrEnum):
    """How the mecha moves."""

    WALK = "Walk"
    DRIFT = "Drift"
    FLY = "Fly"
    SAIL = "Sail"


class DependencyNodeKind(StrEnum):
    """The nodes of the recipe graph."""

    ITEM = "item"
    RECIPE = "recipe"


class FactoryObjectKind(StrEnum):
    """An object is a prebuild until a drone has built it."""

    ENTITY = "entity"
    PREBUILD = "prebuild"


class FactoryComponentKind(StrEnum):
    """What an entity does."""

    MINER = "miner"
    ASSEMBLER = "assembler"
    LAB = "lab"
    INSERTER = "inserter"
    BELT = "belt"
    STORAGE = "storage"
    TANK = "tank"
    POWER_GENERATOR = "power-generator"
    POWER_NODE = "power-node"
    STATION = "station"
    SPLITTER = "splitter"
    FRACTIONATOR = "fractionator"
    SPRAY_COATER = "spray-coater"
    PILER = "piler"
    OTHER = "other"


class FactoryBufferRole(StrEnum):
    """Why an object holds an item."""

    INPUT = "input"
    OUTPUT = "output"
    RESEARCH_MATRIX = "research-matrix"
    MINED_OUTPUT = "mined-output"
    STORAGE = "storage"
    TANK_FLUID = "tank-fluid"
    INSERTER_HELD = "inserter-held"
    POWER_GENERATION_CURRENT_TICK = "power-generation-current-tick"


class FactoryBufferCountUnit(StrEnum):
    """What a buffer's count measures."""

    ITEMS = "items"
    RESEARCH_MATRIX_POINTS = "research_matrix_points"
    JOULES_PER_TICK = "joules_per_tick"


class BuildCatalogRole(StrEnum):
    """What a building in the catalog is for."""

    WATER_PUMP = "water-pump"
    OIL_EXTRACTOR = "oil-extractor"
    VEIN_MINER = "vein-miner"
    BELT = "belt"
    STORAGE = "storage"
    TANK = "tank"
    SMELTER = "smelter"
    REFINERY = "refinery"
    ASSEMBLER = "assembler"
    MATRIX_LAB = "matrix-lab"
    INSERTER = "inserter"
    WIND_POWER = "wind-power"
    POWER_GENERATOR = "power-generator"
    POWER_NODE = "power-node"


class ObservationState(StrEnum):
    """Whether a piece of optional evidence could be read."""

    OBSERVED = "observed"
    UNAVAILABLE = "unavailable"


class InserterStage(StrEnum):
    """The four stages of a sorter's swing."""

    PICKING = "Picking"
    SENDING = "Sending"
    INSERTING = "Inserting"
    RETURNING = "Returning"


class ShoreRisk(StrEnum):
    """Whether a move may cross water."""

    DETECTED = "detected"
    NOT_DETECTED = "not_detected"
    UNKNOWN = "unknown"


class SurfacePreviewReasonCode(StrEnum):
    """Why the ground along a move was not sampled."""

    SURFACE_SCENE_UNAVAILABLE = "surface_scene_unavailable"
    SURFACE_SPAN_OUTSIDE_BOUNDED_PREVIEW = "surface_span_outside_bounded_preview"


class SurfacePreviewState(StrEnum):
    """How much of the ground along a move was sampled."""

    UNAVAILABLE = "unavailable"
    PARTIAL = "partial"
    OBSERVED = "observed"
