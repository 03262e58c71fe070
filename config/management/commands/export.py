from argparse import ArgumentParser, Namespace
from pathlib import Path

from annexes import exporting
from annexes.exporting import simplot
from annexes.files import atomic_write
from annexes.problems import AnnexError, Remark
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from config import console
from config.command import AnnexCommand, add_release_argument
from rules.display import format_count
from rules.errors import quoted


class Command(AnnexCommand):
    help = "Write the catalog as a workbook, CSV files, JSON, listings or SQLite, or a force for SimPlot."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "target",
            metavar="TARGET",
            nargs="?",
            type=Path,
            help=".xlsx, .json, .txt, .sqlite, or a folder for CSV",
        )
        add("--force", metavar="KEY", help="only this scenario, published or not, and what its units use")
        add("--gaps", action="store_true", help="only the unknown and estimated figures, to fill in")
        add("--static", metavar="DIR", type=Path, help="write the public API as files for any web host")
        add("--simplot", metavar="FILE", type=Path, help="write the force as a SimPlot scenario")
        add_release_argument(parser)
        secrecy = parser.add_mutually_exclusive_group().add_argument
        secrecy("--secret", action="store_true", help="include the forces that are not published")
        secrecy("--public", action="store_true", help="leave them out, which is the default")

    def run(self, options: Namespace) -> None:
        if options.static:
            if options.target or options.release or options.force or options.gaps or options.simplot:
                raise AnnexError("--static goes alone: annex export --static DIR.")
            if options.secret:
                raise AnnexError("--static writes the public API, so it cannot go with --secret.")
            from api import static

            print(f"Wrote {format_count(static.write_site(options.static), 'file')} to {options.static}.")
            _report_left_out(Reader(OPERATOR).count_secret_forces())
            return
        if options.simplot:
            _export_simplot(options)
            return
        if not options.target:
            raise AnnexError("Say where to export to, such as: annex export catalog.xlsx")
        selection = exporting.ExportOptions(_reader(options), options.force, options.gaps, options.secret)
        written = exporting.export(options.target, selection)
        records = format_count(written.records, "record")
        print(f"Wrote {'the gaps of ' if options.gaps else ''}{records} to {options.target}.")
        _report_left_out(written.left_out, " Add --secret for a file that has every force.")


def _reader(options: Namespace) -> Reader:
    """Return a reader of every secret. Raise `AnnexError` for `--public` with an unpublished `--force`."""
    reader = Reader(OPERATOR, release=options.release)
    if options.public and options.force and reader.find(options.force, ["forces"]) in reader.secret_records():
        raise AnnexError(f"{quoted(options.force)} is not published. To export it, leave out --public.")
    return reader


def _report_left_out(forces: int, advice: str = "") -> None:
    """Say on standard error how many unpublished forces were left out, if any."""
    if forces:
        console.say(f"Left out {format_count(forces, 'unpublished force')}.{advice}")


def _export_simplot(options: Namespace) -> None:
    if options.target or options.gaps or not options.force:
        raise AnnexError("--simplot takes one force: annex export --simplot FILE --force KEY.")
    reader = _reader(options)
    scenario = simplot.build_scenario(reader, reader.find(options.force, ["forces"]))
    with atomic_write(options.simplot) as file:
        file.write(scenario.content)
    console.print_notices([*map(Remark, scenario.notices)], every=True)
    print(f"Wrote {format_count(scenario.units, 'unit')} to {options.simplot}.")
