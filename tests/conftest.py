import math
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from ludo.bots import warming
from ludo.core.boards import BOARDS
from tests.support.postgres import MISSING, Postgres, find_postgres

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# A shell has its background jobs ignore Ctrl-C, which every process that a test starts would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def scratch_data_folder(tmp_path_factory):
    """No test, and no process that one starts, may touch the user's saved games."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LUDO_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.delenv("LUDO_DATABASE", raising=False)
        patch.delenv("LUDO_CREATE_KEY", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def compiled_search():
    """In the tests' own process the search is compiled from the first, so no figure changes half-way."""
    for board in BOARDS.values():
        warming.count_plain_work(warming.SEARCH, board, math.inf)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call():
    """The arena reuses its workers only while the environment stays the same."""
    os.environ.pop("PYTEST_CURRENT_TEST", None)
    return (yield)


def fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure under CI=true. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skips_in_ci((yield))


@pytest.fixture(scope="session")
def postgres():
    with Postgres(find_postgres() or pytest.skip(MISSING)) as cluster:
        yield cluster
