"""The desk: the tables in play, one more game for any of them, and the next step."""

from functools import partial
from math import ceil

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.desk.forms import SwapForm
from tournaments.desk.selectors import desk_of, last_entered, replaced_just_now
from tournaments.entrants.check_in import not_come
from tournaments.entrants.views import ask_about_absent, leave_out_as_answered
from tournaments.heats.selectors import qualifying_stamp
from tournaments.models import Match, Tournament, User
from tournaments.phones.reports import reports_of
from tournaments.phones.services import accept_report, dismiss_reports
from tournaments.play import job, steps
from tournaments.play.matches.cards import MatchCard, match_card
from tournaments.play.matches.results import record_result
from tournaments.play.matches.sheets import QUICKEST_GAME, Sheet, score_sheet, sheet_at
from tournaments.play.matches.stored import card_to_enter
from tournaments.play.matches.warnings import lost_ranking_warning
from tournaments.play.progress import can_take_back
from tournaments.sheets.forms import EntryForm, entry_form
from tournaments.web.forms import whole_number
from tournaments.web.live import parts
from tournaments.web.permissions import Permission, may
from tournaments.web.refusals import AffectsLaterMatches, Refusal
from tournaments.web.subjects import draws_of
from tournaments.web.views import OrganiserRequest, reporting_refusals

# Cached tables are shared between desks, so each browser's token is put in afterwards.
CSRF_MARK = SafeString("<csrf>")
# In a room with more tables than this, a card is folded into a tile until it is chosen.
WHOLE_CARDS = 6
TILE_SIZES_STEP = 8  # tables; desk-room.css has a size of type for each step
OFF_THE_TABLES = (Match.State.WAITING, Match.State.DONE)


