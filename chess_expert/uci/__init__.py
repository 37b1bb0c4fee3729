"""The Universal Chess Interface, by which chess programs drive the search."""

from chess_expert.uci.inbox import Inbox
from chess_expert.uci.server import Server

__all__ = ["Inbox", "Server"]
