"""Reading files that a test spells out."""

from annexes import importing


def read(content, name="table.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return importing.read_files([importing.Upload(name, content)], importing.Options(**options))


def values(content, name="table.csv", **options):
    reading = read(content, name, **options)
    assert reading.errors == []
    return [draft.values for draft in reading.drafts]


def errors(content, name="table.csv", **options):
    return [str(error) for error in read(content, name, **options).errors]
