"""Scripted players, a table for them, and a writer of Tenhou XML."""
