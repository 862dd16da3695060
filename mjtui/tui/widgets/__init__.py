"""Widgets that draw values and know no mahjong arithmetic."""
