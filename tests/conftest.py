import gc

import pytest
from django.core.cache import caches
from hypothesis import settings

from tests.outside_data import SHARED
from tournament.caching.responses import response_cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.fixtures"]


@pytest.fixture(autouse=True)
def empty_cache():
    for cache in caches.all():
        cache.clear()
    response_cache.clear()


MARKS_FOR_FIXTURES = {
    "browser": {"chromium"},
    "service": {"daidee", "either_daidee", "postgres_url", "redis_server", "small_disk"},
    "small_disk": {"small_disk"},
    "database": {"db", "transactional_db"},
}


def pytest_configure(config):
    config.addinivalue_line("markers", "database: uses the database that DATABASE_URL chooses")
    config.addinivalue_line("markers", "small_disk: mounts a tmpfs, which takes root on Linux")


def pytest_itemcollected(item):
    """So that `-m` can choose tests by what they use."""
    for mark, fixtures in MARKS_FOR_FIXTURES.items():
        if fixtures & set(item.fixturenames):
            item.add_marker(mark)
    if item.get_closest_marker("django_db"):
        item.add_marker("database")


def is_thorough(config):
    return config.getoption("--thorough") or config.getoption("file_or_dir")


def pytest_report_header(config):
    return [] if is_thorough(config) else ["The long tests are left out. `--thorough` adds them."]


def pytest_collection_modifyitems(config, items):
    if not is_thorough(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_collection_finish():
    """Otherwise each of Python's collections walks all of Django and every test."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("reference_data") and not SHARED.is_dir():
        pytest.skip("needs the reference data in ../shared")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the long tests too")
    parser.addoption("--no-skips", action="store_true", help="a skipped test fails the run")
    parser.addoption("--examples", default=5, help="how many schemathesis tries on each route")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips allows none.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
