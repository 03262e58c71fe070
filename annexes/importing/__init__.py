"""Parses files and articles into drafts, without the database. Bad input is reported, never raised."""

from annexes.importing.files import Input, read_files
from annexes.importing.results import SKIP, Address, Options, Reading, Survey, Upload
