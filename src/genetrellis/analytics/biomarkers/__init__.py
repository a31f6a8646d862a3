"""PPIA-coExp's panels, their validation and their baselines."""
