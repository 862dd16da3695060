"""Each fan's points and names, and the fan that it rules out."""

from collections.abc import Mapping
from enum import Enum


class Fan(Enum):
    """In the rulebook's order, the dearest first."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and fan are the keys of hot caches

    def __init__(self, points: int, chinese: str) -> None:
        self.points, self.chinese = points, chinese

    @property
    def english(self) -> str:
        return self.name.lower().replace("_", " ")

    BIG_FOUR_WINDS = 88, "大四喜"
    BIG_THREE_DRAGONS = 88, "大三元"
    ALL_GREEN = 88, "绿一色"
    NINE_GATES = 88, "九莲宝灯"
    FOUR_KONGS = 88, "四杠"
    SEVEN_SHIFTED_PAIRS = 88, "连七对"
    THIRTEEN_ORPHANS = 88, "十三幺"
    ALL_TERMINALS = 64, "清幺九"
    LITTLE_FOUR_WINDS = 64, "小四喜"
    LITTLE_THREE_DRAGONS = 64, "小三元"
    ALL_HONOURS = 64, "字一色"
    FOUR_CONCEALED_PUNGS = 64, "四暗刻"
    PURE_TERMINAL_CHOWS = 64, "一色双龙会"
    QUADRUPLE_CHOW = 48, "一色四同顺"
    FOUR_PURE_SHIFTED_PUNGS = 48, "一色四节高"
    FOUR_PURE_SHIFTED_CHOWS = 32, "一色四步高"
    THREE_KONGS = 32, "三杠"
    ALL_TERMINALS_AND_HONOURS = 32, "混幺九"
    SEVEN_PAIRS = 24, "七对"
    GREATER_HONOURS_AND_KNITTED_TILES = 24, "七星不靠"
    ALL_EVEN_PUNGS = 24, "全双刻"
    FULL_FLUSH = 24, "清一色"
    PURE_TRIPLE_CHOW = 24, "一色三同顺"
    PURE_SHIFTED_PUNGS = 24, "一色三节高"
    UPPER_TILES = 24, "全大"
    MIDDLE_TILES = 24, "全中"
    LOWER_TILES = 24, "全小"
    PURE_STRAIGHT = 16, "清龙"
    THREE_SUITED_TERMINAL_CHOWS = 16, "三色双龙会"
    PURE_SHIFTED_CHOWS = 16, "一色三步高"
    ALL_FIVES = 16, "全带五"
    TRIPLE_PUNG = 16, "三同刻"
    THREE_CONCEALED_PUNGS = 16, "三暗刻"
    LESSER_HONOURS_AND_KNITTED_TILES = 12, "全不靠"
    KNITTED_STRAIGHT = 12, "组合龙"
    UPPER_FOUR = 12, "大于五"
    LOWER_FOUR = 12, "小于五"
    BIG_THREE_WINDS = 12, "三风刻"
    MIXED_STRAIGHT = 8, "花龙"
    REVERSIBLE_TILES = 8, "推不倒"
    MIXED_TRIPLE_CHOW = 8, "三色三同顺"
    MIXED_SHIFTED_PUNGS = 8, "三色三节高"
    CHICKEN_HAND = 8, "无番和"
    LAST_TILE_DRAW = 8, "妙手回春"
    LAST_TILE_CLAIM = 8, "海底捞月"
    OUT_WITH_REPLACEMENT_TILE = 8, "杠上开花"
    ROBBING_THE_KONG = 8, "抢杠和"
    ALL_PUNGS = 6, "碰碰和"
    HALF_FLUSH = 6, "混一色"
    MIXED_SHIFTED_CHOWS = 6, "三色三步高"
    ALL_TYPES = 6, "五门齐"
    MELDED_HAND = 6, "全求人"
    TWO_CONCEALED_KONGS = 6, "双暗杠"
    TWO_DRAGON_PUNGS = 6, "双箭刻"
    CONCEALED_AND_MELDED_KONG = 5, "明暗杠"  # not among the 81, but the common ruling for one of each
    OUTSIDE_HAND = 4, "全带幺"
    FULLY_CONCEALED_HAND = 4, "不求人"
    TWO_MELDED_KONGS = 4, "双明杠"
    LAST_TILE = 4, "和绝张"
    DRAGON_PUNG = 2, "箭刻"
    PREVALENT_WIND = 2, "圈风刻"
    SEAT_WIND = 2, "门风刻"
    CONCEALED_HAND = 2, "门前清"
    ALL_CHOWS = 2, "平和"
    TILE_HOG = 2, "四归一"
    DOUBLE_PUNG = 2, "双同刻"
    TWO_CONCEALED_PUNGS = 2, "双暗刻"
    CONCEALED_KONG = 2, "暗杠"
    ALL_SIMPLES = 2, "断幺"
    PURE_DOUBLE_CHOW = 1, "一般高"
    MIXED_DOUBLE_CHOW = 1, "喜相逢"
    SHORT_STRAIGHT = 1, "连六"
    TWO_TERMINAL_CHOWS = 1, "老少副"
    PUNG_OF_TERMINALS_OR_HONOURS = 1, "幺九刻"
    MELDED_KONG = 1, "明杠"
    ONE_VOIDED_SUIT = 1, "缺一门"
    NO_HONOURS = 1, "无字"
    EDGE_WAIT = 1, "边张"
    CLOSED_WAIT = 1, "坎张"
    SINGLE_WAIT = 1, "单钓将"
    SELF_DRAWN = 1, "自摸"
    FLOWER_TILES = 1, "花牌"


IMPLIES: Mapping[Fan, tuple[Fan, ...]] = {
    Fan.BIG_FOUR_WINDS: (Fan.ALL_PUNGS, Fan.PREVALENT_WIND, Fan.SEAT_WIND),
    Fan.ALL_GREEN: (Fan.HALF_FLUSH, Fan.ONE_VOIDED_SUIT),
    Fan.NINE_GATES: (Fan.FULL_FLUSH, Fan.CONCEALED_HAND),
    Fan.FOUR_KONGS: (Fan.ALL_PUNGS, Fan.SINGLE_WAIT),
    Fan.SEVEN_SHIFTED_PAIRS: (Fan.SEVEN_PAIRS, Fan.FULL_FLUSH),
    Fan.THIRTEEN_ORPHANS: (Fan.ALL_TERMINALS_AND_HONOURS, Fan.ALL_TYPES, Fan.CONCEALED_HAND),
    Fan.ALL_TERMINALS: (Fan.ALL_TERMINALS_AND_HONOURS, Fan.DOUBLE_PUNG, Fan.NO_HONOURS),
    Fan.LITTLE_FOUR_WINDS: (Fan.PUNG_OF_TERMINALS_OR_HONOURS,),
    Fan.ALL_HONOURS: (Fan.ALL_TERMINALS_AND_HONOURS,),
    Fan.FOUR_CONCEALED_PUNGS: (Fan.ALL_PUNGS, Fan.CONCEALED_HAND),
    Fan.PURE_TERMINAL_CHOWS: (Fan.FULL_FLUSH, Fan.ALL_CHOWS),
    Fan.QUADRUPLE_CHOW: (Fan.TILE_HOG,),
    Fan.FOUR_PURE_SHIFTED_PUNGS: (Fan.ALL_PUNGS,),
    Fan.ALL_TERMINALS_AND_HONOURS: (Fan.ALL_PUNGS, Fan.OUTSIDE_HAND, Fan.PUNG_OF_TERMINALS_OR_HONOURS),
    Fan.SEVEN_PAIRS: (Fan.CONCEALED_HAND,),
    Fan.GREATER_HONOURS_AND_KNITTED_TILES: (Fan.LESSER_HONOURS_AND_KNITTED_TILES,),
    Fan.ALL_EVEN_PUNGS: (Fan.ALL_PUNGS, Fan.ALL_SIMPLES),
    Fan.FULL_FLUSH: (Fan.NO_HONOURS,),
    Fan.UPPER_TILES: (Fan.UPPER_FOUR,),
    Fan.MIDDLE_TILES: (Fan.ALL_SIMPLES,),
    Fan.LOWER_TILES: (Fan.LOWER_FOUR,),
    Fan.THREE_SUITED_TERMINAL_CHOWS: (Fan.ALL_CHOWS,),
    Fan.ALL_FIVES: (Fan.ALL_SIMPLES,),
    Fan.LESSER_HONOURS_AND_KNITTED_TILES: (Fan.ALL_TYPES, Fan.CONCEALED_HAND),
    Fan.UPPER_FOUR: (Fan.NO_HONOURS,),
    Fan.LOWER_FOUR: (Fan.NO_HONOURS,),
    Fan.REVERSIBLE_TILES: (Fan.ONE_VOIDED_SUIT,),
    Fan.LAST_TILE_DRAW: (Fan.SELF_DRAWN,),
    Fan.OUT_WITH_REPLACEMENT_TILE: (Fan.SELF_DRAWN,),
    Fan.ROBBING_THE_KONG: (Fan.LAST_TILE,),
    Fan.MELDED_HAND: (Fan.SINGLE_WAIT,),
    Fan.ALL_CHOWS: (Fan.NO_HONOURS,),
    Fan.ALL_SIMPLES: (Fan.NO_HONOURS,),
}
"""A fan that another implies is not counted, and nor are those that it implies in turn."""
