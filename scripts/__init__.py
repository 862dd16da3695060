"""Development scripts: benchmarks, screenshots, model fits and long checks."""
