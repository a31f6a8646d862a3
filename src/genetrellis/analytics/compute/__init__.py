"""How work is compiled and spread over cores."""
