"""Whatever happens in a club, its tournament and its rooms, in whatever order, rights follow people.

`Season` keeps its own account of who is who, and judges the routes' answers by that alone. Its requests go to
either of two servers, which share the storage and tell each other nothing.
"""

import asyncio
import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from ludo.clubs import members as club_members
from ludo.clubs.club import Club, Signature
from ludo.service.ids import digest
from ludo.tables import decide, devices
from ludo.tables.people import Access
from tests.support.direct import DirectHost

RULES = "pawns=1,start_out=1,finish=bounce,safe_squares=stars,entry_rolls=1+2+3+4+5+6"
COLORS = ("red", "green", "yellow")
SEEDS, STEPS = range(12), 150


@dataclass(eq=False)
class Person:
    id: str | None  # in the club, and None for a guest
    is_member: bool = True
    is_admitted: bool = False
    is_organiser: bool = False

    @property
    def is_trusted(self):
        return self.is_organiser or (self.is_member and self.is_admitted)


@dataclass(eq=False)
class Phone:
    person: Person
    token: str | None = None  # of the club
    seats: dict = field(default_factory=dict)  # its token in each series
    is_shut_out: bool = False


@dataclass
class Series:
    starter: Person | None
    given: set = field(default_factory=set)  # the members who sat, or whom someone entitled to seated
    guests: dict = field(default_factory=dict)  # by their id at the table


