"""The 64 methods as MCP tools, in front of the fake or the live Plugin. Only `server` needs the `mcp` SDK."""
