from argparse import ArgumentParser, Namespace

from annexes.operations import merging, starter
from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from annexes.writing import apply
from config import write_commands
from config.command import AnnexCommand


class Command(AnnexCommand):
    help = "Retire records that nothing uses. Their history stays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", metavar="NAME", nargs="*", help="a name, a key, or collection/key")
        parser.add_argument(
            "--starter", action="store_true", help="every unused starter record that nobody changed"
        )
        write_commands.add_arguments(parser)

    def run(self, options: Namespace) -> None:
        """Delete the named records, or the unused starter ones, as one change, and print the outcome."""
        if bool(options.names) == options.starter:
            raise AnnexError("Say what to delete: names, or --starter.")
        signature = write_commands.write_options(options)
        if options.starter:
            outcome = starter.delete_unused(**signature)
        else:
            references = sorted({merging.find_to_remove(name) for name in options.names})
            names = sorted(Reader(OPERATOR).names(references).values())
            signature["message"] = options.message or f"Delete {', '.join(names)}"[:500]
            outcome = apply(delete=references, **signature)
        write_commands.print_outcome(outcome, options)
