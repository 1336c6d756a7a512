"""Black-box checks of the protocol, for the fake and for the live Plugin, and the tools that catch drift."""