class Season:
    def __init__(self, loop, seed):
        self.chance = random.Random(seed)
        self.host = DirectHost(loop)
        self.hosts = [self.host, self.host.beside()]
        made = self.host.send("POST", "clubs", name="Sundays")
        self.id = made["id"]
        founder = self.host.send("GET", f"internal/clubs/{self.id}", made["token"])["you"]["person"]
        self.people = [Person(founder, is_member=False, is_organiser=True)]
        self.phones = [Phone(self.people[0], made["token"])]
        self.merged, self.series, self.links, self.votes = {}, {}, [], {}
        self.invitation, self.is_restricted = None, False
        self.is_private, self.projector, self.old_projectors = False, None, []
        self.begun, self.counted, self.deeds = set(), set(), Counter()
        self.club("settings", self.phones[0], counts_marked=seed % 2 == 0)
        for _ in range(5):
            self.join(self.phones[0])

    # Asking the servers.

    def send(self, method, path, token=None, /, **body):
        return self.chance.choice(self.hosts).send(method, path, token, **body)

    def club(self, path, phone, /, method="POST", **body):
        return self.send(
            method, f"internal/clubs/{self.id}/{path}".rstrip("/"), phone and phone.token, **body
        )

    def at(self, table, path, phone, /, method="POST", **body):
        prefix = "" if path in ("roll", "move", "start", "resign", "join") else "internal/"
        token = phone.seats.get(table.keys.series)
        return self.send(method, f"{prefix}games/{table.id}/{path}".rstrip("/"), token, **body)

    def tables(self):
        return [self.host.table(game) for game in self.host.log.games]

    def stored(self):
        log = self.host.log
        return (
            log.clubs.load(self.id),
            {game: result.outcome.entered for game, result in log.clubs._results.items()},
            {game: len(each.bodies) for game, each in log.games.items()},
            {**log._people},
        )

    # Who is who.

    def person(self, member):
        while member in self.merged:
            member = self.merged[member]
        return next(each for each in self.people if each.id == member)

    def members_at(self, table):
        return {color: self.person(member) for color, member in table.club.members.items()}

    def phones_of(self, person):
        return [phone for phone in self.phones if phone.person is person and not phone.is_shut_out]

    def shut_out(self, person, but=None):
        for phone in self.phones_of(person):
            phone.is_shut_out = phone is not but

    def may_seat(self, phone, others):
        person = phone.person
        is_allowed = person.is_organiser or (person.is_trusted and not self.is_restricted)
        return not phone.is_shut_out and (is_allowed or {*others} <= {person})

    def may_play(self, phone, table, color):
        person, members, series = phone.person, self.members_at(table), self.series[table.keys.series]
        if phone.is_shut_out:
            return False
        if color not in members:
            return series.guests.get(table.seats[color].person, series.starter) is person
        member = members[color]
        is_mate = person in members.values() and not self.phones_of(member)
        is_entitled = person.is_organiser or (person.is_trusted and (series.starter is person or is_mate))
        return member.is_member and (member is person or is_entitled)

    # What people do. Each is tried by someone who may have no right to it.

    def anyone(self):
        return self.chance.choice(self.chance.choice([self.phones, self.working(), self.working()]))

    def working(self):
        return [phone for phone in self.phones if phone.token and not phone.is_shut_out]

    def likely_organiser(self):
        return self.chance.choice(
            [*(phone for phone in self.working() if phone.person.is_organiser), self.anyone()]
        )

    def some_members(self, count):
        members = [each for each in self.people if each.is_member]
        return self.chance.sample(members, min(count, len(members)))

    def some_table(self):
        tables = self.tables()
        return self.chance.choice([each for each in tables[-6:] if each.status != "over"] + tables[-1:])

    def someone_at(self, table):
        there = [phone for phone in self.phones if table.keys.series in phone.seats]
        return self.chance.choice(there) if there else self.anyone()

    def as_organiser(self, path, method="POST", /, **body):
        phone = self.likely_organiser()
        answer = self.club(path, phone, method=method, **body)
        assert not answer or (phone.person.is_organiser and not phone.is_shut_out), (
            f"a withdrawn right: {path}"
        )
        return answer and phone

    def join(self, by=None):
        code = self.chance.choice([self.invitation, self.invitation, None])
        if made := self.send(
            "POST", f"clubs/{self.id}/members", by.token if by else code, name=f"M{len(self.people)}"
        ):
            assert by or code == self.invitation, "a withdrawn link"
            self.people.append(Person(made["member"], is_admitted=by is not None))
            self.phones.append(Phone(self.people[-1], made["token"]))
        return made

    def add(self):
        if made := self.club("members", self.likely_organiser(), name=f"M{len(self.people)}"):
            self.people.append(Person(made["member"], is_admitted=True))
        return made

    def admit(self, member):
        member.is_admitted |= bool(done := self.as_organiser("admit", members=[member.id]))
        return done

    def replace_link(self):
        if phone := self.as_organiser("invitation"):
            self.invitation = self.club("", phone, method="GET")["you"]["invitation"]
        return phone

    def restrict(self):
        self.is_restricted ^= bool(
            done := self.as_organiser("settings", members_seat_others=self.is_restricted)
        )
        return done

    def hide(self):
        self.is_private ^= bool(done := self.as_organiser("settings", is_private=not self.is_private))
        return done

    def link_projector(self):
        if phone := self.as_organiser("projector", "DELETE" if self.projector else "POST"):
            self.old_projectors += [self.projector] * bool(self.projector)
            self.projector = self.club("", phone, method="GET")["you"]["projector"]
        return phone

    def add_list(self):
        names = [f"M{len(self.people) + number}" for number in range(2)]
        if phone := self.as_organiser("list", names=names):
            added = [row for row in self.club("", phone, method="GET")["standings"] if row["name"] in names]
            self.people += [Person(row["member"], is_admitted=True) for row in added]
        return phone

    def change_season(self):
        number = len(self.host.log.clubs.load(self.id)[1].seasons)
        self.host.clock.now += 1
        return self.chance.choice(
            [
                lambda: self.as_organiser("seasons", after=number),
                lambda: self.as_organiser(f"seasons/{number}/name", name="Term"),
                lambda: self.as_organiser(f"seasons/{number}", "DELETE"),
            ]
        )()

    def entered_results(self):
        return [each for each in self.host.log.clubs.past(self.id, 100) if each.outcome.entered]

    def enter_result(self):
        sides = [{"members": [each.id], "place": place} for place, each in enumerate(self.some_members(3))]
        earlier = [each for each in self.entered_results() if each.outcome.round is None]
        if earlier and self.chance.random() < 0.5:
            game, revision = earlier[0].game, earlier[0].outcome.entered.revision
            return self.as_organiser(f"results/{game}", sides=sides, revision=revision)
        return self.as_organiser("results", key=str(self.chance.random()), sides=sides)

    def enter_at_table(self):
        if (evening := self.host.log.clubs.load(self.id)[1].evening) is None:
            return None
        table = self.chance.choice(evening.current_tables)
        places = {color: self.chance.choice([1, 2, None]) for color in table.members}
        revision = next(
            (e.outcome.entered.revision for e in self.entered_results() if e.game == table.game), 0
        )
        done = self.as_organiser(
            f"evenings/{evening.number}/results/{table.game}", places=places, revision=revision
        )
        is_stored = table.game in self.host.log.games
        assert not (done and is_stored) or self.host.table(table.game).status == "over", (
            "it could count twice"
        )
        self.by_organiser = done
        return done

    def withdraw_result(self):
        for result in self.entered_results()[:1]:
            revision = result.outcome.entered.revision
            self.by_organiser = self.as_organiser(f"results/{result.game}/withdraw", revision=revision)
        return self.by_organiser

    def correct_points(self, member):
        number = len(self.host.log.clubs.load(self.id)[1].evening_times)
        return self.as_organiser(f"evenings/{number}/corrections", member=member.id, points=-1)

    def appoint(self, member):
        hands_over = self.chance.random() < 0.5
        if phone := self.as_organiser("hand-over" if hands_over else "organisers", member=member.id):
            assert self.phones_of(member), "handed to nobody"
            member.is_organiser = member.is_admitted = True
            if hands_over and phone.person is not member:
                self.dismissed(phone.person)
        return phone

    def dismiss(self):
        person = self.chance.choice([each for each in self.people if each.is_organiser])
        if done := self.as_organiser(f"organisers/{person.id}", "DELETE"):
            self.dismissed(person)
        return done

    def dismissed(self, person):
        person.is_organiser = False
        if not person.is_member:
            self.shut_out(person)

    def remove(self, member):
        phone = self.chance.choice([self.likely_organiser(), *self.phones_of(member)])
        if len(self.some_members(9)) > 4 and (
            done := self.club(f"members/{member.id}", phone, method="DELETE")
        ):
            member.is_member = False
            if phone.person is not member or not member.is_organiser:
                self.dismissed(member)
            return done
        return None

    def merge(self, gone):
        (kept,) = self.some_members(1)
        if len(self.some_members(9)) > 4 and (
            done := self.as_organiser(f"members/{gone.id}/merge", into=kept.id)
        ):
            self.merged[gone.id] = kept.id
            kept.is_admitted, kept.is_organiser = (
                kept.is_admitted or gone.is_admitted,
                kept.is_organiser or gone.is_organiser,
            )
            gone.is_member = gone.is_organiser = False
            for phone in self.phones:
                phone.person = kept if phone.person is gone else phone.person
            for series in self.series.values():
                series.starter = kept if series.starter is gone else series.starter
                series.given |= {kept} if gone in series.given else set()
            return done
        return None

    def make_link(self, member):
        phone, replaces = (
            self.chance.choice([self.likely_organiser(), *self.phones_of(member)]),
            self.chance.random() < 0.5,
        )
        if made := self.club("link", phone, member=member.id, replace=replaces):
            self.links.append((made["token"], member.id, phone))
            if replaces:
                self.shut_out(member, but=phone)
        return made

    def open_link(self):
        if self.links and (
            made := self.club("claim", None, link=(link := self.chance.choice(self.links[-3:]))[0])
        ):
            person, maker = self.person(link[1]), link[2]
            assert not maker.is_shut_out, "a withdrawn link"
            assert maker.person is person or maker.person.is_organiser, "a withdrawn link"
            self.links.remove(link)
            self.phones.append(Phone(person, made["token"]))
            assert not self.club("claim", None, link=link[0])
            return made
        return None

    def come_back(self, member):
        name = self.host.log.clubs.load(self.id)[1].name_of(member.id)
        whom = {"name": name} if self.is_private else {"member": member.id}
        token = self.send("POST", f"internal/clubs/{self.id}/ask", self.invitation, **whom)["token"]
        new, organiser = (
            Phone(member, token, is_shut_out=True),
            next(p for p in self.working() if p.person.is_organiser),
        )
        self.phones.append(new)
        request = self.club("", organiser, method="GET")["you"]["requests"][-1]["id"]
        if done := self.as_organiser("answer", request=request):
            self.shut_out(member)
            new.is_shut_out = False
        return done

    def start_game(self):
        phone, is_room = self.anyone(), self.chance.random() < 0.6
        own = [phone.person] * (phone.person.is_member and self.chance.random() < 0.8)
        seated = dict(
            zip(COLORS, dict.fromkeys(own + self.some_members(self.chance.randint(0, 2))), strict=False)
        )
        seats = {
            color: "open" if is_room and color != "red" else "human"
            for color in COLORS[: max(2, len(seated))]
        }
        seats |= self.chance.choice([{}, {"blue": "bot:easy"}, {"blue": "open" if is_room else "human"}])
        ids = {color: member.id for color, member in seated.items()}
        if made := self.send(
            "POST", "games", phone.token, seats=seats, rules=RULES, club=self.id, members=ids
        ):
            assert self.may_seat(phone, seated.values()), "a withdrawn right to seat"
            series = self.host.table(made["id"]).keys.series
            self.series[series], phone.seats[series] = Series(phone.person, {*seated.values()}), made["token"]
        return made

    def run_tournament(self):
        evening = self.host.log.clubs.load(self.id)[1].running_evening
        if evening:
            done = self.as_organiser(
                "evening/next", after=len(evening.rounds), call=self.chance.random() < 0.5
            )
        else:
            entrants = self.some_members(4)
            done = self.as_organiser(
                "evenings", members=[each.id for each in entrants], rounds=2, rules=RULES, table_size=2
            )
            assert not done or all(each.is_trusted for each in entrants), "entered without admission"
        for table in self.tables():
            self.series.setdefault(table.keys.series, Series(None, {*self.members_at(table).values()}))
        return done

    def sit(self, table):
        seated, sat = list(self.members_at(table).values()), None
        for phone in [self.anyone(), *(phone for member in seated for phone in self.phones_of(member)[-1:])]:
            wanted = self.chance.choice([None, None, None, [each.id for each in seated], []])
            if made := self.club(f"games/{table.id}/sit", phone, members=wanted):
                sat = phone.seats[table.keys.series] = made["token"]
                self.series[table.keys.series].given.add(phone.person)
        return sat

    def join_as_guest(self, table):
        phone = Phone(Person(None, is_member=False))
        if made := self.at(table, "join", phone, color=self.chance.choice([None, *table.open_seats])):
            phone.seats[table.keys.series] = made["token"]
            self.series[table.keys.series].guests[self.host.table(table.id).seats[made["color"]].person] = (
                phone.person
            )
            self.phones.append(phone)
        return made

    def come_back_as_guest(self, table):
        series, latest = (
            self.series[table.keys.series],
            self.host.table(self.send("GET", f"games/{table.id}/current")["id"]),
        )
        people = [seat.person for seat in latest.seats.values()]
        person = self.chance.choice(people + 9 * [each for each in people if each in series.guests])
        self.host.clock.now += 60
        new = Phone(series.guests.get(person), is_shut_out=True)
        if (
            (
                new.person
                or person not in {s.person for c, s in latest.seats.items() if c not in latest.club.members}
            )
            and (asked := self.at(table, "ask", new, person=person))
            and person
        ):
            assert new.person, "a stranger may ask for a member's seat"
            new.seats[table.keys.series] = asked["token"]
            self.phones.append(new)
            for approver in self.chance.sample(self.phones, len(self.phones)):
                if self.at(table, "answer", approver, request=digest(asked["token"])):
                    has_stakes = latest.status == "playing" and latest.club.members
                    assert approver.person.is_organiser or not has_stakes, "a rival gave a guest's seat away"
                    self.shut_out(new.person)
                    new.is_shut_out = False
                    return new
        return None

    def begin(self, table):
        for phone in self.phones:
            self.at(table, "ready", phone)
        phone = self.someone_at(table)
        for color in self.host.table(table.id).open_seats:
            self.at(table, "seat", phone, color=color, action="bot")
        return self.at(table, "start", phone)

    def play(self, table):
        for _ in range(self.chance.choice([2, 6, 200])):
            self.host.move_bots(table.id)
            if not any(self.take_turn(self.send, self.host.table(table.id), phone) for phone in self.phones):
                break
        return self.host.table(table.id).seq > table.seq

    def take_turn(self, send, table, phone):
        if not (table.awaits_human and (token := phone.seats.get(table.keys.series))):
            return False
        moves = [str(move) for move in table.game.legal_moves]
        route, body = ("move", {"move": moves[0]}) if moves else ("roll", {})
        done = send("POST", f"games/{table.id}/{route}", token, seq=table.seq, **body)
        assert not done or self.may_play(phone, table, table.game.turn), "a withdrawn seat was played"
        return done

    def meddle(self, table):
        phone, color = self.someone_at(table), self.chance.choice(list(table.seats))
        self.host.clock.now += self.chance.choice([0, 200])
        action = self.chance.choice(["bot", "human", "human", "open"])
        return self.at(table, "seat", phone, color=color, action=action) or self.at(
            table, "stand-in", phone, color=color
        )

    def resign(self, table):
        phone, color = self.someone_at(table), self.chance.choice(list(table.seats))
        done = self.at(table, "resign", phone, seq=table.seq, color=color)
        assert not done or self.may_play(phone, table, color), "a withdrawn seat resigned"
        return done

    def end_or_delete(self, table):
        phone = self.someone_at(table)
        self.votes.setdefault(table.id, set()).add(phone.person)
        done = (
            self.at(table, "", phone, method="DELETE")
            if self.chance.random() < 0.3
            else self.at(table, "end", phone)
        )
        self.by_organiser = phone.person.is_organiser and not phone.is_shut_out
        return done

    def rematch(self, table):
        phone, known = self.someone_at(table), {*self.host.log.games}
        if (made := self.at(table, "rematch", phone)) and made["id"] not in known:
            seated = self.members_at(self.host.table(made["id"])).values()
            assert self.may_seat(phone, seated), "a withdrawn right to a rematch"
            assert all(each.is_member for each in seated)
            return made
        return None

    def step(self):
        weights = {
            self.join: 2,
            self.add: 1,
            self.replace_link: 1,
            self.restrict: 1,
            self.dismiss: 1,
            self.open_link: 3,
        }
        weights |= {self.start_game: 5, self.run_tournament: 2, self.enter_result: 1, self.enter_at_table: 1}
        weights |= dict.fromkeys(
            (self.hide, self.link_projector, self.add_list, self.change_season, self.withdraw_result), 1
        )
        of_member = {
            self.admit: 2,
            self.appoint: 2,
            self.remove: 1,
            self.merge: 1,
            self.make_link: 3,
            self.come_back: 3,
            self.correct_points: 1,
        }
        of_table = {
            self.sit: 9,
            self.join_as_guest: 4,
            self.come_back_as_guest: 3,
            self.begin: 8,
            self.play: 7,
        }
        of_table |= {self.meddle: 3, self.resign: 3, self.end_or_delete: 5, self.rematch: 5}
        weights |= of_member | (of_table if self.host.log.games else {})
        (deed,) = self.chance.choices(list(weights), list(weights.values()))
        self.by_organiser = deed == self.run_tournament
        arguments = (
            self.some_members(1) if deed in of_member else [self.some_table()] if deed in of_table else []
        )
        self.deeds[deed.__name__] += bool(deed(*arguments))

    # What holds in every state.

    def check_that_seats_follow_people(self):
        for table in self.tables()[-5:]:
            assert {*self.members_at(table).values()} <= self.series[table.keys.series].given, (
                "credited unasked"
            )
            for phone in (phone for phone in self.phones if table.keys.series in phone.seats):
                held = self.send("GET", f"games/{table.id}/seat", phone.seats[table.keys.series]) or {
                    "colors": []
                }
                assert all(self.may_play(phone, table, color) for color in held["colors"]), (
                    "a withdrawn seat is held"
                )

    def check_that_the_withdrawn_can_do_nothing(self):
        shut_out, before = [phone for phone in self.phones if phone.is_shut_out], self.stored()
        member = self.some_members(1)[0].id
        for phone in shut_out[-1:] + self.chance.sample(shut_out, min(2, len(shut_out))):
            own = phone.person.id or member
            answers = [self.club("link", phone), self.club(f"members/{own}/name", phone, name="X")]
            answers += [self.club("recovery", phone), self.club("settings", phone, name="X")]
            for table in (table for table in self.tables() if table.keys.series in phone.seats):
                answers += [
                    self.at(table, each, phone)
                    for each in ("start", "ready", "end", "rematch", "link", "nudge")
                ]
                answers += [
                    self.at(table, "", phone, method="DELETE"),
                    self.at(table, "say", phone, text="Hi"),
                ]
                answers += [
                    self.at(table, "seat", phone, color="red", action=each) for each in ("bot", "human")
                ]
                answers += [
                    self.club(f"games/{table.id}/sit", phone),
                    self.take_turn(self.send, table, phone),
                ]
            assert (any(answers), self.stored()) == (False, before), "a withdrawn device can act"
        for phone in (phone for phone in self.working() if not phone.person.is_organiser):
            assert not self.club("recovery", phone), "a withdrawn right"
            for table in (table for table in self.tables() if table.is_drawn and table.status != "over"):
                assert not self.at(table, "end", phone), "a withdrawn right"
                assert not self.at(table, "", phone, method="DELETE"), "a withdrawn right"

    def check_that_a_private_club_is_seen_only_by_its_members(self):
        for code in self.old_projectors[-1:]:
            assert not self.send("GET", f"internal/clubs/{self.id}/projector", code), "a withdrawn link"
        if not self.is_private:
            return
        outsiders = [phone for phone in self.phones if phone.is_shut_out or not phone.person.is_trusted]
        for token in [None, self.invitation, self.projector, *(phone.token for phone in outsiders[-2:])]:
            page = self.send("GET", f"internal/clubs/{self.id}", token) or {"standings": []}
            assert all(row["member"] == page["you"]["member"] for row in page["standings"]), (
                "seen by a stranger"
            )
            assert not self.send("GET", f"clubs/{self.id}", token), "seen by a stranger"
        for table in (table for table in self.tables()[-3:] if not table.open_seats):
            assert not self.send("GET", f"games/{table.id}", self.projector), "seen by a stranger"

    def check_that_no_loss_was_erased(self):
        tables = {table.id: table for table in self.tables()}
        for game in self.begun if not self.by_organiser else ():
            assert game in tables, "a loss was erased"
            if tables[game].ended:
                members = {each for each in self.members_at(tables[game]).values() if each.is_member}
                voters = {self.person(each.id) for each in self.votes[game] if each.id}
                assert len(members & voters) >= max(2, len(members)), "a loss was erased"
        self.begun = {
            table.id for table in tables.values() if table.status == "playing" and table.club.members
        }
        organiser = next(phone for phone in self.working() if phone.person.is_organiser)
        counted = {
            game["id"] for game in self.club("games", organiser, method="GET")["games"] if game["counts"]
        }
        assert self.by_organiser or self.host.log.clubs.game_count(self.id) > 20 or counted >= self.counted, (
            "a loss was erased"
        )
        self.counted = counted

    def check_that_an_organiser_can_act(self):
        assert any(self.club("settings", phone) for phone in self.working()), "nobody can organise"

    def check_that_nothing_is_stuck(self):
        """A member can take their game to its end, with no help. An organiser can end everything else."""
        with closing(self.host.twin()) as twin:
            for table in (table for table in self.tables() if table.status != "over"):
                seated = {
                    color: self.phones_of(each)
                    for color, each in self.members_at(table).items()
                    if each.is_member
                }
                for color, phones in seated.items():
                    if phones and table.seats[color].kind != "bot" and color not in table.resigned:
                        self.finish_alone(twin, table.id, color, phones[-1])
                        break
            token = next(phone for phone in self.working() if phone.person.is_organiser).token
            assert all(
                twin.send("POST", f"internal/clubs/{self.id}/games/{game}/call", token)
                for game in twin.log.games
            )
            if twin.log.clubs.load(self.id)[1].running_evening:
                assert twin.send("POST", f"internal/clubs/{self.id}/evening/end", token), (
                    "the tournament is stuck"
                )

    def finish_alone(self, twin, game, color, phone):
        token = twin.send("POST", f"internal/clubs/{self.id}/games/{game}/sit", phone.token)["token"]
        phone = Phone(phone.person, seats={twin.table(game).keys.series: token})
        twin.send("POST", f"internal/games/{game}/seat", token, color=color, action="human")
        while (table := twin.table(game)).status != "over":
            twin.clock.now = max(twin.clock.now, table.shown_at) + 200
            if table.status == "waiting":
                for other in {*table.open_seats, *table.unready} - {color}:
                    twin.send("POST", f"internal/games/{game}/seat", token, color=other, action="bot")
                twin.send("POST", f"games/{game}/start", token)
            elif not self.take_turn(twin.send, table, phone):
                twin.send("POST", f"internal/games/{game}/stand-in", token, color=table.game.turn)
                twin.move_bots(game)
            assert twin.table(game).seq > table.seq, f"{color} is stuck"


