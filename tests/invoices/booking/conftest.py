import pytest

from tests.support.erp import TRYTON_PYTHON, Relay, local_tryton


@pytest.fixture(scope="session")
def tryton(tmp_path_factory):
    if not TRYTON_PYTHON.exists():
        pytest.skip("Tryton is not installed: run `make .venv-tryton`")
    with local_tryton(tmp_path_factory.mktemp("erp")) as server:
        yield server


@pytest.fixture
def receiver():
    with Relay() as relay:
        yield relay
