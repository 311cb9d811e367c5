"""Making a class or a club, who is in it, and its end."""

from django.db import transaction

from accounts.models import Club, Player
from gameportal.classes import cards, rosters
from gameportal.classes.models import MAX_CLUBS, MAX_PUPILS, Card
from gameportal.core.refusals import ConflictError, TooManyError
from gameportal.core.text import Text, UserError
from gameportal.live.topics import announce
from gameportal.matches import people
from gameportal.matches.changes import changing
from gameportal.matches.endings import finish
from gameportal.models import Match, Status
from gameportal.tournaments import entries, rounds
from gameportal.tournaments.changes import changing_tournament, topic
from gameportal.tournaments.models import MAX_ENTRANTS, Stage, State, Tournament


@transaction.atomic
def found(leader: Player, name: str, pupils: list[str] | None = None) -> Club:
    """With no pupils it is a club."""
    if leader.led_clubs.count() >= MAX_CLUBS:
        text = Text("You have %(count)d classes and clubs. Delete one first.", count=MAX_CLUBS)
        raise TooManyError("too_many_clubs", text)
    club = leader.led_clubs.create(name=name, is_class=pupils is not None)
    if pupils is None:
        club.members.add(leader)
    else:
        add_pupils(club, pupils)
    return club


def _lock(club: Club) -> None:
    Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()


def _unfinished(club: Club) -> list[str]:
    return list(club.tournaments.exclude(stage=Stage.OVER).values_list("code", flat=True))


def _enter(club: Club, newcomers: list[Player]) -> None:
    for code in _unfinished(club):
        with changing_tournament(code) as tournament:
            entries.enter_unasked(tournament, newcomers)


@transaction.atomic
def add_pupils(school_class: Club, names: list[str]) -> None:
    _lock(school_class)
    taken = list(school_class.pupils.values_list("name", flat=True))
    if len(taken) + len(names) > MAX_PUPILS:
        raise UserError("invalid", Text("A class takes %(most)d pupils.", most=MAX_PUPILS))
    pupils = Player.objects.bulk_create(
        Player(name=name, school_class=school_class) for name in rosters.told_apart(names, taken)
    )
    Card.objects.bulk_create(Card(pupil=pupil) for pupil in pupils)
    _enter(school_class, pupils)


def rename(pupil: Player, name: str) -> None:
    others = Player.objects.filter(school_class=pupil.school_class_id).exclude(pk=pupil.pk)
    (unique,) = rosters.told_apart([name], others.values_list("name", flat=True))
    people.rename(pupil, unique)


@transaction.atomic
def remove_pupil(pupil: Player) -> None:
    """A classmate keeps a match that they shared, without the name."""
    # So that no round is being paired meanwhile.
    entered = Tournament.objects.filter(club=pupil.school_class_id).exclude(stage=Stage.OVER)
    list(entered.select_for_update(no_key=True).order_by("pk"))
    cards.end_sessions(Player.objects.filter(pk=pupil.pk))
    played = list(pupil.seats.values_list("match", flat=True))
    people.leave_every_seat(pupil)
    Match.objects.filter(pk__in=played).exclude(seats__player__isnull=False).delete()
    pupil.delete()


@transaction.atomic
def join(club: Club, member: Player) -> None:
    _lock(club)
    if club.members.exclude(pk=member.pk).count() >= MAX_ENTRANTS:
        text = Text("This club is full: it takes %(most)d members.", most=MAX_ENTRANTS)
        raise ConflictError("full", text)
    if not club.members.contains(member):
        club.members.add(member)
        _enter(club, [member])


@transaction.atomic
def remove_member(club: Club, member: Player) -> None:
    """If it is the leader, whoever has been there longest takes over."""
    _lock(club)
    for code in _unfinished(club):
        with changing_tournament(code) as tournament:
            if entrant := entries.place_of(tournament, member.pk):
                entries.leave(entrant, State.WITHDRAWN)
    club.members.remove(member)
    if member.pk != club.leader_id:
        return
    staying = Club.members.through.objects.filter(club=club, player__user__is_active=True)
    if heir := staying.order_by("pk").values_list("player", flat=True).first():
        Club.objects.filter(pk=club.pk).update(leader=heir)
        club.tournaments.update(organiser=heir)
    else:
        dissolve(club)


def dissolve(club: Club) -> None:
    """Nothing of a class is left. A club's tournaments stay, since they are its members' too."""
    with transaction.atomic():
        cards.end_sessions(club.pupils.all())
        Card.objects.filter(pupil__school_class=club).delete()
    for code in _unfinished(club):
        with changing_tournament(code) as tournament:
            rounds.finish(tournament)
    for code in club.matches.unfinished().values_list("code", flat=True):
        with changing(code) as table:
            if table.match.status != Status.OVER:
                finish(table, "aborted")
    people.delete_matches(club.matches.all())
    with transaction.atomic():
        announce(*map(topic, club.tournaments.values_list("pk", flat=True)))
        if not club.is_class:
            club.tournaments.update(club=None)
        club.delete()
