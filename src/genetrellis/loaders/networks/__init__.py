"""Files of interactions."""
