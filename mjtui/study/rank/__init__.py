"""Tenhou's four-player ladder: what a game is worth, and the exact chances of a climb."""
