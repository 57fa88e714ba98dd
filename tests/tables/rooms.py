"""Rooms at the stages from which tests begin. Ben is the host and red, Asha green, and Ravi yellow."""

from ludo.tables.commands import End, Join, Start
from tests.support.client import record_from
from tests.tables.parlour import Parlour

EVERYONE = ("ben", "asha", "ravi")


def lobby(guests=("asha", "ravi"), parlour=None, **options):
    parlour = parlour or Parlour()
    game = parlour.create("ben", {"red": "human", "green": "open", "yellow": "open"}, **options)
    for name in guests:
        parlour.submit(game, Join(name, name.title()))
    parlour.arrive(game, "ben", *guests)
    return parlour, game


def started_room(turn="red", **options):
    parlour, game = lobby(record=record_from(f"red:1 green:1 yellow:1 turn:{turn}", "pawns=1"), **options)
    parlour.submit(game, Start("ben"))
    return parlour, game


def finished_room():
    parlour, game = started_room()
    parlour.submit(game, End("ben"))
    return parlour, game


def rematch_lobby(*present):
    parlour, game = finished_room()
    again = parlour.rematch(game, present[0])
    parlour.arrive(again, *present)
    return parlour, again
