"""Runs benchmarks and prints one Markdown table for each: `python dev.py bench [NAME...]`."""

import sys
from importlib import import_module

from benchmarks.harness import describe_machine, print_rows

NAMES = (
    *("features", "designs", "methods", "kernels", "study", "engines", "readers", "scaling", "interruptions"),
    *("accuracy", "panels", "module_quality", "pathways"),
)


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    print(describe_machine())
    for name in names or NAMES:
        print(f"\n## {name}\n")
        print_rows(import_module(f"benchmarks.{name}").run())


main(sys.argv[1:])
