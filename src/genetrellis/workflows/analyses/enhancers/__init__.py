"""`analyze enhancers`."""
