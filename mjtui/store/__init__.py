"""Settings, saved state and caches. Nothing else writes to the user's directories."""
