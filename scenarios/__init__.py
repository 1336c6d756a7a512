"""The harness: world and scenario files, the command line and the pytest plugin."""
