"""Replay files, read into the one event stream."""
