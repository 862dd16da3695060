"""One line of text being typed."""

from dataclasses import dataclass

from mjtui.core.errors import MjtuiError, printable


@dataclass(frozen=True, slots=True)
class Line:
    text: str = ""
    cursor: int = 0

    @classmethod
    def of(cls, text: str) -> "Line":
        return cls(text, len(text))

    def insert(self, typed: str, limit: int) -> "Line":
        """Raises, changing nothing, if the line would pass `limit` characters."""
        if len(self.text) + len(typed) > limit:
            raise MjtuiError(f"{len(self.text) + len(typed):,} characters: the limit is {limit:,}")
        typed = printable(" ".join(typed.replace("\t", " ").splitlines()))
        return Line(self.text[: self.cursor] + typed + self.text[self.cursor :], self.cursor + len(typed))

    def press(self, key: str, limit: int) -> "Line":
        """The line after a character or an editing key. Any other key leaves it as it is."""
        text, at = self.text, self.cursor
        match key:
            case "backspace" if at:
                return Line(text[: at - 1] + text[at:], at - 1)
            case "delete":
                return Line(text[:at] + text[at + 1 :], at)
            case "left":
                return Line(text, max(at - 1, 0))
            case "right":
                return Line(text, min(at + 1, len(text)))
            case "home":
                return Line(text, 0)
            case "end":
                return Line.of(text)
            case "ctrl+u":
                return Line(text[at:], 0)
        return self.insert(key, limit) if len(key) == 1 else self
