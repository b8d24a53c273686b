"""The card game L.L.A.M.A. by Reiner Knizia: rules, deals, views and records, with no I/O."""

from lamapost_engine.actions import DRAW, QUIT, Action, Move, parse_action, play
from lamapost_engine.deal import Deal
from lamapost_engine.errors import BadRecord, IllegalAction, Malformed
from lamapost_engine.game import Game, act, legal_actions, new_game
from lamapost_engine.match import Standing, match_points, match_winners
from lamapost_engine.record import replay, write_record
from lamapost_engine.rules import CLASSIC, ONE_ROUND, Rules, classic
from lamapost_engine.view import View, view

__all__ = [
    "CLASSIC",
    "DRAW",
    "ONE_ROUND",
    "QUIT",
    "Action",
    "BadRecord",
    "Deal",
    "Game",
    "IllegalAction",
    "Malformed",
    "Move",
    "Rules",
    "Standing",
    "View",
    "act",
    "classic",
    "legal_actions",
    "match_points",
    "match_winners",
    "new_game",
    "parse_action",
    "play",
    "replay",
    "view",
    "write_record",
]
