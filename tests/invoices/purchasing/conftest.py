import pytest

from tests.support.purchasing import VENDORS, Store


@pytest.fixture
def store(engine):
    """With two vendors."""
    opened = Store(engine)
    opened.take("vendors", VENDORS)
    return opened
