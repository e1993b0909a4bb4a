import pytest

from tests.support.postgres import database, postgres  # noqa: F401
from tests.support.servers import ThreadServer


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def pair(tmp_path, database):  # noqa: F811
    """Two servers on one PostgreSQL."""
    servers = [ThreadServer(tmp_path, database=database) for _ in range(2)]
    yield servers
    for each in servers:
        each.stop()
