from argparse import ArgumentParser, Namespace

from annexes.operations import merging
from config import write_commands
from config.command import AnnexCommand


class Command(AnnexCommand):
    help = "Move a weapon or sensor to another annex, with every reference to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("record", metavar="RECORD", help="the weapon or sensor")
        add("annex", metavar="ANNEX", help="where it belongs: a letter, or a name such as missiles")
        write_commands.add_arguments(parser)

    def run(self, options: Namespace) -> None:
        """Move a weapon or sensor to another annex, repoint its references, and print the outcome."""
        reference = merging.find_to_remove(options.record)
        outcome = merging.move_record(reference, options.annex, **write_commands.write_options(options))
        write_commands.print_outcome(outcome, options)
