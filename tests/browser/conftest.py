import pytest

from tests.support.chromium import CHROMIUM, chromium, new_page
from tests.support.program import Program


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    opened = new_page(browser)
    yield opened
    opened.context.close()


@pytest.fixture
def app(workspace):
    """The URL of the app, serving the `workspace` fixture's folder."""
    with Program(workspace.data_dir).serving() as url:
        yield url
    log = (workspace.data_dir / "server.log").read_text()
    assert "Traceback" not in log, log
