from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import asdict
from itertools import groupby

from annexes import writing
from annexes.operations import verifying
from config import console
from config.command import AnnexCommand
from rules.display import format_count


class Command(AnnexCommand):
    help = "Check the whole catalog for errors, and for unlikely or missing figures."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the findings as JSON")
        parser.add_argument("--repair", action="store_true", help="first compile stale documents again")

    def run(self, options: Namespace) -> None:
        """Print the catalog's findings and totals, after any `--repair`. Exit with 1 if any is an error."""
        if options.repair:
            outcome = writing.recompile(message="Repaired by annex verify")
            console.say(f"Compiled {format_count(len(outcome.effects), 'document')} again.")
        findings = verifying.verify()
        counts = Counter(finding.level for finding in findings)
        if options.json:
            totals = {level: counts[level] for level in verifying.LEVELS}
            console.print_json({"counts": totals, "findings": [asdict(finding) for finding in findings]})
        else:
            for reference, group in groupby(findings, lambda finding: finding.reference):
                _print_findings(reference, list(group))
            print(", ".join(format_count(counts[level], level) for level in verifying.LEVELS) + ".")
        if counts["error"]:
            raise SystemExit(1)


def _print_findings(reference: str, findings: list[verifying.Finding]) -> None:
    """Print the reference, a line for each finding that is not a gap, and one line for all the gaps."""
    print(reference)
    for finding in findings:
        if finding.level != "gap":
            print(f"  {finding.level}: {finding.message}")
    if gaps := [finding.field for finding in findings if finding.level == "gap"]:
        print(f"  gaps: {', '.join(gaps)}")
