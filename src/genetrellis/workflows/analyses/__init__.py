"""One module for each analysis.

Each has `plan(inputs, options)`, which resolves what the run will use and returns the function that computes
its `Findings`. `workflows.store.runs` does the rest.
"""
