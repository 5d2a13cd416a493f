"""The rules of the stone game on five cells by five."""
