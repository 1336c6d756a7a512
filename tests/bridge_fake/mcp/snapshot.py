"""The listed tools without their prose, a line each. To renew the file: python -m tests.bridge_fake.mcp.snapshot"""

import json
from pathlib import Path

from bridge_fake.mcp.listing import listing

SNAPSHOT = Path(__file__).with_name("tools.jsonl")


def lines(tools):
    def without_prose(pairs):
        return {key: value for key, value in pairs if key != "description"}

    bare = json.loads(json.dumps(tools), object_pairs_hook=without_prose)
    return [json.dumps(tool, separators=(",", ":"), sort_keys=True) for tool in bare]


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(lines(listing())) + "\n", encoding="utf-8")
