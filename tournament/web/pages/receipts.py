"""A form that is sent twice acts once, and both sendings get the same answer."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import file_digest
from typing import TypeVar
from uuid import UUID

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from tournament.models import Receipt
from tournament.web.pages import tokens

Response = TypeVar("Response", bound=HttpResponseBase)

_UNANSWERED = "daidee.unanswered_sending"


@dataclass(frozen=True)
class Sending:
    """A form with what was in it. The same form with another button pressed is another sending."""

    form_id: UUID
    digest: str


def note_sending(request: HttpRequest) -> None:
    """Reads the uploads, and so comes before any transaction."""
    if sent := tokens.form_id(request):
        uploads = []
        for _name, files in request.FILES.lists():
            for file in files:
                uploads.append(file_digest(file.file, "sha256").hexdigest())  # type: ignore[arg-type]
                file.seek(0)
        contents = ascii([request.get_full_path(), sorted(request.POST.lists()), uploads])
        digest = salted_hmac(__name__, contents, algorithm="sha256").hexdigest()
        request.META[_UNANSWERED] = Sending(sent, digest)


def once(request: HttpRequest, act: Callable[[], Response]) -> Response | HttpResponseRedirect:
    """Act in one transaction, with a receipt if that ends in a redirect.

    This holds SQLite's write lock, so slow work, such as hashing a password, comes before it.
    """
    sending: Sending | None = request.META.get(_UNANSWERED)
    with transaction.atomic():
        if sending is None:
            return act()
        # On PostgreSQL, this is where a simultaneous sending waits for the first.
        receipt, is_new = Receipt.objects.select_for_update().get_or_create(pk=sending.form_id)
        if not is_new and (answer := earlier_answer(request)):
            return answer
        response = act()
        if isinstance(response, HttpResponseRedirect):
            _receipt_for(request, sending, response).save()
            request.META.pop(_UNANSWERED, None)
        elif is_new:
            receipt.delete()
        return response


def earlier_answer(request: HttpRequest) -> HttpResponseRedirect | None:
    """What this sending was told before: the redirect, its messages, and the session it began."""
    sending: Sending | None = request.META.get(_UNANSWERED)
    if sending is None:
        return None
    receipt = Receipt.objects.filter(pk=sending.form_id, digest=sending.digest).first()
    if receipt is None:
        return None
    if receipt.session_key:
        session = SessionStore(receipt.session_key)
        if not session.exists(receipt.session_key):
            return None
        # The first reply, with the session's cookie, may never have arrived.
        session.modified = True
        request.session = session
    unread = _unread_messages(request)
    for level, text in receipt.messages:
        if (level, text) not in unread:
            messages.add_message(request, level, text)
    del request.META[_UNANSWERED]
    return HttpResponseRedirect(receipt.location)


def question_if_sent_before(request: HttpRequest) -> HttpResponse | None:
    """Asks before a form acts a second time under a new id. That may well be meant."""
    earlier = tokens.earlier_form_ids(request) if _UNANSWERED in request.META else []
    receipt = earlier and Receipt.objects.filter(pk__in=earlier).order_by("sent_at").last()
    if not receipt:
        return None
    context: dict[str, object] = {"typed": tokens.typed(request), "result": receipt.location}
    if (revision := tokens.drawn_from(request)) is not None:
        context[tokens.DRAWN_FROM] = revision
    return render(request, "pages/sent_before.html", context)


def _receipt_for(request: HttpRequest, sending: Sending, answer: HttpResponseRedirect) -> Receipt:
    receipt = Receipt(
        form_id=sending.form_id,
        digest=sending.digest,
        location=answer.url,
        # The admin shows a new API token at this level, and only its hash may be stored.
        messages=[each for each in _unread_messages(request) if each[0] != messages.INFO],
    )
    if request.session.modified:
        request.session.save()
        receipt.session_key = request.session.session_key or ""
    return receipt


def _unread_messages(request: HttpRequest) -> list[tuple[int, str]]:
    storage = messages.get_messages(request)
    unread = [(message.level, str(message)) for message in storage]
    if isinstance(storage, BaseStorage):
        storage.used = False
    return unread
