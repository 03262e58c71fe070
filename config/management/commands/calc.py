from argparse import ArgumentParser, Namespace
from typing import cast

import rules
from annexes.reading import Reader
from config import console, matchup_summary, terminal
from config.command import AnnexCommand, parse_pairs
from rules.harpoon.matchup.shape import MatchupResult

_MORE = "Add --working for each step, or --json for every figure."


class Command(AnnexCommand):
    help = "Work out a game value, and show the working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("calculator", metavar="CALCULATOR", nargs="?", help="leave it out to list them")
        parser.add_argument("arguments", metavar="ARG=VALUE", nargs="*", help="a list has commas between")
        parser.add_argument("--json", action="store_true", help="print {result, working} as the API gives it")
        parser.add_argument("--working", action="store_true", help="show a matchup's working too")

    def run(self, options: Namespace) -> None:
        if options.calculator is None:
            for name, calculator in sorted(rules.CALCULATORS.items()):
                print(f"{name:{max(map(len, rules.CALCULATORS))}}  {calculator.summary}")
            return
        arguments = parse_pairs(options.arguments, "ARG=VALUE, such as speed_kts=33")
        try:
            answer = Reader().calculate(options.calculator, arguments)
        except rules.RuleError:
            if not arguments and options.calculator in rules.CALCULATORS:
                console.say("\n".join(terminal.calculator_help(rules.CALCULATORS[options.calculator])))
            raise
        console.print_warnings(answer.warnings)
        if options.json:
            console.print_json(answer.as_dict())
        elif options.calculator == "matchup":
            lines = [*matchup_summary.summary_lines(cast(MatchupResult, answer.result))]
            more = terminal.working_lines(answer, matchup_summary.WIDTH) if options.working else [_MORE]
            print(*lines, *more, sep="\n")
        else:
            print(*terminal.answer_lines(answer), sep="\n")
