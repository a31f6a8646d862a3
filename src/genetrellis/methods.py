"""The analyses on objects in memory, without a project, a server or figures."""
