"""The player's own hand on the felt: a status line over the faces."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from mjtui.core.hand import Meld
from mjtui.render.look import Look
from mjtui.render.text import joined, spread
from mjtui.render.tiles import Face, chip, face_lines, face_pitch, meld_chips
from mjtui.tui.widgets.panel import Sheet

_FACES_HEIGHT, _BIG_HEIGHT = 6, 9


def felt_sheet(
    status: Text, context: Text, faces: Sequence[Face], melds: Sequence[Meld], look: Look, room: Size
) -> Sheet:
    """For an unframed panel 6 lines high, or 9 for big faces. With less room the faces become chips."""
    big, margin, span = _geometry(look, room)
    head = spread(status, context, span if status.cell_len + context.cell_len < span else room.width - margin - 1)
    if not _has_faces(room):
        tiles = (joined(">" if face.picked else " " * (1 + face.apart), chip(face.tile, look)) for face in faces)
        return Sheet([joined(" ", head), joined(*tiles, " ", meld_chips(melds, look))])
    lines = face_lines(faces, look, big=big)
    if melds:
        lines[2].append("  ").append_text(meld_chips(melds, look))
    body = [Text(), head, Text(), *lines] if room.height >= _BIG_HEIGHT else [head, *lines]
    return Sheet([joined(" " * margin, line) for line in body])


def face_at(x: int, faces: Sequence[Face], look: Look, room: Size) -> Face | None:
    """The face drawn in that column."""
    big, left, _ = _geometry(look, room)
    pitch, gap = (face_pitch(look, big=big), 2) if _has_faces(room) else (3, 1)
    for face in faces:
        left += gap * face.apart
        if left <= x < left + pitch:
            return face
        left += pitch
    return None


def _has_faces(room: Size) -> bool:
    return room.height >= _FACES_HEIGHT and room.width >= 72


def _geometry(look: Look, room: Size) -> tuple[bool, int, int]:
    """Whether faces are big, the left margin, and the width of fourteen."""
    if not _has_faces(room):
        return False, 0, room.width - 2
    big = room.height >= _BIG_HEIGHT and room.width >= 102
    span = 14 * face_pitch(look, big=big) + 1
    return big, (room.width - span) // 2, span
