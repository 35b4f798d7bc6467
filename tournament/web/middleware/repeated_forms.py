"""Answers a form that was sent before, ahead of a view that might no longer let it in."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from tournament.web.pages.receipts import earlier_answer, note_sending, question_if_sent_before


class AnswerRepeatedForms:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # The first sending may have finished meanwhile, and be why this one was refused.
        return earlier_answer(request) or response

    def process_view(
        self, request: HttpRequest, view: object, *arguments: object
    ) -> HttpResponseBase | None:
        """Only a request that has passed the CSRF check gets here. The API has no forms."""
        if request.method == "POST" and not getattr(view, "csrf_exempt", False):
            note_sending(request)
        return earlier_answer(request) or question_if_sent_before(request)
