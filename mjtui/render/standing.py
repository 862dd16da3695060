"""The ladder that advice plays for, and its points, in words."""

from collections.abc import Sequence

from mjtui.core.ladders import Standing, parse_standing

_MOST_NAMED = 2


def standing_words(standing: Standing) -> str:
    return f"{standing.ladder.title} {standing.rank.title} in {standing.room.title}"


def ladder_words(ladder: str, players: int | None = None) -> str:
    """
    >>> ladder_words("majsoul adept2 silver"), ladder_words("tenhou", 3)
    ('Mahjong Soul Adept 2 in Silver', 'Tenhou 3p 7 dan in Houou')
    """
    return standing_words(parse_standing(ladder, players))


def standings_words(standings: Sequence[Standing]) -> str:
    """The first is named, and the others too if they are few."""
    if len(standings) > _MOST_NAMED:
        return f"{standing_words(standings[0])} and {len(standings) - 1} other ranks or rooms"
    return " and ".join(map(standing_words, standings))


def ladder_points(points: float, standing: Standing, sign: str = "") -> str:
    """Points as the game shows them, with one more decimal.

    >>> ladder_points(4.8, parse_standing("7k")), ladder_points(0.048, parse_standing("celestial1"), "+")
    ('4.8', '+0.048')
    """
    return f"{points:{sign}z.{standing.rank.decimals + 1}f}"
