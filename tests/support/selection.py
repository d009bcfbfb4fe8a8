"""A pytest plugin: which tests a run takes."""

import pytest

DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="a skipped test counts as failed")
    parser.addoption(
        "--only-database-tests", action="store_true", help="leave out tests that use no database"
    )


def pytest_collection_modifyitems(config, items):
    from django.db import connection

    other_database = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    only_database = config.getoption("--only-database-tests")

    def is_wanted(item):
        return not item.get_closest_marker(other_database) and (_uses_database(item) or not only_database)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--forbid-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report
