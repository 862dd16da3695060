"""The chance of tenpai, the chance of a win and the expected points of each discard. See docs/search.md.

Importing this package loads neither NumPy nor Numba; the first search does.
"""

from mjtui.core.outlook.build import is_compiled
from mjtui.core.outlook.driver import search, warm_up
from mjtui.core.outlook.results import Depth, Model, Outlook, Prospect

__all__ = ["Depth", "Model", "Outlook", "Prospect", "is_compiled", "search", "warm_up"]
