"""Creating a project, and its server."""
