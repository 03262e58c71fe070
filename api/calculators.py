from dataclasses import asdict

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

import rules
from annexes import rate_limits
from annexes.operations import startup
from api.paging import single_page
from api.problems import with_notices
from api.route import Route, json_response


class Calculators(Route):
    accepts = {"GET": ()}

    def get(self, request: Request) -> HttpResponseBase:
        return self.conditional_response(startup.build_id(), lambda: self._list_response(request))

    def _list_response(self, request: Request) -> HttpResponse:
        results = [
            {
                "name": name,
                "summary": calculator.summary,
                "rule": calculator.rule,
                "system": calculator.system,
                "arguments": [
                    asdict(argument)
                    | {"default": json_default(argument), "spellings": dict(argument.spellings)}
                    for argument in calculator.arguments
                ],
                "url": request.build_absolute_uri(f"{request.path}{name}/"),
            }
            for name, calculator in sorted(rules.CALCULATORS.items())
        ]
        return json_response(single_page(results))


def json_default(argument: rules.Argument) -> object:
    """Return the argument's default, with the rules' fractions as floats."""
    if argument.default is None or argument.kind != "number":
        return argument.default
    return [float(item) for item in argument.default] if argument.many else float(argument.default)


class Calculation(Route):
    accepts = {"GET": ()}
    reads_others = True
    name = ""
    """`as_view` sets it."""

    def get(self, request: Request) -> HttpResponse:
        """Run the route's calculator on the query parameters, and respond with its result and working."""
        if rules.CALCULATORS[self.name].is_slow:
            rate_limits.count_request(request, "costly")
        answer = self.reader.calculate(self.name, self.given)
        return with_notices(json_response(answer.as_dict()), answer.warnings)
