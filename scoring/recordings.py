"""Checks, stores and judges the recorded moves of a sheet's hands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from games.judging import judge
from games.protocol import AnyGame
from games.records.catalogue import GAMES
from games.records.reading import read_record
from games.records.verdicts import Verdict
from scoring.hands import attempt_at, check_reached, leader_of, played_hands
from scoring.models import HandVersion, Recording, Sheet, hands_on
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason


class JudgedHand(NamedTuple):
    """A hand's record beside what the referee entered."""

    recording: Recording
    verdict: Verdict
    entered: HandVersion | None
    differences: list[str]

    @property
    def number(self) -> int:
        return self.recording.number

    @property
    def record(self) -> dict[str, Any]:
        return self.recording.record or {}

    @property
    def is_over(self) -> bool:
        """By the referee's word. Until then its cards are secret, whatever the record says."""
        return self.entered is not None

    @property
    def is_upheld(self) -> bool:
        """A person has ruled that the entered result stands in spite of the record."""
        ruled = self.entered is not None and self.recording.upholds == self.entered.version
        return bool(self.differences) and ruled

    @property
    def is_disputed(self) -> bool:
        return bool(self.differences) and not self.is_upheld


class Finding(NamedTuple):
    """What a record shows under some rules, whatever was entered."""

    leader: int | None
    verdict: Verdict


def judge_sheet(
    recordings: Iterable[Recording], versions: Sequence[HandVersion], rules: msgspec.Struct
) -> dict[int, JudgedHand]:
    """By hand number."""
    findings = (
        (recording, examine(msgspec.json.encode(recording.record), rules))
        for recording in current_recordings(recordings, versions)
        if recording.record
    )
    return compare_sheet(findings, versions)


def current_recordings(
    recordings: Iterable[Recording], versions: Sequence[HandVersion]
) -> list[Recording]:
    """The latest for each hand. That of a hand that was voided does not speak for its replay."""
    reached = len(played_hands(versions)) + 1
    voids = [hand for hand in versions if hand.void]
    latest = {each.number: each for each in sorted(recordings, key=lambda r: (r.number, r.version))}
    return [
        recording
        for number, recording in latest.items()
        if number <= reached and recording.attempt == attempt_at(voids, number)
    ]


def examine(stored: bytes, rules: msgspec.Struct) -> Finding:
    """Judge a stored record, given as JSON."""
    record = read_record(stored)
    return Finding(getattr(record, "leader", None), judge(record, rules=rules))


def compare_sheet(
    findings: Iterable[tuple[Recording, Finding]], versions: Sequence[HandVersion]
) -> dict[int, JudgedHand]:
    """Set each record beside the hand that was entered, by hand number."""
    played = played_hands(versions)
    judged = {}
    for recording, (leader, verdict) in findings:
        number = recording.number
        entered = played[number - 1] if number <= len(played) else None
        wrong_leader = _wrong_leader(leader, due=leader_of(number, played))
        differences = [*wrong_leader, *_differences(verdict, entered)]
        judged[number] = JudgedHand(recording, verdict, entered, differences)
    return judged


def typed_record(record: Mapping[str, Any]) -> Any:
    """As the `Record` of its own game."""
    return read_record(msgspec.json.encode(record))


def _wrong_leader(recorded: int | None, *, due: int | None) -> Iterator[str]:
    if due and recorded != due:
        seats = {"recorded": recorded, "due": due}
        yield _("In the record seat %(recorded)s leads, but seat %(due)s was due to.") % seats


def _differences(verdict: Verdict, entered: HandVersion | None) -> Iterator[str]:
    if verdict.status == "illegal":
        yield next(verdict.details())
    elif entered:
        yield from verdict.differences(entered.result)


def store_recording(
    sheet: Sheet, number: int, record: object, *, replaces: int | None, reason: str, by: str
) -> Recording | None:
    """Attach a parsed record to a hand, or with None take one off. None if nothing changes."""
    latest = sheet.recordings.filter(number=number).order_by("version").last()
    versions = list(hands_on(sheet))
    recording = next_recording(
        sheet, number, record, versions, latest, replaces=replaces, reason=reason, by=by
    )
    if recording:
        recording.save()
    return recording


def next_recording(
    sheet: Sheet,
    number: int,
    record: object,
    versions: Sequence[HandVersion],
    latest: Recording | None,
    *,
    by: str,
    replaces: int | None = None,
    reason: str = "",
) -> Recording | None:
    """What `store_recording` stores, given the sheet's hands and this hand's latest recording."""
    played = played_hands(versions)
    check_reached(number, played)
    leader = leader_of(number, played)
    clean = None if record is None else _clean_record(record, sheet.game, number, leader)
    attempt = attempt_at(versions, number)
    stored = latest.record if latest and latest.attempt == attempt else None
    if clean == stored:
        return None
    if latest and stored and replaces != latest.version:
        raise ConflictError(
            _("Hand %(number)s already has a different record, from %(who)s, and that stands.")
            % {"number": number, "who": latest.entered_by}
        )
    return Recording(
        sheet=sheet,
        number=number,
        attempt=attempt,
        version=latest.version + 1 if latest else 1,
        record=clean,
        reason=required_reason(reason) if stored else "",
        entered_by=by,
    )


def store_ruling(judged: JudgedHand, entered: HandVersion, *, reason: str, by: str) -> Recording:
    """The entered result stands. That is a new version of the recording, with the same moves."""
    old = judged.recording
    return Recording.objects.create(
        sheet_id=old.sheet_id,
        number=old.number,
        attempt=old.attempt,
        version=old.version + 1,
        record=old.record,
        upholds=entered.version,
        reason=required_reason(reason),
        entered_by=by,
    )


def _clean_record(record: object, game: AnyGame, number: int, leader: int | None) -> Any:
    """In the usual spellings, and without rules or an id of its own: the event supplies those."""
    if not isinstance(record, Mapping) or record.get("game") != game.name:
        message = _('A hand takes one record, with "game": "%(game)s".') % {"game": game.name}
        raise InvalidError(message, field="record")
    # A record says where it stands on a sheet only if its game's play depends on that.
    keys = GAMES[game.name].record_type.__struct_fields__
    place = {key: value for key, value in [("hand", number), ("leader", leader)] if key in keys}
    record = {**place, **record, "id": None}
    verdict = judge(record)
    if verdict.status == "invalid" and verdict.error:
        raise InvalidError(verdict.error.message, field="record")
    if record.get("hand", number) != number:
        raise InvalidError(
            _("This is a record of hand %(recorded)s, not of hand %(number)s.")
            % {"recorded": record["hand"], "number": number},
            field="record",
        )
    clean = msgspec.json.decode(msgspec.json.encode(typed_record(record)))
    clean.pop("rules", None)
    return clean | ({"hand": number} if "hand" in keys else {})
