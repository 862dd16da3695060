"""A player's figures over many replays."""

from mjtui.study.stats.gather import Progress, stats_job
from mjtui.study.stats.ledger import Query
from mjtui.study.stats.report import Report

__all__ = ["Progress", "Query", "Report", "stats_job"]
