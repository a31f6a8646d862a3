"""`analyze subnetwork`."""
