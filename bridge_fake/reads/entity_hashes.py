"""The three hashes of a factory object. They share long runs of fields, so each run is encoded once."""

from functools import lru_cache
from hashlib import sha256

from bridge_fake.protocol.hashing import HashField, canonical_text, single
from bridge_fake.protocol.types import FactoryEntitySnapshot
from bridge_fake.protocol.vocabulary import FactoryComponentKind

_STATE, _CONFIGURATION, _ENDPOINT = map(
    canonical_text, ("factory-v1", "factory-configuration-v1", "factory-endpoint-v1")
)
_repeated_text = lru_cache(maxsize=1024, typed=True)(canonical_text)


def add_hashes(shown: FactoryEntitySnapshot) -> None:
    at, turn = shown.position, shown.rotation
    identity = canonical_text(
        *(shown.session_id, shown.planet_id, shown.object_id, shown.object_kind, shown.item_id, shown.component_kind),
        *map(single, (at.x, at.y, at.z)),
    )
    rotation = canonical_text(*map(single, (turn.x, turn.y, turn.z, turn.w)))
    targets = (shown.pick_target_object_id, shown.insert_target_object_id, shown.filter_item_id)
    activity = _repeated_text(
        *(shown.recipe_id, shown.is_working, shown.progress, shown.progress_required, shown.power_network_id),
        *(*targets, shown.inserter_stage, shown.inserter_stack_count, shown.required_build_item_count),
        None if shown.construction_progress is None else single(shown.construction_progress),
    )
    setup = _repeated_text(shown.recipe_id, *targets, shown.inserter_stack_count)
    links = "".join(
        canonical_text("connection", each.slot, each.is_output, each.other_object_id, each.other_slot)
        for each in shown.connections
    )
    buffers = "".join(
        _repeated_text("buffer", each.role, each.item_id, each.count, each.inc)
        for each in sorted(shown.buffers, key=lambda each: (each.role, each.item_id))
    )
    nodes = "".join(canonical_text("node", node_id) for node_id in sorted(shown.resource_node_ids))
    settings = _repeated_text(*_settings(shown))

    shown.state_hash = _digest(_STATE + identity + activity + links + buffers + nodes + settings)
    shown.configuration_state_hash = _digest(_CONFIGURATION + identity + rotation + setup + links + buffers + settings)
    shown.endpoint_state_hash = _digest(_ENDPOINT + identity + rotation + links + settings)


def _settings(shown: FactoryEntitySnapshot) -> list[HashField]:
    fields: list[HashField] = []
    if storage := shown.storage_configuration:
        fields += ("storage-configuration-v1", storage.grid_count, storage.banned_grid_count, storage.mode)
        for index, item_id in enumerate(storage.grid_filter_item_ids):
            fields += ("storage-filter", index, item_id)
    if shown.force_acceleration_mode is not None:
        fields += ("assembler-acceleration-v1", shown.force_acceleration_mode)
    if shown.component_kind == FactoryComponentKind.INSERTER:
        fields += ("inserter-filter-v1", shown.filter_item_id or 0)
    return fields


def _digest(text: str) -> str:
    return "sha256:" + sha256(text.encode()).hexdigest()
