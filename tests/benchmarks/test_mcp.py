"""What `spheresim mcp` adds to the SDK. The baseline is the SDK serving a result that it has at hand."""

import json
import sys

import pytest

from bridge_fake.client import Client

pytest.importorskip("mcp", reason="the extra mcp is not installed")

from tests.bridge_fake.mcp.host import COMMAND, hosting

BARE = """
import anyio, json, sys
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

data = json.load(open(sys.argv[1])) if sys.argv[1:] else {"success": True}
async def call(*_):
    return types.CallToolResult(content=[], structured_content=data)
async def tools(*_):
    return types.ListToolsResult(tools=[types.Tool(name="spherewright_get_status", input_schema={"type": "object"})])
async def main():
    server = Server("bare", on_call_tool=call, on_list_tools=tools)
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())
anyio.run(main)
"""
BASELINE = [sys.executable, "-c", BARE]
STATUS = "spherewright_get_status"


@pytest.mark.benchmark(group="MCP: start, one call and exit")
@pytest.mark.parametrize("command", [BASELINE, [*COMMAND, "iron-line"]], ids=["baseline", "iron-line"])
def test_start(benchmark, command):
    def session():
        with hosting(command) as host:
            return host.call(STATUS).structured_content

    assert benchmark.pedantic(session, rounds=3, warmup_rounds=1)["success"]


@pytest.mark.parametrize("server", ["baseline", "spheresim"])
@pytest.mark.parametrize(
    ("method", "world"),
    [("get_player_state", "iron-line"), ("get_progression_state", "iron-line"), ("get_power_summary", "home-factory")],
)
def test_call(benchmark, tmp_path, method, world, server):
    benchmark.group = f"MCP: {method} on {world}"
    with hosting([*COMMAND, world]) as host:
        state = Client(host).call_raw("get_session_state")
        asked = f"spherewright_{method}", {"sessionId": state["sessionId"], "planetId": state["localPlanetId"]}
        if server == "spheresim":
            answer = benchmark(host.call, *asked)
        else:
            (tmp_path / "data").write_text(json.dumps(host.call(*asked).structured_content), encoding="utf-8")
            with hosting([*BASELINE, tmp_path / "data"]) as bare:
                answer = benchmark(bare.call, STATUS)
    assert answer.structured_content["success"]
