# Written by scripts/write_api.py from the signatures and docstrings. Do not edit it.

