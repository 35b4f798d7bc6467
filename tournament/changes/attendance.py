"""Players who miss a round, leave for good, or come back."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Absence, Action, Player, Stage, StageKind
from tournament.standings.reading import read_standings, read_table
from tournament.standings.shifts import shifts_between


@transaction.atomic
def withdraw_player(*, player: Player, by: Actor, withdrawn: bool = True) -> Player:
    """They stay in the ranking, but are not proposed again, and the cut passes them over."""
    event = lock_as_organiser(player.event_id, by)
    player = event.players.get(pk=player.pk)
    if player.withdrawn == withdrawn:
        return player
    knock_out = event.stages.exclude(kind=StageKind.ROUND)
    if seated := knock_out.filter(seated_from__isnull=False).first():
        raise ConflictError(
            _("%(stage)s: already seated. Reseat it, or seat a substitute at the table.")
            % {"stage": seated.label}
        )
    before = read_standings(event) if event.cut else None
    player.withdrawn = withdrawn
    player.save(update_fields=["withdrawn"])
    action = Action.PLAYER_WITHDRAWN if withdrawn else Action.PLAYER_RETURNED
    facts = shifts_between(before, read_standings(event)) if before else {}
    log_change(event, action, by=by, player=player.tagged_name, **facts)
    return player


@transaction.atomic
def sit_out(*, player: Player, stage: Stage, by: Actor, absent: bool = True) -> None:
    """Keep a player out of the proposal for one round. A missed round gives nothing.

    It moves nobody: one who already has a seat keeps it until the round is seated again.
    """
    event = lock_as_organiser(player.event_id, by)
    player, stage = event.players.get(pk=player.pk), event.stages.get(pk=stage.pk)
    if not (stage.is_round and stage.is_in_format):
        raise InvalidError(_("Only a round can be sat out."), field="stage")
    absences = stage.absences.filter(player=player)
    if absences.exists() == absent:
        return
    if absent:
        _require_not_playing(player, stage)
        Absence.objects.create(stage=stage, player=player)
    else:
        absences.delete()
    action = Action.SITTING_OUT if absent else Action.SITTING_IN
    log_change(event, action, by=by, stage=stage.key, player=player.tagged_name)


def _require_not_playing(player: Player, stage: Stage) -> None:
    for table in map(read_table, stage.tables.filter(sheet__seats__player=player)):
        if table.results or table.complete:
            raise ConflictError(
                _("%(name)s has already played at %(table)s. If they leave, seat a substitute.")
                % {"table": table.name, "name": player}
            )
