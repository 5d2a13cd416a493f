"""The rules of the two-row sowing games."""
