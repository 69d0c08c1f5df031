import pytest


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keeps the tests' intent models out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIALOG_NLU_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
