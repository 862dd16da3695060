"""A batch of positions, with the figures of every choice in each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mjtui.analysis.choices.ways import Aim, Ways, count_ways
from mjtui.analysis.danger.model import Estimate
from mjtui.analysis.models.snapshot import (
    CLOSED_KAN,
    Array,
    bits,
    melded,
    neighbours,
    padded,
    yakuhai,
)
from mjtui.core.tiles import KINDS, NORTH

_WINDOWS = {reach: neighbours(range(-reach, reach + 1)) for reach in (2, 3, 4)}
_TINY = 1e-30
_NO_SHANTEN = 9


@dataclass(frozen=True)
class Situation:
    """Snapshots with their surveys and danger. A choice is one slot of a survey."""

    tables: Array
    choices: Array
    danger: Estimate
    open_tanyao: bool = True

    @cached_property
    def ways(self) -> Ways:
        ways = count_ways(self.tables)
        if not self.open_tanyao:
            ways.whole[self.is_open, Aim.TANYAO] = ways.after[self.is_open, Aim.TANYAO] = 0
        return ways

    @cached_property
    def is_open(self) -> Array:
        types = self.tables["melds"]["type"][:, 0]
        is_open: Array = ((types > 0) & (types != CLOSED_KAN)).any(1)
        return is_open

    @cached_property
    def ways_after(self) -> Array:
        """By table, choice and Aim."""
        by_kind = np.concatenate([self.ways.after, self.ways.whole[..., None]], axis=2).transpose(0, 2, 1)
        after: Array = by_kind[self.rows, self.choices["kind"]] * self.legal[..., None]
        return after

    @cached_property
    def shares(self) -> Array:
        """By table, choice and Aim: the share of the ways to finish that meet it."""
        shares: Array = np.minimum(self.ways_after / (self.ways_after[..., Aim.ANY, None] + _TINY), 1)
        return shares

    @cached_property
    def accepts(self) -> Array:
        """By table, choice and kind."""
        return bits(self.choices["accepts"]).astype(np.float32)

    @cached_property
    def live(self) -> Array:
        return self.accepted(self.tables["unseen"])

    @cached_property
    def shanten(self) -> Array:
        return np.where(self.legal, self.choices["shanten"], _NO_SHANTEN)

    @cached_property
    def fastest(self) -> Array:
        """The choices that keep the least shanten."""
        fastest: Array = self.shanten == self.shanten.min(1, keepdims=True)
        return fastest

    @cached_property
    def dora_kept(self) -> Array:
        """By table and choice."""
        tables, reds = self.tables, bits(self.tables["held_reds"])
        held = (tables["hand"] * tables["dora"]).sum(1) + reds.sum(1) + self._dora_shown
        kept: Array = held[:, None] - self.at(tables["dora"] + reds * (tables["hand"] == 1))
        return kept

    @cached_property
    def likely_han(self) -> Array:
        """By table and choice, from dora and value tiles."""
        shown = self._dora_shown + ((melded(self.tables["melds"][:, 0]) >= 3) * self.yakuhai).sum(1)
        han: Array = self.ways.han[self.rows, self.choices["kind"]] + shown[:, None]
        return han

    @cached_property
    def _dora_shown(self) -> Array:
        dora, melds, norths = self.tables["dora"], self.tables["melds"][:, 0], self.tables["seats"]["norths"][:, 0]
        shown: Array = (melded(melds) * dora).sum(1) + melds["red"].sum(1) + norths * (1 + dora[:, NORTH])
        return shown

    @cached_property
    def deal_in(self) -> Array:
        """By table and choice."""
        return self.at(1 - (1 - self.danger.deal_in).prod(1))

    @cached_property
    def yakuhai(self) -> Array:
        return yakuhai(self.tables["round"]["wind"], self.tables["seats"]["wind"][:, 0])

    @cached_property
    def own_pond(self) -> Array:
        return bits(self.tables["seats"]["safe"][:, 0])

    @property
    def legal(self) -> Array:
        return self.choices["legal"]

    @property
    def rows(self) -> Array:
        return np.arange(len(self.tables))[:, None]

    def at(self, by_kind: Array) -> Array:
        """From a figure by table and kind, that of each choice's tile."""
        figures: Array = padded(np.broadcast_to(by_kind, (len(self.tables), KINDS)))[self.rows, self.choices["kind"]]
        return figures

    def at_each_seat(self, by_seat: Array) -> Array:
        """The same from a figure by table, seat and kind, with the seats as the last axis."""
        figures: Array = padded(by_seat)[self.rows, :, self.choices["kind"]]
        return figures

    def around(self, by_kind: Array, reach: int) -> Array:
        """From a figure by table and kind, those of each choice's tile and its neighbours."""
        window = _WINDOWS[reach][np.minimum(self.choices["kind"], KINDS - 1)]
        figures: Array = padded(by_kind)[self.rows[..., None], window]
        return figures

    def accepted(self, by_kind: Array) -> Array:
        """A figure summed over each choice's useful kinds."""
        total: Array = (self.accepts @ by_kind.astype(np.float32)[..., None])[..., 0]
        return total

    def best(self, by_choice: Array, among: Array | None = None) -> Array:
        """The highest figure of the legal choices, or of some of them, with the axis kept."""
        mask = self.legal if among is None else among
        masked = np.where(mask if by_choice.ndim == 2 else mask[..., None], by_choice, by_choice.min())
        highest: Array = masked.max(1, keepdims=True)
        return highest
