"""One module for each kind of source.

Each has `prepare(workspace, options)`, which reads and checks the files and returns a `Source` without changing
the project. `workflows.store.sources` stores it.
"""
