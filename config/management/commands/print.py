from argparse import ArgumentParser, Namespace
from pathlib import Path

from annexes.files import atomic_write
from annexes.problems import AnnexError, Remark
from annexes.reading import PrintOptions
from config import console
from config.command import AnnexCommand, add_reader_arguments, reader_for
from rules.collections import PLATFORMS
from rules.display import format_count


class Command(AnnexCommand):
    help = "Print filled forms, a force's pack, the annex book or a reference card as a PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("names", metavar="NAME", nargs="*", help="classes or hulls (Form 1) and aircraft (Form 2)")
        add("-o", "--output", metavar="FILE", type=Path, required=True, help="the PDF to write")
        add("--year", help="the fits and loads that the named ships and aircraft had in this year")
        add("--force", metavar="KEY", help="a scenario: its set-up, all four forms, counters and card")
        add("--side", help="with --force: this side alone")
        add("--form", metavar="N", help="with --force: this form alone, 1 to 4")
        add("--log-per-unit", action="store_true", help="with --force: a Form 3 for each unit")
        add("--log-pages", metavar="N", help="with --force: the pages of each Form 3; 1 unless told")
        add("--one-per-page", action="store_true", help="with --force: short sheets do not share pages")
        add("--without-card", action="store_true", help="with --force: leave out the reference card")
        add("--book", action="store_true", help="the whole Data Annex Book")
        add("--blank", metavar="N", help="an empty form, 1 to 4")
        add("--card", metavar="SYSTEM", help="a game system's reference card, such as harpoon-3")
        add("--system", metavar="KEY", help="print the named units or the force for another game system")
        add("--paper", help="a4 or letter; a4 unless told")
        add("--distances", metavar="UNIT", help="nm, inches or centimeters; nm unless told")
        add("--scale", metavar="N", help="the table's scale, 1 to N: 36000 unless told")
        add_reader_arguments(parser)

    def run(self, options: Namespace) -> None:
        if sum(map(bool, [options.names, options.force, options.book, options.blank, options.card])) != 1:
            raise AnnexError("Say what to print: names, or one of --force, --book, --blank and --card.")
        if options.output.suffix.lower() != ".pdf" and options.output.is_file():
            raise AnnexError(f"{options.output} exists and is no .pdf file, so it is left as it is.")
        reader = reader_for(options)
        among, names = (["forces"], [options.force]) if options.force else (PLATFORMS, options.names)
        wanted = reader.pick_subjects(PrintOptions(vars(options)).to_request(), names, among)
        printed = reader.print(wanted, progress=console.Progress().report_fraction, trusted=True)
        with atomic_write(options.output) as file:
            file.write(printed.content)
        console.print_notices([*map(Remark, printed.notices)])
        print(f"Wrote {format_count(printed.pages, 'page')} to {options.output}.")