@pytest.fixture
def run(monkeypatch):
    def run(seed):
        chance = random.Random(seed)
        fixed = SimpleNamespace(
            token_bytes=chance.randbytes,
            token_hex=lambda size: chance.randbytes(size).hex(),
            token_urlsafe=lambda size: chance.randbytes(size).hex(),
        )
        for module in ("ludo.service.ids", "ludo.core.records.proof"):
            monkeypatch.setattr(f"{module}.secrets", fixed)
        monkeypatch.setattr("ludo.service.clubs.seating.Random", lambda: chance)
        with closing(asyncio.new_event_loop()) as loop:
            season = Season(loop, seed)
            with closing(season.hosts[0]), closing(season.hosts[1]):
                for _ in range(STEPS):
                    before = season.stored()
                    season.step()
                    if season.stored() == before:
                        continue
                    season.check_that_an_organiser_can_act()
                    season.check_that_seats_follow_people()
                    season.check_that_the_withdrawn_can_do_nothing()
                    season.check_that_a_private_club_is_seen_only_by_its_members()
                    season.check_that_no_loss_was_erased()
                    season.check_that_nothing_is_stuck()
        return season.deeds

    return run


@pytest.mark.timeout(900)
def test_rights_follow_people_no_loss_is_erased_and_nothing_is_stuck(run):
    deeds = sum(map(run, SEEDS), Counter())
    assert len(deeds) == 31, f"something was never done: only {sorted(deeds)}"


