"""How sources and runs are identified, stored, returned and dropped."""
