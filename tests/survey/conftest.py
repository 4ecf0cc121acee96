import shutil

import pytest
from distributed import Client, LocalCluster
from support import TESTS


@pytest.fixture(scope="module")
def client():
    """Two workers in this process, which start far sooner than processes do."""
    loopback = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=False,
            host="127.0.0.1",
            protocol="tcp://",
            memory_limit=0,
            **loopback,
        ) as cluster,
        Client(cluster, set_as_default=False) as connected,
    ):
        yield connected


@pytest.fixture
def example(tmp_path):
    """A copy of an atlas of version 1, which must open for good."""
    return shutil.copy(TESTS / "data" / "atlas-v1.db", tmp_path / "example.db")
