"""Telling a user why the database cannot be used, and what to do about it."""

from django.db import DatabaseError, Error, InterfaceError, OperationalError, connection

_SQLITE = {
    "SQLITE_FULL": "The disk that holds {path} is full. Free some space and try again.",
    "SQLITE_IOERR": "{path} could not be read or written. Check that its disk has room and is in order.",
    "SQLITE_READONLY": "{path} is read-only. Allow writing to its folder, or set ANNEX_HOME to another.",
    "SQLITE_CANTOPEN": "{path} cannot be opened. Allow writing to its folder, or set ANNEX_HOME to another.",
    "SQLITE_BUSY": "The database is busy with another change. Try again shortly.",
}
_DAMAGED = (
    "{path} is damaged, or is not a database. Move it aside, then run `annex restore` with your last backup."
)


def is_outage(error: Error) -> bool:
    """Return True if the disk or the server is at fault, and not a query. SQLite's damage has no subclass."""
    is_away = isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError
    return is_away or _is_forbidden(error)


def explain_outage(error: Error) -> str:
    """Return a message with the cause and remedy. It names the file or server, so it is not for visitors."""
    reason = str(error).strip().partition("\n")[0]
    if _is_forbidden(error):
        name, user = (connection.settings_dict[key] for key in ("NAME", "USER"))
        return (
            f"The PostgreSQL user of DATABASE_URL lacks a privilege: {reason.rstrip('.')}."
            f" Make it the database's owner: ALTER DATABASE {name} OWNER TO {user};"
        )
    if connection.vendor == "postgresql":
        return f"The PostgreSQL database of DATABASE_URL cannot be used: {reason}"
    code = "_".join(getattr(error.__cause__, "sqlite_errorname", "").split("_")[:2])
    path = connection.settings_dict["NAME"]
    if code in {"SQLITE_CORRUPT", "SQLITE_NOTADB"}:
        return _DAMAGED.format(path=path)
    if advice := _SQLITE.get(code):
        return f"{advice.format(path=path)} Nothing was changed."
    return f"{path} cannot be used: {reason}"


def _is_forbidden(error: BaseException | None) -> bool:
    """Return True if PostgreSQL refused for lack of a privilege, even if Django wrapped the error."""
    if error is None:
        return False
    return getattr(error, "sqlstate", "") == "42501" or _is_forbidden(error.__context__)
