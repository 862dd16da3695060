"""Rule sets as flat records. docs/rules.md explains each switch and says which values are unconfirmed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from mjtui.core.errors import SettingsError, checked, quoted
from mjtui.core.text import folded
from mjtui.core.tiles import EAST, KINDS


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are Tenhou's four-player rules."""

    name: str = "tenhou"
    title: str = "Tenhou"
    players: int = 4
    service: str = "tenhou"
    """Whose ladder the advice plays for, unless a replay or the player names one."""

    # Shape
    honours: bool = True
    chi: bool = True
    seven_pairs: str = "distinct"
    thirteen_orphans: bool = True
    knitted: bool = False
    void_suit: bool = False
    melds_block_waits: bool = False

    # Scoring
    scored: bool = True
    minimum_fan: int = 0
    minimum_han: int = 1
    red_fives: bool = True
    two_red_pins: bool = False
    open_tanyao: bool = True
    kiriage: bool = False
    counted_yakuman: bool = True
    double_yakuman: bool = False
    stacked_yakuman: bool = True
    double_wind_fu: int = 4
    renhou: bool = False
    nagashi_mangan: bool = True
    pao_four_kans: bool = False
    pao_covers_all: bool = True
    pao_pays_honba: bool = True
    tsumo_loss: bool = True
    honba_points: int = 300
    noten_pool: int = 3000

    # Play
    multiple_ron: bool = True
    triple_ron_aborts: bool = True
    honba_to_each_winner: bool = False
    abortive_draws: bool = True
    open_kan_dora_at_once: bool = False
    orphans_rob_closed_kan: bool = False
    riichi_without_draw: bool = False
    riichi_on_last_tile: bool = False
    riichi_kan_keeps_shape: bool = False
    riichi_without_points: bool = False
    busting: bool = True
    extension_target: int = 30000
    leading_dealer_ends: bool = True
    ties_shared: bool = False
    start_points: int = 25000
    sticks_to_first: bool = True
    uma_first: int = 20000
    uma_second: int = 10000
    oka: int = 20000

    @cached_property
    def copies(self) -> tuple[int, ...]:
        """How many tiles of each kind the set has."""
        absent = [*(range(1, 8) if self.players == 3 else ()), *(() if self.honours else range(EAST, KINDS))]
        return tuple(0 if kind in absent else 4 for kind in range(KINDS))

    @property
    def live_wall(self) -> int:
        """Draws in a round that is played to the end."""
        return sum(self.copies) - 14 - 13 * self.players


TENHOU = Rules()
MAJSOUL = Rules(
    name="majsoul",
    title="Mahjong Soul",
    service="majsoul",
    double_yakuman=True,
    pao_covers_all=False,
    triple_ron_aborts=False,
    orphans_rob_closed_kan=True,
    uma_first=15000,
    uma_second=5000,
    oka=0,
)

_THREE_PLAYERS: dict[str, Any] = {
    "players": 3,
    "chi": False,
    "honba_points": 200,
    "noten_pool": 2000,
    "start_points": 35000,
    "extension_target": 40000,
    "uma_second": 0,
}
TENHOU3 = replace(TENHOU, name="tenhou3", title="Tenhou 3p", oka=15000, **_THREE_PLAYERS)
MAJSOUL3 = replace(MAJSOUL, name="majsoul3", title="Mahjong Soul 3p", **_THREE_PLAYERS)

MLEAGUE = Rules(
    name="mleague",
    title="M.League",
    melds_block_waits=True,
    kiriage=True,
    counted_yakuman=False,
    double_wind_fu=2,
    nagashi_mangan=False,
    pao_four_kans=True,
    pao_covers_all=False,
    multiple_ron=False,
    triple_ron_aborts=False,
    abortive_draws=False,
    open_kan_dora_at_once=True,
    riichi_without_draw=True,
    riichi_kan_keeps_shape=True,
    riichi_without_points=True,
    busting=False,
    extension_target=0,
    leading_dealer_ends=False,
    ties_shared=True,
    uma_first=30000,
)
WRC2025 = replace(
    MLEAGUE,
    name="wrc2025",
    title="WRC 2025",
    red_fives=False,
    counted_yakuman=True,
    renhou=True,
    pao_pays_honba=False,
    riichi_on_last_tile=True,
    start_points=30000,
    sticks_to_first=False,
    uma_first=15000,
    uma_second=5000,
    oka=0,
)
EMA2025 = replace(
    WRC2025,
    name="ema2025",
    title="EMA 2025",
    counted_yakuman=False,
    stacked_yakuman=False,
    pao_four_kans=False,
    multiple_ron=True,
    honba_to_each_winner=True,
    orphans_rob_closed_kan=True,
    riichi_on_last_tile=False,
    sticks_to_first=True,
)