def _keeps_old_devices(known, key, person):
    return devices.with_device(known, key, known[key].plus(person))


@pytest.mark.parametrize(
    ("owner", "name", "left_out", "complaint"),
    [
        (devices, "let_in", _keeps_old_devices, "withdrawn"),
        (Access, "device", lambda access, by: access.people.devices.get(by, devices.Device()), "withdrawn"),
        (club_members, "hand_over", club_members.appoint, "withdrawn"),
        (Club, "check_may_seat", lambda *_: None, "withdrawn"),
        (Club, "may_step_down", lambda *_: True, "nobody can organise"),
        (Club, "signature", lambda club, by, now: Signature(club.organisers[0], now), "withdrawn"),
        (Club, "may_see", lambda *_: True, "seen by a stranger"),
        (decide, "check_no_stakes", lambda *_: None, "erased"),
    ],
    ids=[
        "old devices",
        "tokens for games",
        "the old organiser",
        "admission",
        "the last organiser",
        "entered results",
        "privacy",
        "deleting",
    ],
)
def test_it_fails_when_a_withdrawal_or_a_guard_is_left_out(
    run, monkeypatch, owner, name, left_out, complaint
):
    monkeypatch.setattr(owner, name, left_out)
    with pytest.raises(AssertionError, match=complaint):
        list(map(run, SEEDS))
