import gc

from hypothesis import HealthCheck, settings

from scenarios.collector import collect_seldom

# The same examples on every run, so that a red build is never luck. For a wider search: --hypothesis-profile=explore
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("explore", settings.get_profile("seeded"), derandomize=False)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What is imported and collected by now stays, so the garbage collector need not walk it."""
    gc.freeze()
    collect_seldom()
