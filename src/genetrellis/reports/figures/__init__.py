"""The figures that several reports share, and their style."""
