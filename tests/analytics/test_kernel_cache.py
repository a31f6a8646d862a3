import os
import subprocess
import sys

import pytest

# This locator alone takes no folder but the one that is named in Numba's settings.
NOTHING_WRITABLE = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
DRAW = "from genetrellis.analytics.compute.kernels import *; print(random_below(random_state(1), 1))"


@pytest.mark.parametrize("has_cache", [True, False])
def test_loops_compile_where_neither_the_package_nor_home_is_writable(tmp_path, has_cache):
    cache = tmp_path if has_cache else os.devnull
    variables = os.environ | NOTHING_WRITABLE | {"GENETRELLIS_CACHE": str(cache)}
    assert subprocess.check_output([sys.executable, "-c", DRAW], env=variables, text=True) == "0\n"
    assert any(tmp_path.rglob("*.nbi")) == has_cache
