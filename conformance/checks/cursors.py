"""Listings are captured once, and then read page by page."""

from collections.abc import Callable

from conformance.check import Need, check
from conformance.expect import Json, differs, equal, holds, matches, members
from conformance.guard import LISTINGS, SNAPSHOT_SECONDS
from conformance.probe import Probe
from conformance.sampling import ENTITIES, VEINS, Listing

_STALE = "STALE_CURSOR/T"
_LINE = "iron-line"
_MARGIN_SECONDS = 2


def _for_both(name: str, rule: str) -> Callable[[Callable[[Probe, Listing], None]], None]:
    def declare(body: Callable[[Probe, Listing], None]) -> None:
        for listing in (VEINS, ENTITIES):
            check(f"cursors.{name}.{listing.method}", rule, Need.WORLD, listing)(body)

    return declare


@_for_both("opaque", "Cursors and snapshot ids are 32 bytes in base64url.")
def _opaque(probe: Probe, listing: Listing) -> None:
    matches("nextCursor", listing.cursor(probe), r"[\w-]{43}")
    matches("snapshotId", listing.first_page(probe)["snapshotId"], r"[\w-]{43}")


@_for_both("one-snapshot", "Every page has the first one's snapshot id, tick and expiry.")
def _one_snapshot(probe: Probe, listing: Listing) -> None:
    listing.cursor(probe)
    first, *rest = listing.pages(probe)
    for page in rest:
        for member in ("snapshotId", "capturedAtGameTick", "snapshotExpiresAtUtc"):
            equal(member, page[member], first[member])


@_for_both("page-size", "Every page but the last is full, and the last is not empty.")
def _page_size(probe: Probe, listing: Listing) -> None:
    listing.cursor(probe)
    *full, last = [len(page[listing.rows]) for page in listing.pages(probe)]
    equal("the sizes", set(full), {listing.request["limit"]})
    holds("the last size", 0 < last <= listing.request["limit"], "from 1 to the limit", last)


@_for_both("order", "Across pages, ids ascend and none comes twice.")
def _order(probe: Probe, listing: Listing) -> None:
    ids = [number for row in listing.sample(probe) if (number := row.get("nodeId") or row["objectId"]) > 0]
    equal("the ids", ids, sorted(set(ids)))


@_for_both("reuse", "A cursor can be used again, and gives the same page with the same next cursor.")
def _reuse(probe: Probe, listing: Listing) -> None:
    cursor = listing.cursor(probe)
    equal("the second reading", listing.page(probe, cursor), listing.page(probe, cursor))


@_for_both("bound-to-limit", "A cursor is stale with another limit.")
def _bound_to_limit(probe: Probe, listing: Listing) -> None:
    probe.refused(listing.method, _STALE, cursor=listing.cursor(probe), **listing.request | {"limit": 99})


@_for_both("snapshot-id", "A snapshot id is no cursor.")
def _snapshot_id(probe: Probe, listing: Listing) -> None:
    probe.refused(listing.method, _STALE, cursor=listing.first_page(probe)["snapshotId"], **listing.request)


def _bound_to_filter(probe: Probe, listing: Listing, changed: Json) -> None:
    probe.refused(listing.method, _STALE, cursor=listing.cursor(probe), **listing.request | changed)


for listing, member, value in (
    (VEINS, "kind", "vegetation"),
    (VEINS, "resourceType", "Iron"),
    (VEINS, "productItemId", 1001),
    (ENTITIES, "objectKind", "entity"),
    (ENTITIES, "componentKind", "belt"),
    (ENTITIES, "itemId", 2001),
):
    rule = f"A cursor of {listing.method} is stale with another {member}."
    check(f"cursors.bound-to-filter.{member}", rule, Need.WORLD, listing, {member: value})(_bound_to_filter)


@check("cursors.bound-to-method", "Each method has a store of its own.", Need.WORLD)
def _(probe: Probe) -> None:
    probe.refused(ENTITIES.method, _STALE, cursor=VEINS.cursor(probe), limit=VEINS.request["limit"])


def _refused_before_the_cursor(probe: Probe, method: str, expected: str, wrong: Json) -> None:
    items: Json = {"item_ids": [1101]} if method.endswith(("production", "bundle")) else {}
    probe.refused(method, expected, cursor="unknown", **items, **wrong)


