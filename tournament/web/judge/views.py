from random import Random
from uuid import UUID

import msgspec
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.judging import replay
from games.records.catalogue import GAMES
from tournament.access import Actor
from tournament.config.languages import SWITCH, remember_language
from tournament.jobs.batches import Judged, judge_or_upload, start
from tournament.models import Job, JobKind
from tournament.web.pages.downloads import verdicts_response
from tournament.web.pages.forms import RecordForm, posted, refusals_on
from tournament.web.pages.receipts import once
from tournament.web.pages.replays import replay_context


def judge(request: HttpRequest) -> HttpResponse:
    example = _example(request.GET.get("example", ""))
    form = RecordForm(posted(request), request.FILES or None, initial={"record": example})
    judged: list[Judged] = []
    if form.is_valid():
        with refusals_on(form):
            title = form.source.name or _("Pasted records")
            outcome = judge_or_upload(form.source, title=title, by=Actor.of(request.user))
            if isinstance(outcome, Job):
                return _start_once(request, outcome)
            judged = outcome
    context: dict[str, object] = {"records": _text_of(form) if judged else ""}
    if len(judged) == 1 and judged[0].verdict.status != "invalid":
        page = render(
            request, "judge/replay.html", context | replay_context(replay(judged[0].text))
        )
    else:
        jobs = _jobs_of(request.user.pk).reverse().defer("summary")[:10]
        context |= {"form": form, "judged": judged, "jobs": jobs}
        page = render(request, "judge/judge.html", context)
    return remember_language(request, page) if SWITCH in request.GET else page


def _start_once(request: HttpRequest, job: Job) -> HttpResponse:
    answer = once(request, lambda: redirect(start(job)))
    if not Job.objects.filter(pk=job.pk).exists():
        job.upload.delete(save=False)
    return answer


def _text_of(form: RecordForm) -> str:
    """Nothing here is stored, so the language switch has to send the records again."""
    form.source.seek(0)
    return str(form.source.read().decode("utf-8-sig", errors="replace"))


def _jobs_of(user: int | None) -> QuerySet[Job]:
    """Not a backup, which has no owner, nor a results pack, which belongs to its event."""
    return Job.objects.filter(kind=JobKind.JUDGE_RECORDS, owner=user)


def _example(game: str) -> str:
    return (
        msgspec.json.encode(GAMES[game].random_record(Random())).decode() if game in GAMES else ""
    )


@never_cache
@require_safe
@login_required
def job(request: HttpRequest, pk: UUID) -> HttpResponse:
    own = get_object_or_404(_jobs_of(request.user.pk), pk=pk)
    return render(request, "judge/job.html", {"job": own})


@never_cache
@require_safe
@login_required
def report(request: HttpRequest, pk: UUID) -> FileResponse:
    return verdicts_response(get_object_or_404(_jobs_of(request.user.pk), pk=pk))
