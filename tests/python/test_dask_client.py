"""Apart from test_dask.py, whose client would be the default."""

import pytest
from distributed import Client, default_client

import truemap


def test_a_client_need_not_be_the_default(cluster, X, Y, found, assert_same):
    with Client(cluster, set_as_default=False) as client:
        with pytest.raises(ValueError, match="No clients found"):
            default_client()
        assert_same(truemap.check(X, Y, client=client), found)
