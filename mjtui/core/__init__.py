"""The game itself: no user files, no clock, no UI."""
