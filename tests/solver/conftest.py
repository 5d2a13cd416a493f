import pytest

import deludis.kernel.jit  # noqa: F401  (its folder of compiled code is chosen first)
from deludis._folders import cache_folder


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    """No tables, but the compiled code that other tests have."""
    (tmp_path / "code").symlink_to(cache_folder() / "code")
    monkeypatch.setenv("DELUDIS_CACHE", str(tmp_path))
    return tmp_path