@never_cache
def desk(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    links_stamp = qualifying_stamp(tournament)
    stamp = f"{tournament.edition}.{tournament.version}.{links_stamp}"
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    view = desk_of(tournament)
    reports = reports_of(view.in_play)
    # By the highest number too, so that the desk keeps its shape while a round empties.
    room_size = max([len(reports), *(card.match.table or 0 for card in view.in_play)])
    last = last_entered(tournament, request.user)
    # The card that Undo would reopen is on the page, hidden, so that it need not be waited for.
    ended = reports_of([last]) if last and last.match.state in OFF_THE_TABLES else []
    context = {
        "tournament": tournament,
        "is_organiser": may(request.user, Permission.ORGANISE, tournament.club_id),
        "stamp": stamp,
        "links_stamp": links_stamp,
        "desk": view,
        "tables": [(one, partial(entry_form, one.card)) for one in (*reports, *ended)],
        "room_for": ceil(room_size / TILE_SIZES_STEP) * TILE_SIZES_STEP,
        "is_full": room_size > WHOLE_CARDS,
        "disputes": [one.card for one in reports if one.disputed],
        "unconfirmed": [one.card for one in reports if one.versions and not one.disputed],
        "swap_form": SwapForm(tournament=tournament) if view.review else None,
        "last": last,
        "csrf_token": CSRF_MARK,
    }
    template = "desk/room.html" if "seen" in request.GET else "desk/desk.html"
    # A browser keeps its parts only while the tokens in them are good.
    token, reader = get_token(request), request.META["CSRF_COOKIE"]
    html, _digest = parts.published(render_to_string(template, context, request), reader)
    html = parts.without_parts_of(request.GET.get("has", ""), html, reader)
    return HttpResponse(html.replace(CSRF_MARK, token))


def entry(request: OrganiserRequest, match: Match) -> HttpResponse:
    """Whatever a table's buttons send. The script gets only the table back."""
    form = saved = None
    if "accept" in request.POST or "dismiss" in request.POST:
        errors = _rule_on_reports(request, match)
    else:
        form = entry_form(card_to_enter(match), request.POST)
        saved = _enter(request, form)
        errors = [str(error) for errors in form.errors.values() for error in errors]
    by_script = "X-Desk" in request.headers
    if not errors and not by_script:
        return redirect("organiser:desk", match.stage.tournament_id)
    card = saved or match_card(match)
    context = {
        "tournament": match.stage.tournament,
        "card": card,
        "form": form if form and not by_script else entry_form(card),
        "errors": errors,
        "is_question": bool(form and form.has_error(NON_FIELD_ERRORS, "question")),
        "reports": reports_of([card])[0],
    }
    template = "desk/table.html" if by_script else "desk/refused.html"
    html = parts.INDENT.sub("\n", render_to_string(template, context, request))
    return HttpResponse(html, status=422 if errors else 200)


def advance(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    absent = not_come(tournament)
    if question := ask_about_absent(request, tournament, absent):
        return question
    with reporting_refusals(request), transaction.atomic():
        leave_out_as_answered(request, tournament, absent)
        steps.advance(tournament, actor=request.user, step=_step_seen(request))
    return redirect("organiser:desk", tournament.pk)


def retry(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    job.retry(tournament)
    return redirect("organiser:desk", tournament.pk)


def take_back(request: OrganiserRequest, tournament: Tournament) -> HttpResponse:
    """Undo a draw that nobody has played, to stop there or to draw again."""
    if request.method == "POST":
        redraw = "redraw" in request.POST
        with reporting_refusals(request):
            steps.take_back(tournament, actor=request.user, step=_step_seen(request), redraw=redraw)
    elif draw := draws_of(tournament).last():
        context = {"tournament": tournament, "draw": draw, "possible": can_take_back(draw.stage)}
        return render(request, "desk/take_back.html", context)
    return redirect("organiser:desk", tournament.pk)


def _step_seen(request: OrganiserRequest) -> int:
    """The step that the page showed. Without one the request counts as out of date."""
    step = whole_number(request.POST.get("step", ""))
    return -1 if step is None else step


def _enter(request: OrganiserRequest, form: EntryForm) -> MatchCard | None:
    """One more game, a forfeit, time called or an undo. None if the form has errors instead."""
    if form.is_valid():
        card, version = form.card, form.cleaned_data["version"]
        # Built on the sheet as the writer saw it, so that a request sent twice counts once.
        sheet = sheet_at(card.match, version)
        try:
            sheet = form.applied_to(sheet)
            if question := _question(form, sheet, request.user):
                form.add_error(None, ValidationError(question, "question"))
            else:
                is_undo = form.cleaned_data["undo"]
                return record_result(
                    card.match,
                    sheet,
                    version=version,
                    actor=request.user,
                    is_undo=is_undo,
                    seen=card,
                )
        except Refusal as refusal:
            form.add_error(None, _objections(refusal, card, sheet))
    return None


def _question(form: EntryForm, sheet: Sheet, actor: User) -> str:
    if form.cleaned_data["sure"] or form.cleaned_data["undo"]:
        return ""
    if not score_sheet(form.card.match, sheet).ok:
        return ""
    doubts = [lost_ranking_warning(form.card, sheet)]
    age = form.cleaned_data["age"] or 0
    if not form.cleaned_data["named"] and (before := replaced_just_now(form.card.match, age)):
        message = _("This match has only just been called, after %(names)s. Is the score for it?")
        doubts.append(message % {"names": " – ".join(before.side_names)})
    if _repeats_anothers_game(form.card, sheet, actor):
        doubts.append(_("Someone else has just entered that same game. Is this a further one?"))
    doubts.append(form.doubt_about(sheet))
    return " ".join(filter(None, doubts))


def _repeats_anothers_game(card: MatchCard, sheet: Sheet, actor: User) -> bool:
    """One slip may reach two desks, or a desk and a phone."""
    last, games = card.match.result, score_sheet(card.match, sheet).games
    if last is None or last.author_id == actor.pk or not 0 < len(card.score.games) < len(games):
        return False
    is_recent = abs(timezone.now() - last.created_at) < QUICKEST_GAME
    return is_recent and games[-1].record == games[-2].record


def _rule_on_reports(request: OrganiserRequest, match: Match) -> list[str]:
    try:
        if "accept" in request.POST:
            accept_report(match, request.POST["accept"], actor=request.user)
        else:
            dismiss_reports(match, actor=request.user)
    except Refusal as refusal:
        return [str(refusal)]
    return []


def _objections(refusal: Refusal, card: MatchCard, mine: Sheet) -> list[str]:
    if isinstance(refusal, AffectsLaterMatches):
        return [_("Later matches depend on this result. Open the score sheet to correct it.")]
    if "stale" in refusal.codes:
        theirs = match_card(card.match).entries or [_("no games")]
        return [
            str(refusal),
            _("It now says: %(sheet)s.") % {"sheet": "; ".join(theirs)},
            _("Yours was not saved: %(sheet)s.") % {"sheet": "; ".join(card.entries_of(mine))},
        ]
    return [reason.message for reason in refusal.reasons]
