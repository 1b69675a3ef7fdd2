import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    """The DATABASE_URL of an empty database of each kind."""
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
