"""The engine for other programs: `batch`, `openspiel` and `pettingzoo`. The rest is private."""
