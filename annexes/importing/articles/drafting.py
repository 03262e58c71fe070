"""Turns an article into drafts of its subject and its source, with notices of what was used or left out."""

import re
from collections.abc import Iterator

from annexes.drafts import Draft, Scope
from annexes.importing import limits
from annexes.importing.articles import fits, particulars, refits, ships, systems
from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.line_report import ArticleReport, ReportStep, join_lines
from annexes.importing.articles.matching import Matcher
from annexes.importing.job import ImportJob
from annexes.importing.results import Unusable
from annexes.problems import Advice, InvalidValue, Kind, Place, Remark
from annexes.schema.collections import COLLECTIONS
from annexes.writing.nationless import GENERIC
from rules.display import display_value
from rules.errors import quoted
from rules.names import did_you_mean
from rules.records.common_fields import NAMING
from rules.references import Reference

_NOT_CITED = {*NAMING, "nation", "remarks", "estimated"}
_MOST_FITS = 20
_NO_NATION = Reference.of("nations", GENERIC)


def read_article(file: str, box: Infobox, job: ImportJob) -> None:
    """Add a draft of the infobox's subject and a report to the job. Raise `Unusable` if it has no figure.

    With `all_fits`, add a follower for each of a ship's other fits.
    """
    matcher, place = Matcher(job.options.catalog(), job.options.carriers), Place(file)
    report = _read_subject(box, job.options.fit, matcher, job, place)
    draft, others = report.draft, [name for name in report.fits if name != report.fit]
    if box.subject == "ship":
        _default_nation(draft, matcher, job)
    _add_fit_notice(report, job, place)
    notices = list(_list_notices(report, place))
    job.reading.notices += notices
    figures = dict(draft.values)
    if job.options.all_fits and others and (year := refits.year_of_fit(report.fit, figures)):
        draft.values["fit_year"] = year
    job.add(draft)
    job.reading.accounts.append(report)
    if job.options.all_fits and draft.values.get("name"):
        limits.check(len(others), _MOST_FITS, "other fits")
        for name in others:
            follower = _read_subject(box, name, matcher, job, Place(file, record=name))
            refits.make_follower(follower, name, draft, figures)
            _add_follower(follower, job, said={notice.text for notice in notices})


def _read_subject(
    box: Infobox, fit: str | None, matcher: Matcher, job: ImportJob, place: Place
) -> ArticleReport:
    """Return the report of the infobox's subject in this fit, or raise `Unusable` if it has no figure."""
    report = ArticleReport(Draft("ships", {}, Scope.FILL, place))
    if box.subject == "ship":
        box = _pick_section(box, report, fit)
        settings = job.settings(COLLECTIONS["ships"])
        if "nation" in settings:
            settings = settings | {"nation": matcher.find_nation(str(settings["nation"]).upper())}
        ships.ShipReader(report, matcher, stubs=job.options.stubs).read(box, settings, fit)
    else:
        _read_system(box, report, matcher, job)
    if not report.draft.values.keys() - _NOT_CITED:
        raise Unusable("Its infobox has no figure that the catalog keeps.")
    _add_citations(box, report.draft, job)
    _account_for_rows(box, report)
    return report


def _default_nation(draft: Draft, matcher: Matcher, job: ImportJob) -> None:
    """Make a ship Generic, with a warning, if neither her article nor an option gives her a nation."""
    options = job.settings(COLLECTIONS["ships"]) | job.settings(COLLECTIONS["ships"], "default")
    if "nation" not in options | draft.values and _NO_NATION in matcher.documents:
        draft.values["nation"] = _NO_NATION.key
        text = f"It names no navy that is known, so its nation is {matcher.labels(_NO_NATION)}."
        notice = Remark(
            text, draft.place, kind=Kind.NO_NATION, fields={"field": "nation"}, advice=Advice.GIVE_VALUE
        )
        job.reading.notices.append(notice)


def _add_follower(report: ArticleReport, job: ImportJob, said: set[str]) -> None:
    """Add a further fit's draft to the job, with its warnings and the notices that are not `said` already.

    It takes what --set and --default give from its parent.
    """
    draft = report.draft
    for name in job.settings(COLLECTIONS["ships"]).keys() - {"name", "fit_year"}:
        draft.values.pop(name, None)
    notices = _list_notices(report, draft.place)
    job.reading.notices += [note for note in notices if note.kind.is_warning or note.text not in said]
    if not draft.values["fit_year"]:
        text = "The article gives this fit no year, so no year picks it until you enter its fit year."
        job.reading.notice(Kind.NOT_READ, text, draft.place)
    job.reading.drafts.append(draft)


def _pick_section(box: Infobox, report: ArticleReport, wanted: str | None) -> Infobox:
    """Return the infobox with only the "General characteristics" named like `wanted`, or else the first."""
    report.fits = box.fit_names
    report.fit = fits.pick_name(report.fits, wanted)
    return box.with_fit(report.fit)


