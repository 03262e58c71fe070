"""The errors that the rules raise, and the quoting of input in their messages."""

from rules.messages import Message, Term


class RuleError(ValueError):
    """The rules cannot answer. `argument` names the input at fault, where there is one."""

    def __init__(self, message: str, argument: str | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class UnknownCalculator(RuleError):
    """No calculator has that name."""


class WeaponLineError(RuleError):
    """A weapon line cannot be read. `position` counts characters of `line` from 0."""

    def __init__(self, message: str, line: str, position: int) -> None:
        super().__init__(message, "line")
        self.message, self.line, self.position = message, line, position
        self.args = (message, line, position)

    def __str__(self) -> str:
        """Return the message, then the line with a caret under the fault."""
        start = max(0, self.position - 100)
        # A tab or a control character would move the line out from over the caret.
        window = self.line[start : self.position + 100]
        excerpt = "".join(char if char.isprintable() else " " for char in window)
        return f"{self.message}\n  {excerpt}\n  {' ' * (self.position - start)}^"


def invalid_argument(name: str, reason: str) -> RuleError:
    """Return the error for a calculator's argument, whose message is its name and then the reason."""
    return RuleError(Message("{} {}", Term(name), reason), name)


def quoted(value: object) -> str:
    """Quote a user's value for a message: shortened, on one line, and without control characters."""
    if isinstance(value, int) and abs(value) > 10**100:
        return "a number that large"
    text = " ".join(str(value)[:400].split())
    text = "".join(char if char.isprintable() else "\ufffd" for char in text)
    return f'"{text[:117]}..."' if len(text) > 120 else f'"{text}"'
