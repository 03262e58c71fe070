"""A message is text for programs, and is worded again from its parts for players."""

import copy
import pickle

from rules.errors import RuleError
from rules.messages import Message, Term, for_players, join_messages, references_in
from rules.references import Reference

KNOX = Reference("ships/us-knox")
NAMES = {KNOX: "Knox"}


def test_programs_get_keys_and_players_get_names_and_labels():
    message = Message("{} has no {speed_kts}.{}", KNOX, Term(" Use --set.", ""))
    assert message == "ships/us-knox has no speed_kts. Use --set."
    assert for_players(message, NAMES) == "Knox has no speed (kts)."


def test_what_a_user_typed_stays_as_typed():
    message = Message("{} is not {}.", "ships/us-knox {0} speed_kts", KNOX)
    assert for_players(message, NAMES) == "ships/us-knox {0} speed_kts is not Knox."
    assert for_players("ships/us-knox", NAMES) == "ships/us-knox"


def test_its_parts_outlive_joining_raising_and_copying():
    message = Message(
        "{}: {}", "{a}", join_messages([KNOX, Term("oslo", Reference("ships/no-oslo")), 3], limit=2)
    )
    assert message == "{a}: ships/us-knox, oslo and 1 more"
    for same in (str(RuleError(message)), copy.deepcopy(message), pickle.loads(pickle.dumps(message))):
        assert (same, list(references_in(same))) == (message, [KNOX, "ships/no-oslo"])
