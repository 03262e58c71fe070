"""Lists in one cell. Entries end at a line break or a semicolon, except within quotation marks."""

import re

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def split_entries(text: str, separators: str = ";") -> list[str]:
    """Split at line breaks and at separators outside quotes, and return the stripped, non-empty pieces."""
    # A quotation mark after a digit or letter is an inch sign: 5"/54. A comma between digits is a number's.
    pattern = rf'(?:(?<!\w)(?:"[^"\n]{{0,1000}}")++|“[^”\n]{{0,1000}}”|(?<=\d),(?=\d)|[^\n{separators}])+'
    return [entry for match in re.findall(pattern, text) if (entry := match.strip())]


def unquote(text: str) -> str:
    match = _QUOTED.fullmatch(text)
    return match[1].replace('""', '"') if match else text


def quote_if(special: str, text: str) -> str:
    """Quote `text` if it contains a `special` character or a quotation mark, or starts like JSON."""
    needs_quotes = text.startswith(("[", "{")) or any(char in text for char in f'{special}"“')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
