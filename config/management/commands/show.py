from argparse import ArgumentParser, Namespace

from annexes.reading import parse_year
from config import console, terminal
from config.command import AnnexCommand, add_reader_arguments, reader_for


class Command(AnnexCommand):
    help = "Show a record with its derived values."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "name", metavar="NAME", nargs="+", help="a name, a hull, a key, or collection/key"
        )
        parser.add_argument("--json", action="store_true", help="print the document as the API gives it")
        parser.add_argument("--year", help="the fit that the class or the hull had in this year")
        add_reader_arguments(parser)

    def run(self, options: Namespace) -> None:
        with reader_for(options).snapshot() as reader:
            reference, _, warning = reader.pick(" ".join(options.name), year=parse_year(options.year))
            console.print_warnings([warning] if warning else [])
            found = reader.fetch([reference])
            if options.json:
                console.print_json(found[reference])
            else:
                print(*terminal.document_lines(reference, found | reader.fetch_related(found)), sep="\n")
