"""What gives the Python API its signatures, documentation and words."""
