"""Whole listings. The pages of one answer all come from one snapshot, and so show one tick."""

from bridge_fake.client.bridge import Client
from bridge_fake.client.errors import BridgeRefused
from bridge_fake.protocol.errors import ErrorCode
from bridge_fake.protocol.methods import Method, Request, Result

ATTEMPTS = 3


def all_pages(client: Client, method: Method[Request, Result], request: Request) -> list[Result]:
    """Begins again when the cursor expires. A listing that outlasts its snapshot every time ends in that refusal."""
    for _ in range(ATTEMPTS - 1):
        try:
            return _read(client, method, request)
        except BridgeRefused as refusal:
            if refusal.code != ErrorCode.STALE_CURSOR:
                raise
    return _read(client, method, request)


def _read(client: Client, method: Method[Request, Result], request: Request) -> list[Result]:
    pages = [client.call(method, request)]
    while cursor := getattr(pages[-1], "next_cursor", None):
        pages.append(client.call(method, request.model_copy(update={"cursor": cursor})))
    return pages
