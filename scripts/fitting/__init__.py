"""The parts of scripts/fit_adviser.py."""
