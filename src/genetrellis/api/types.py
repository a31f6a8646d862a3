"""Names of types in the signatures."""

import os

AnyPath = str | os.PathLike[str]