def _read_system(box: Infobox, report: ArticleReport, matcher: Matcher, job: ImportJob) -> None:
    """Fill the report's draft and steps from a weapon, sensor or aircraft infobox. Skip bad values."""
    stated_name = "".join(line.text for line in box.lines("name")[:1]) or box.title
    name = job.options.settings.get("name") or re.sub(r"\s*\(.*", "", stated_name).removeprefix("AN/")[:200]
    draft = report.draft
    draft.collection, key = systems.identify_system(box, matcher, name, job.annex.name if job.annex else None)
    draft.values |= (
        {"key": key} if key and "name" not in job.options.settings else {"name": name} if name else {}
    )
    fields = COLLECTIONS[draft.collection].fields
    for field, value, lines in systems.parse_figures(box, draft.collection, matcher):
        try:
            draft.values[field] = fields[field].accept(value)
        except InvalidValue as unfit:
            report.warn(lines, f"{fields[field].label} {unfit.message}")
        else:
            text = f"{fields[field].label}: {display_value(value)} {fields[field].unit}"
            report.add_step(lines or [Line(stated_name)], text.removesuffix("year").rstrip(), field)


def _add_citations(box: Infobox, draft: Draft, job: ImportJob) -> None:
    """Cite the article for the draft's and its stubs' figures (not --set ones), and stub the source."""
    name = draft.values.get("name") or job.options.settings.get("name")
    subject = box.title or name or draft.values.get("key")
    source = f"{str(subject or 'Untitled')[:180]} (Wikipedia)"
    values = {"name": source, "author": "Wikipedia contributors", "license": "CC BY-SA 4.0"}
    citation = {"source": source, "page": f"revision {box.revision}" if box.revision else None}
    uncited = {*_NOT_CITED, *job.settings(COLLECTIONS[draft.collection])}
    draft.values["citations"] = {name: citation for name in draft.values if name not in uncited}
    for stub in draft.stubs.values():
        stub.values["citations"] = {name: citation for name in stub.values if name not in _NOT_CITED}
    draft.stubs = {**draft.stubs, source: Draft("sources", values | ({"url": box.url} if box.url else {}))}


def _account_for_rows(box: Infobox, report: ArticleReport) -> None:
    """Add a step for each row that went nowhere, and note each unknown template in a row that is read."""
    # A line of equipment gets its warning when it is parsed.
    read_rows = {*particulars.ROWS, "ew"} if box.subject == "ship" else systems.ROWS
    for row in box.rows:
        for line in row.lines if row.name in read_rows else ():
            if line.unknown_templates:
                report.warn([line], line.template_fault)
        if row.lines and report.used.isdisjoint(row.lines):
            report.steps.append(ReportStep(join_lines(row.lines), row.label, kept=False))


def _add_fit_notice(report: ArticleReport, job: ImportJob, place: Place) -> None:
    """Add a notice of the fits that were not read. Refuse a --fit that the article lacks."""
    reading, wanted = job.reading, job.options.fit
    if wanted and not any(fits.mentions(name, wanted) for name in report.fits):
        known = f"Its fits are: {'; '.join(report.fits)}." if report.fits else "It gives only one."
        text = f"It has no fit {quoted(wanted)}.{did_you_mean(wanted, report.fits)} {known}"
        reading.refuse(text, Place(place.file, option="fit"))
    elif (others := [name for name in report.fits if name != report.fit]) and not job.options.all_fits:
        opening = f"The fit {quoted(report.fit)} is read" if report.fit else "The first fit is read"
        reading.notice(Kind.FITS, f"{opening}. It also gives: {'; '.join(others)}.", place, Advice.PICK_FIT)


def _list_notices(report: ArticleReport, place: Place) -> Iterator[Remark]:
    """Yield the warnings about what was not read, and then the notices of what each line became."""
    for question in report.questions:
        text = f'"{question.source}" makes no mount, so the weapon list is incomplete. {question.why}'
        readings = " or ".join(f'"{"; ".join(lines)}"' for lines in question.readings)
        text += f" It may be {readings}." if readings and not question.needs_stubs else ""
        yield Remark(
            text, place, kind=Kind.UNSETTLED, advice=Advice.MAKE_STUBS if question.needs_stubs else None
        )
    yield from (Remark(text, place, kind=Kind.NOT_READ) for text in dict.fromkeys(report.warnings))
    for line in report.unknown:
        text = f"Not in the catalog, so kept in the remarks: {quoted(line.text)}."
        yield Remark(text, place, advice=Advice.MAKE_STUBS)
    for step in report.steps:
        if step.field in ("mounts", "sensors", "air_group"):
            yield Remark(f"{quoted(step.source)} is read as {step.became}", place, kind=Kind.LINE_READ)
        elif step.kept and not step.field:
            text = f"{step.became}, so kept in the remarks: {quoted(step.source)}."
            yield Remark(text, place, kind=Kind.LINE_KEPT)
    if labels := dict.fromkeys(step.became for step in report.steps if not step.kept):
        yield Remark(f"These rows are not used: {', '.join(labels)}.", place, kind=Kind.UNUSED_ROWS)
