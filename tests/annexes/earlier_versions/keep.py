"""Keep a small backup, database and workbook of this version, which every later version must open.

It also keeps the starter catalog, as the base for merging exports of databases that began from it.
Run it once for each release: python -m tests.annexes.earlier_versions.keep
"""

import gzip
import os
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django
import orjson

from annexes.viewers import OPERATOR


def keep(folder, home):
    from django.contrib.auth.models import User
    from django.db import connection

    from accounts.tokens import issue_token
    from annexes import exporting
    from annexes.operations import backup, merging, releasing, startup
    from annexes.reading import Reader
    from annexes.store import documents
    from tests.annexes.maintaining import add, edit, enter_fleet

    startup.prepare(starter=False)
    shipped = documents.bodies()
    enter_fleet()
    releasing.create_release("1988")
    released = documents.bodies().items() - shipped.items()
    edit("ships/no-oslo", speed_kts=25.5, remarks="Köln\nКиров", message="Jane's", author="ola")
    merging.merge_records("missiles/terne", "missiles/penguin")
    add("forces", "Ambush", units=["Red: Storm"])
    issue_token(User.objects.create(username="kari"))

    folder.mkdir(exist_ok=True)
    now = {name: document for name, document in documents.fetch_all().items() if name not in shipped}
    records = {
        str(name): {field: document[field] for field in document if field != "derived"}
        for name, document in now.items()
    }
    expected = {"records": records, "released": {str(name): body for name, body in sorted(released)}}
    (folder / "expected.json").write_bytes(orjson.dumps(expected, option=orjson.OPT_APPEND_NEWLINE))
    backup.backup(folder / "backup.zip")
    exporting.export(folder / "catalog.xlsx", exporting.ExportOptions(Reader(OPERATOR), secret=True))
    connection.close()
    with closing(sqlite3.connect(home / "annex.sqlite3")) as database:
        database.execute("VACUUM")
    with zipfile.ZipFile(folder / "database.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(home / "annex.sqlite3", "annex.sqlite3")


def keep_starter(release):
    from annexes.operations import starter
    from annexes.store.shipped import RELEASED

    records = {str(name): record for name, record in starter.read_records(starter.fixture_files()).items()}
    (RELEASED / f"{release}.json.gz").write_bytes(gzip.compress(orjson.dumps(records), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ANNEX_HOME=scratch, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        keep(Path(__file__).parent / version("harpoon-annex"), Path(scratch))
        keep_starter(version("harpoon-annex"))
