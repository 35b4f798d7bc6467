"""The dealing desk: each dealer's tables, and a page for the next hand at each."""

import hashlib
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.cards import PACK
from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from games.translation import show_list
from scoring.hands import played_hands
from scoring.models import HAND_MODELS
from tournament.access import Actor, Power, dealt_tables, may
from tournament.changes.dealing import (
    DeskVersion,
    claim_redeal,
    record_deal,
    shuffle_deal,
    void_misdeal,
)
from tournament.changes.phones.deals import deal_to_phones
from tournament.models import Event, Player, Seat, StageKind, Table
from tournament.standings.desk import Desk, read_desk
from tournament.standings.in_play import tables_in_play
from tournament.standings.reading import read_standings
from tournament.web.admin.read_only import ReadOnlyAdmin
from tournament.web.pages.forms import ReasonField, refusals_on
from tournament.web.pages.receipts import once


class CardsField(forms.CharField):
    widget = forms.TextInput(attrs={"autocomplete": "off", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        return re.findall(r"[^\s,，、;]+", super().clean(value))


class DeskForm(forms.Form):
    """A change at the desk. Subclasses add their fields, and `make` it."""

    number = forms.IntegerField(widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput)
    sheet = forms.UUIDField(widget=forms.HiddenInput)

    def __init__(
        self, data: Any, desk: Desk | None, *, prefix: str, game: AnyGame = DEFAULT_GAME
    ) -> None:
        hand = desk.hand if desk else None
        seen = DeskVersion(hand.number, hand.deal_version, hand.sheet.pk)._asdict() if hand else {}
        super().__init__(data, prefix=prefix, initial=seen)
        self.game = game
        self.seats = {seat: desk.seat_name(seat) if desk else str(seat) for seat in game.seats}
        self.add_fields(has_cards=bool(hand and hand.cards))

    def add_fields(self, *, has_cards: bool) -> None:
        pass

    @property
    def seen(self) -> DeskVersion:
        return DeskVersion(*(self.cleaned_data[name] for name in DeskVersion._fields))

    def catch_up(self) -> None:
        """A refused form is shown beside the hand that is next now, so it becomes that hand's."""
        present = {field.html_name: field.initial for field in self.hidden_fields()}
        self.data = dict(self.data.items()) | present

    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        """The level and the text of the message to show."""
        raise NotImplementedError


class ShuffleForm(DeskForm):
    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        shuffle_deal(table=table, seen=self.seen, by=by)
        return messages.SUCCESS, gettext("Shuffled. Give each seat the cards shown.")


class DealForm(DeskForm):
    def add_fields(self, *, has_cards: bool) -> None:
        for lot in self.game.lots():
            names = self.seats if lot.values == self.game.seats else {}
            choices = [(value, names.get(value, value)) for value in lot.values]
            self.fields[lot.key] = forms.TypedChoiceField(
                label=lot.label,
                choices=[("", _("Let Daidee draw")), *choices],
                required=False,
                empty_value=None,
            )
        # Nobody would type in more than one deck.
        if len(self.game.pack) <= len(PACK):
            for seat, name in self.seats.items():
                self.fields[f"seat_{seat}"] = CardsField(label=name, required=False)

    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        cards = [self.cleaned_data.get(f"seat_{seat}", []) for seat in self.seats]
        lots = {lot.key: self.cleaned_data[lot.key] for lot in self.game.lots()}
        noted = cards if any(cards) else None
        record_deal(table=table, seen=self.seen, cards=noted, lots=lots, by=by)
        return messages.SUCCESS, gettext("The deal is recorded.")


class PhonesForm(DeskForm):
    def __init__(self, data: Any, desk: Desk | None, **options: Any) -> None:
        super().__init__(data, desk, **options)
        if desk and desk.computer_plays is not None:
            self.fields["computer_plays"] = forms.BooleanField(
                label=_("The computer plays for stand-ins"),
                initial=desk.computer_plays,
                required=False,
                widget=forms.CheckboxInput(attrs={"data-setting": True}),
            )

    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        number, _version, sheet = self.seen
        plays = self.cleaned_data.get("computer_plays")
        deal_to_phones(table=table, number=number, sheet=sheet, computer_plays=plays, by=by)
        return messages.SUCCESS, gettext("Dealt to the phones")


class RedealForm(DeskForm):
    def add_fields(self, *, has_cards: bool) -> None:
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Who claims it?"), choices=self.seats.items(), coerce=int
        )
        if not has_cards:
            self.fields["cards"] = CardsField(label=_("Their 13 cards"), required=False)
        self.fields["play_has_begun"] = forms.BooleanField(
            label=_("A card has already been played"), required=False
        )

    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        claim = {
            name: value
            for name, value in self.cleaned_data.items()
            if name not in DeskVersion._fields
        }
        ruling = claim_redeal(table=table, seen=self.seen, by=by, **claim)
        return messages.SUCCESS if ruling.is_allowed else messages.ERROR, ruling.sentence


class MisdealForm(DeskForm):
    reason = ReasonField()

    def make(self, table: Table, by: Actor) -> tuple[int, str]:
        void_misdeal(table=table, seen=self.seen, reason=self.cleaned_data["reason"], by=by)
        return messages.SUCCESS, gettext("The deal is void. Deal the same hand again.")


FORMS = {
    "shuffle": ShuffleForm,
    "deal": DealForm,
    "phones": PhonesForm,
    "redeal": RedealForm,
    "misdeal": MisdealForm,
}
_HANDS_ON_A_SHEET = {game: f"{model._meta.model_name}s" for game, model in HAND_MODELS.items()}
"""The name of the relation, by game."""


def _state_of(desk: Desk | None) -> str:
    """Changes whenever the desk would look different. The open page asks for it."""
    hand = desk and (desk.hand.sheet.pk, desk.hand.number, desk.hand.deal_version)
    shown = desk and (hand, desk.hand.cards, desk.deal_from, desk.leader, desk.players)
    phones = desk and (desk.unlinked, desk.computer_plays)
    return hashlib.sha256(repr((shown, phones)).encode()).hexdigest()


def _sitting_in(seat: Seat) -> Player:
    substitutions = [each for each in seat.substitutions.all() if not each.withdrawn_at]
    latest = max(substitutions, key=lambda each: each.from_hand, default=None)
    return latest.player if latest else seat.player


class InPlayFilter(admin.SimpleListFilter):
    """Rounds have hundreds of tables, so those not in play are listed only when asked for."""

    title = _("rounds")
    parameter_name = "rounds"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        has_rounds = model_admin.get_queryset(request).filter(stage__kind=StageKind.ROUND).exists()
        return [("all", gettext("Every round"))] if has_rounds else []

    def choices(self, changelist: Any) -> Iterator[Any]:
        usual, *others = super().choices(changelist)
        yield from ({**usual, "display": gettext("In play")}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        if self.value() or request.GET.get(SEARCH_VAR):
            return queryset
        in_rounds = queryset.filter(stage__kind=StageKind.ROUND)
        events = Event.objects.filter(pk__in=in_rounds.values("stage__event"))
        playing = {event.pk: tables_in_play(read_standings(event)) for event in events}
        places = in_rounds.values_list("pk", "stage__event", "stage__prefix", "number")
        kept = [pk for pk, event, prefix, number in places if f"{prefix}{number}" in playing[event]]
        return queryset.filter(Q(pk__in=kept) | ~Q(stage__kind=StageKind.ROUND))


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    event_path = "stage__event"
    table_path = "pk"
    list_display = ["desk", "next_hand", "players", "event"]
    list_select_related = ["stage__event", "sheet"]
    list_filter = [InPlayFilter, "stage__kind"]
    search_fields = ["sheet__seats__player__name", "sheet__seats__substitutions__player__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = dealt_tables(Actor.of(request.user))
        hands = (f"sheet__{_HANDS_ON_A_SHEET[game]}" for game in HAND_MODELS)
        return tables.prefetch_related(
            "sheet__seats__player", "sheet__seats__substitutions__player", *hands
        )

    def has_view_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return self.admin_site.has_permission(request)

    @admin.display(description=_("dealing desk"))
    def desk(self, table: Table) -> str:
        return table.name

    @admin.display(description=_("event"), ordering="stage__event")
    def event(self, table: Table) -> str:
        return table.stage.event.name

    @admin.display(description=_("next hand"))
    def next_hand(self, table: Table) -> str:
        if table.sheet is None:
            return gettext("not seated")
        versions = getattr(table.sheet, _HANDS_ON_A_SHEET[table.sheet.game_name]).all()
        hands = len(played_hands(versions))
        is_over = table.sheet.is_complete(hands=hands, out_of=table.stage.counting.played)
        return gettext("finished") if is_over else str(hands + 1)

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        seats = sorted(table.sheet.seats.all(), key=lambda seat: seat.number) if table.sheet else []
        return show_list(str(_sitting_in(seat)) for seat in seats)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Choose a table to deal at")})

    def change_view(
        self,
        request: HttpRequest,
        object_id: str,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """A table's own page is its desk."""
        table = self.get_object(request, object_id)
        if table is None:
            raise Http404
        desk, game = read_desk(table), table.stage.event.game
        if "state" in request.GET:
            return JsonResponse({"state": _state_of(desk)})
        pressed = request.POST.get("action", "")
        panels = {
            name: form(request.POST if name == pressed else None, desk, prefix=name, game=game)
            for name, form in FORMS.items()
            if form is not RedealForm or game.may_redeal
        }
        sent = panels.get(pressed)
        if sent and sent.is_valid():
            with refusals_on(sent):
                return once(request, partial(self._make, request, table, sent))
        if sent:
            sent.catch_up()
        context = {
            **self.admin_site.each_context(request),
            "title": f"{table.name} · {table.stage.event.name}",
            "is_nav_sidebar_enabled": False,
            "desk": desk,
            "event": table.stage.event,
            "table": table,
            "is_organiser": may(Actor.of(request.user), Power.ORGANISE, table.stage.event),
            "state": _state_of(desk),
            "forms": panels,
            "sent": sent,
            "holdings": desk
            and list(zip(panels["deal"].seats.values(), desk.hand.cards or (), strict=False)),
        }
        return TemplateResponse(request, "admin/desk.html", context)

    def _make(self, request: HttpRequest, table: Table, form: DeskForm) -> HttpResponse:
        level, message = form.make(table, Actor.of(request.user))
        self.message_user(request, message, level)
        return redirect(request.path)
