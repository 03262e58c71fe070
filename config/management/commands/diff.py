from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import orjson

from annexes.files import atomic_write
from annexes.problems import AnnexError, Remark
from annexes.reading import NOW, Errata, PrintOptions, Reader
from annexes.viewers import OPERATOR
from config import console, terminal
from config.command import AnnexCommand
from rules.display import format_count


class Command(AnnexCommand):
    help = "Give the errata between two releases, or between one and now."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("first", metavar="A", help="the earlier release")
        add("second", metavar="B", nargs="?", default=NOW, help="the later one; now, unless told")
        add("--json", action="store_true", help="print JSON")
        add("-o", "--output", metavar="FILE", type=Path, help="write a .pdf, .json or .txt file")
        add("--paper", help="of a PDF: a4 or letter; a4 unless told")
        secrecy = parser.add_mutually_exclusive_group().add_argument
        secrecy("--secret", action="store_true", help="put unpublished forces into the errata")
        secrecy("--public", action="store_true", help="do not even name unpublished packs in a notice")

    def run(self, options: Namespace) -> None:
        kind = options.output.suffix.lower() if options.output else ".json" if options.json else ".txt"
        if kind not in {".pdf", ".json", ".txt"} or (options.json and kind != ".json"):
            raise AnnexError("Errata go to a .pdf, .json or .txt file, and with --json only to a .json file.")
        reader, wanted = Reader(OPERATOR, options.second), PrintOptions({"paper": options.paper}).to_request()
        errata = reader.errata(options.first, secret=options.secret)
        if not (options.secret or options.public):
            _warn_of_secret_packs(reader.errata(options.first, secret=True))
        if kind == ".pdf":
            printed = reader.print_errata(errata, wanted)
            console.print_notices([*map(Remark, printed.notices)])
            content = printed.content
        else:
            content = _encode_errata(errata, as_json=kind == ".json")
        if not options.output:
            print(content.decode(), end="")
            return
        with atomic_write(options.output) as file:
            file.write(content)
        written = errata if kind == ".json" else errata.abridged()
        print(f"Wrote the errata of {format_count(len(written.records), 'record')} to {options.output}.")


def _warn_of_secret_packs(errata: Errata) -> None:
    """Name the unpublished packs to reprint on standard error, since a file or a pipe may be handed on."""
    if names := [name for reference, name in errata.reprint_names.items() if reference in errata.secret]:
        advice = "The errata leave them out unless you give --secret."
        console.print_notices([Remark(f"Unpublished packs to reprint: {', '.join(names)}. {advice}")])


def _encode_errata(errata: Errata, *, as_json: bool) -> bytes:
    if as_json:
        return orjson.dumps(errata.as_dict(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    return "".join(f"{line}\n" for line in _errata_lines(errata.abridged())).encode()


def _errata_lines(errata: Errata) -> Iterator[str]:
    count = format_count(len(errata.records), "record") if errata.records else "nothing"
    yield f"Errata from {errata.first} to {errata.second}: {count} changed."
    if errata.records or errata.checklist():
        yield ""
        for record in errata.records:
            yield from terminal.comparison_lines(record)
        yield "\nSheets to reprint:" if errata.checklist() else "\nNo sheet needs reprinting."
        yield from (f"  {name} ({reference})" for reference, name in errata.sheet_labels().items())
        yield from (f"  {label}" for label in errata.card_labels().values())
    if thanks := errata.thanks():
        yield "\nErrors found by:"
        yield from (f"  {line}" for line in thanks)