for method in sorted(LISTINGS):
    for name, rule, expected, wrong in (
        ("unknown", "An unknown cursor is stale.", _STALE, {}),
        ("limit-101", "A limit over 100 is refused, before the cursor.", "INVALID_REQUEST/F", {"limit": 101}),
        ("limit-negative", "A negative limit is refused, before the cursor.", "INVALID_REQUEST/F", {"limit": -1}),
    ):
        check(f"cursors.{name}.{method}", rule, Need.WORLD, method, expected, wrong)(_refused_before_the_cursor)
for name, rule, method, expected, asked in (
    ("limit-0", "A limit of 0 is refused.", VEINS.method, "INVALID_REQUEST/F", {"limit": 0}),
    ("limit-0", "A limit of 0 is refused.", ENTITIES.method, "INVALID_REQUEST/F", {"limit": 0}),
    ("limit-0", "A limit of 0 means the default.", "list_assemblers", _STALE, {"limit": 0}),
    ("limit-100", "A limit of 100 is allowed.", ENTITIES.method, _STALE, {"limit": 100}),
    ("bad-filter", "An unknown kind is refused, before the cursor.", VEINS.method, "INVALID_REQUEST/F", {"kind": "x"}),
    (
        "bad-filter",
        "An unknown kind is refused, before the cursor.",
        ENTITIES.method,
        "INVALID_REQUEST/F",
        {"objectKind": "x"},
    ),
):
    check(f"cursors.{name}.{method}", rule, Need.WORLD, method, expected, asked)(_refused_before_the_cursor)


@check("cursors.expiry", "A snapshot lives for 60 seconds, and reading does not renew it.", Need.WORLD | Need.LONG_WAIT)
def _(probe: Probe) -> None:
    cursor = VEINS.page(probe)["nextCursor"]
    probe.age(SNAPSHOT_SECONDS - _MARGIN_SECONDS)
    VEINS.page(probe, cursor)
    probe.age(_MARGIN_SECONDS)
    probe.refused(VEINS.method, _STALE, cursor=cursor, **VEINS.request)


@check("cursors.blank", "A blank cursor starts a new snapshot.", Need.WRITES)
def _(probe: Probe) -> None:
    differs("snapshotId", VEINS.page(probe, " ")["snapshotId"], VEINS.first_page(probe)["snapshotId"])


@check("cursors.frozen-copy", "Later pages show the world as it was at the capture.", world=_LINE)
def _(probe: Probe) -> None:
    whole = probe.call(ENTITIES.method, limit=100)["entities"]
    cursor = probe.call(ENTITIES.method, limit=2)["nextCursor"]
    probe.wait(1800)
    differs("the depot by now", probe.inspect(whole[2]["objectId"])["buffers"], whole[2]["buffers"])
    equal("the second page", probe.call(ENTITIES.method, limit=2, cursor=cursor)["entities"], whole[2:4])


def _fill(probe: Probe, method: str) -> Json:
    oldest, *_ = (probe.call(method, limit=1) for _ in range(16))
    return oldest


def _capacity(probe: Probe, method: str) -> None:
    oldest = _fill(probe, method)
    probe.refused(method, "SERVER_BUSY/T", limit=1)
    probe.call(method, limit=1, cursor=oldest["nextCursor"])
    probe.age(SNAPSHOT_SECONDS)
    probe.call(method, limit=1)


for listing in (VEINS, ENTITIES):
    rule = "A store holds 16 snapshots. It evicts none, and has room again when they expire."
    check(f"cursors.capacity.{listing.method}", rule, Need.CONTROL, listing.method, world=_LINE)(_capacity)


@check("cursors.one-page-is-free", "A result that fits one page succeeds even when the store is full.", world=_LINE)
def _(probe: Probe) -> None:
    _fill(probe, ENTITIES.method)
    members(probe.call(ENTITIES.method, limit=100), next_cursor=None)


@check("cursors.last-page-frees-nothing", "A snapshot keeps its place after its last page is read.", world=_LINE)
def _(probe: Probe) -> None:
    limit = len(probe.call(ENTITIES.method, limit=100)["entities"]) - 1
    for _ in range(16):
        cursor = probe.call(ENTITIES.method, limit=limit)["nextCursor"]
        members(probe.call(ENTITIES.method, limit=limit, cursor=cursor), next_cursor=None)
    probe.refused(ENTITIES.method, "SERVER_BUSY/T", limit=limit)
