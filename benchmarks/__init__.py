"""Measurements of speed, strength and memory. Run them on an idle machine, with `make bench`."""
