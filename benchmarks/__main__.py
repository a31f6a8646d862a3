"""Runs benchmarks and prints one Markdown table for each: `python dev.py bench [NAME...]`.

A benchmark that has PARTS can run one of them alone, as in `features.expression`.
"""

import logging
import sys
from importlib import import_module

from benchmarks.harness import describe_machine, print_rows

NAMES = (
    *("features", "designs", "methods", "kernels", "study", "engines", "gds", "readers", "scaling"),
    *("interruptions", "accuracy", "panels", "module_quality", "pathways", "subnetworks"),
)


def find(name):
    benchmark, _, part = name.partition(".")
    if benchmark not in NAMES:
        sys.exit(f"No benchmark {benchmark}. Choose from: {', '.join(NAMES)}.")
    module = import_module(f"benchmarks.{benchmark}")
    parts = {function.__name__: function for function in getattr(module, "PARTS", ())}
    if part and part not in parts:
        sys.exit(f"{benchmark} has no part {part}. Its parts: {', '.join(parts) or 'none'}.")
    return parts[part] if part else module.run


def main(names):
    benchmarks = {name: find(name) for name in names or NAMES}
    logging.getLogger("genetrellis").setLevel(logging.ERROR)
    print(describe_machine())
    for name, run in benchmarks.items():
        print(f"\n## {name}\n")
        print_rows(run())


main(sys.argv[1:])
