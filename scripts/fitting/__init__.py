"""What scripts/fit_danger.py and scripts/fit_advice.py share."""
