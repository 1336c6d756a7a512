"""Stations, and their trade with the planets that are not copied.

No read says how fast goods come and go by vessel. It is inferred from the slot's orders, and from what Overseer shows
of the other planets: what they make, could make and use, and whether they have slots and vessels to trade with.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from bridge_fake.protocol import methods
from bridge_fake.protocol import types as t
from bridge_fake.protocol.vocabulary import StationPortDirection
from scenarios.capture.survey import Entry, Survey, entry
from simgame.catalog import ITEMS, Kind
from simgame.clock import TICKS_PER_SECOND

ITEMS_PER_READ, PLANETS_PER_PAGE = 64, 16
_Slot = t.LogisticsStationStorageSlotSnapshot


@dataclass(slots=True)
class Trade:
    """The other planets, taken together."""

    sharers: Counter[tuple[int, str]] = field(default_factory=Counter)
    """How many slots here have each item and remote role."""
    rates: dict[int, list[t.ProductionRateSnapshot]] = field(default_factory=dict)
    logistics: list[t.OverseerLogisticsSummarySnapshot] = field(default_factory=list)

    @classmethod
    def read(cls, survey: Survey) -> "Trade":
        stations = filter(None, (row.logistics_station for row in survey.of_kind(Kind.STATION)))
        slots = [slot for each in stations if each.is_interstellar for slot in each.storage_slots]
        trade = cls(
            Counter((s.item_id, s.remote_logic) for s in slots if s.item_id in ITEMS and s.remote_logic != "None")
        )
        reader, item_ids = survey.reader, sorted({item_id for item_id, _ in trade.sharers})
        for start in range(0, len(item_ids), ITEMS_PER_READ):
            some = item_ids[start : start + ITEMS_PER_READ]
            request = t.GetOverseerDiagnosticBundleRequest(item_ids=some, limit=PLANETS_PER_PAGE)
            pages = reader.pages(methods.GET_OVERSEER_DIAGNOSTIC_BUNDLE, request)
            others = [planet for page in pages for planet in page.planets if planet.planet_id != reader.planet_id]
            trade.logistics = [planet.logistics for planet in others]
            for rate in (rate for planet in others for rate in planet.production):
                trade.rates.setdefault(rate.item_id, []).append(rate)
        return trade

    def per_minute(self, station: t.LogisticsStationSnapshot, slot: _Slot) -> tuple[int, str]:
        """What arrives at a demand slot or leaves a supply slot, and the grounds for the figure."""
        imports, rates = slot.remote_logic == "Demand", self.rates.get(slot.item_id, [])
        partners = [
            it for it in self.logistics if (it.remote_supply_slot_count if imports else it.remote_demand_slot_count)
        ]
        vessels = sum(it.idle_vessel_count + it.working_vessel_count for it in (station, *partners))
        if not slot.remote_order and not (partners and vessels):
            return 0, "there is no partner, or no vessel"
        used = sum(rate.actual_consumption_per_minute for rate in rates)
        made = sum(rate.actual_production_per_minute for rate in rates)
        if not imports:
            total, grounds = used - made, "what the other planets use and do not make"
        elif not slot.remote_order and slot.count + slot.local_order < slot.maximum_count:
            total, grounds = made - used, "none is on its way, so it is what the other planets have to spare now"
        else:
            capacity = sum(rate.theoretical_production_per_minute or 0 for rate in rates)
            total, grounds = capacity - used, "what the other planets could make and do not use"
        if total <= 0 and slot.remote_order:
            return abs(slot.remote_order), "a guess: it is what vessels have on order"
        return ceil(max(0, total) / self.sharers[slot.item_id, slot.remote_logic]), grounds


def station_keys(survey: Survey, station: t.LogisticsStationSnapshot, trade: Trade) -> Entry:
    held = {slot.index + 1: slot.item_id for slot in station.storage_slots if slot.item_id in ITEMS}
    outputs = [port for port in station.belt_slots if port.direction == StationPortDirection.OUTPUT]
    if station.working_drone_count or station.working_vessel_count:
        landed = "Where drones and vessels are is not revealed: all are at home, and the drones' loads delivered"
        survey.notes.add(landed, station.entity_id)
    if station.warper_count:
        survey.left_out.add("A station's own warpers", station.entity_id)
    return entry(
        slots=station_slots(survey, station, trade),
        ports={port.index: survey.item(held[port.storage_index]) for port in outputs if port.storage_index in held},
        drones=station.idle_drone_count + station.working_drone_count,
        vessels=station.idle_vessel_count + station.working_vessel_count,
        energy=max(0, station.energy),
        charge_mw=station.maximum_charge_energy_per_tick * TICKS_PER_SECOND / 1e6,
        least_loads=[station.drone_delivery_setting, station.vessel_delivery_setting],
        pile=station.piler_count,
    ) | {"drone_range": station.drone_trip_range_raw}


def station_slots(survey: Survey, station: t.LogisticsStationSnapshot, trade: Trade) -> list[Entry | None]:
    slots = [_slot(survey, station, slot, trade) for slot in station.storage_slots]
    while slots and not slots[-1]:
        slots.pop()
    return slots


def _slot(survey: Survey, station: t.LogisticsStationSnapshot, slot: _Slot, trade: Trade) -> Entry | None:
    if not (item := survey.item(slot.item_id, station.entity_id)):
        return None
    keys = entry(
        item=item,
        local=slot.local_logic != "None" and slot.local_logic.lower(),
        remote=slot.remote_logic != "None" and slot.remote_logic.lower(),
        count=max(0, slot.count + slot.local_order),
        points=slot.inc,
    ) | {"max": slot.maximum_count}
    if station.is_interstellar and "remote" in keys:
        key = "arrives" if keys["remote"] == "demand" else "leaves"
        keys[key], grounds = trade.per_minute(station, slot)
        survey.notes.add(f"{item} {key} at an inferred {keys[key]:,} a minute: {grounds}", station.entity_id)
        survey.left_out.add("The other planets, and the energy that vessels use on the way to them")
    return keys