HONG_KONG = Rules(name="hk", title="Hong Kong", scored=False, red_fives=False)
MCR = replace(HONG_KONG, name="mcr", title="Chinese Official", seven_pairs="quads", knitted=True, minimum_fan=8)
SICHUAN = replace(
    HONG_KONG,
    name="sichuan",
    title="Sichuan",
    honours=False,
    chi=False,
    seven_pairs="quads",
    thirteen_orphans=False,
    void_suit=True,
)

PRESETS: Mapping[str, Rules] = {
    rules.name: rules
    for rules in (TENHOU, TENHOU3, MAJSOUL, MAJSOUL3, WRC2025, EMA2025, MLEAGUE, HONG_KONG, MCR, SICHUAN)
}

_OTHER_NAMES = {
    **dict.fromkeys(("国标", "國標", "国标麻将", "國標麻將", "guobiao"), MCR.name),
    **dict.fromkeys(("香港", "港式", "港麻"), HONG_KONG.name),
    **dict.fromkeys(("四川", "川麻", "四川麻将", "四川麻將"), SICHUAN.name),
}

# These define the game that a preset is, so a house rule set inherits them.
_FIXED = {"name", "players", "honours", "chi", "scored", "minimum_fan", "void_suit"}
# The scorer knows riichi's three shapes only.
_SHAPE_ONLY = {"seven_pairs", "thirteen_orphans", "knitted"}
_CHOICES: Mapping[str, tuple[object, ...]] = {
    "seven_pairs": ("off", "distinct", "quads"),
    "double_wind_fu": (2, 4),
    "minimum_han": (1, 2, 3, 4),
    "service": ("tenhou", "majsoul"),
}
_MAX_POINTS = 1_000_000


def find_rules(name: str, known: Mapping[str, Rules] = PRESETS) -> Rules:
    """The rule set of that name, in any letter case or width. The Chinese ones also have their Chinese names."""
    key = folded(name)
    try:
        return known[key if key in known else _OTHER_NAMES[key]]
    except KeyError:
        raise SettingsError(f"no rules called {quoted(name)}: choose from {', '.join(known)}") from None


def derive_rules(name: str, base: Rules, changes: Mapping[str, object]) -> Rules:
    """A house rule set: `base` with some switches changed.

    >>> derive_rules("club", WRC2025, {"red_fives": True}).red_fives
    True
    """
    switches = {field.name for field in fields(Rules)} - _FIXED - (_SHAPE_ONLY if base.scored else set())
    for key, value in changes.items():
        if key not in switches:
            raise SettingsError(f"{quoted(key)} is not a switch of rules based on {base.name}")
        _check_switch(key, value, base)
    values: dict[str, Any] = {"title": name, **changes}
    return replace(base, name=name, **values)


def _check_switch(key: str, value: object, base: Rules) -> None:
    wanted = type(getattr(base, key))
    checked(value, wanted, key)
    if key in _CHOICES:
        if value not in _CHOICES[key]:
            raise SettingsError(f"{key} must be one of {', '.join(map(str, _CHOICES[key]))}")
    elif wanted is int and isinstance(value, int):
        # Shared payments must split evenly between the payers.
        shared = {"honba_points": 100 * (base.players - 1), "noten_pool": 600 if base.players == 4 else 200}
        step = shared.get(key, 100)
        if value % step or not 0 <= value <= _MAX_POINTS:
            raise SettingsError(f"{key} must be a multiple of {step} from 0 to {_MAX_POINTS:,}")
