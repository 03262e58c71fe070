from argparse import ArgumentParser, Namespace

from annexes.operations import reverting
from config import write_commands
from config.command import AnnexCommand


class Command(AnnexCommand):
    help = "Undo a change, as a new change."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("change", metavar="CHANGE", type=int, help="its number in `annex history`")
        write_commands.add_arguments(parser)

    def run(self, options: Namespace) -> None:
        outcome = reverting.revert(options.change, **write_commands.write_options(options))
        write_commands.print_outcome(outcome, options)
