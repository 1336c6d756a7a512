"""What the mecha does by hand."""
