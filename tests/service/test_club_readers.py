"""A club's readers share work and take turns, and none is shown less than was so when they asked."""

import asyncio
from types import SimpleNamespace

import pytest

from ludo.clubs import views
from ludo.service.clubs import readers
from ludo.service.refusals import ServiceRefusalError
from tests.support.clubs import RemoteClub, bearer, reason
from tests.support.memory_log import MemoryLog


class Versions:
    """A look reads the version at once, and answers a little later."""

    def __init__(self):
        self.stored, self.looks = 1, 0
        self.may_answer = asyncio.Event()
        self.readers = readers.Readers(self._look, MemoryLog().give_way)

    async def _look(self, club_id, deadline):
        version, self.looks = self.stored, self.looks + 1
        await self.may_answer.wait()
        return version

    async def start(self, club_id, count):
        async def read():
            async with self.readers.turn(club_id) as version:
                return version

        reads = asyncio.gather(*(read() for _ in range(count)))
        await asyncio.sleep(0)
        return reads


def test_those_who_wait_share_one_look_but_never_one_that_began_before_they_asked():
    async def read():
        versions = Versions()
        first = await versions.start("club", 1)
        versions.stored = 2
        later = await versions.start("club", 63)
        versions.may_answer.set()
        assert (await first, await later, versions.looks) == ([1], [2] * 63, 2)

    asyncio.run(read())


def test_a_club_that_is_stuck_refuses_its_readers_in_time_and_holds_up_no_other(monkeypatch):
    async def read():
        versions = Versions()
        versions.may_answer.set()
        async with versions.readers.turn("stuck"):
            assert await (await versions.start("other", 1)) == [1]
            monkeypatch.setattr(readers, "new_deadline", lambda: 0)
            with pytest.raises(ServiceRefusalError, match="Try again"):
                await (await versions.start("stuck", 1))

    asyncio.run(read())


@pytest.mark.parametrize(("lateness", "share"), [(0, 0.2), (0.05, 0.1)])
def test_readers_who_never_pause_get_a_fifth_of_the_processor_or_less_if_it_is_busy(
    monkeypatch, lateness, share
):
    spent = SimpleNamespace(working=0, resting=0)

    async def rest(seconds):
        spent.resting += seconds + lateness

    async def read(count):
        for _ in range(count):
            async with versions.readers.turn("club"):
                spent.working += 0.01

    versions = Versions()
    versions.may_answer.set()
    clock = SimpleNamespace(
        monotonic=lambda: spent.working + spent.resting, process_time=lambda: spent.working
    )
    monkeypatch.setattr(readers, "time", clock)
    monkeypatch.setattr(asyncio, "sleep", rest)
    asyncio.run(read(4))
    assert spent.resting == 0, "a few never wait"
    asyncio.run(read(1000))
    assert spent.working / clock.monotonic() == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("path", ["internal/clubs/{}", "clubs/{}", "clubs/{}/standings.csv"])
def test_what_is_shared_is_made_once_is_the_same_compressed_and_is_withdrawn_at_once(
    client, monkeypatch, path
):
    club, made, standings = RemoteClub.create(client, "Asha", "بِن"), [], views.table_of_standings
    monkeypatch.setattr(views, "table_of_standings", lambda *given: made.append(1) or standings(*given))

    def get(by, encoding="gzip"):
        headers = {**bearer(club.tokens[by]), "Accept-Encoding": encoding}
        return client.get(f"/api/{path.format(club.id)}", headers=headers)

    assert get(None).status_code == 200
    made.clear()
    for by in ("Asha", "organiser", None):
        packed, plain = get(by), get(by, "identity")
        assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
        assert packed.content == plain.content
        assert "Asha" in plain.text
    assert not made
    club.post("invitation")
    assert get("Asha").status_code == 200
    club.request("DELETE", f"members/{club.ids['Asha']}")
    assert {reason(get(by))[1] for by in ("Asha", None)} == {"club_link_replaced"}
