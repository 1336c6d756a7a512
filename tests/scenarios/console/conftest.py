from tests.scenarios.cli.conftest import spheresim  # noqa: F401
