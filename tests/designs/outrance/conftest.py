import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def no_garbage_collection():
    """The boards are large, and searching them for garbage took a fifth of these tests' time."""
    gc.disable()
    yield
    gc.enable()
