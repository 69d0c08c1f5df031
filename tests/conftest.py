import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keeps the tests' intent models out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIALOG_NLU_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_sessionfinish(session):
    """CI sets FAIL_ON_SKIP, so that a missing program cannot switch tests off unseen."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and (skipped := reporter.stats.get("skipped")):
        reporter.write_line(f"\nNo test may be skipped: {sorted({report.longrepr[2] for report in skipped})}", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
