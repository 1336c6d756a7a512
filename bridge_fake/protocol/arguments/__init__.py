"""What a request must hold whatever the game's state. The Plugin and the MCP server in front of it both check this.

Each `..._problem` function gives the message of the INVALID_REQUEST refusal, or None.
"""
