from games.models.analysis import Analysis
from games.models.block import Block
from games.models.event import Event
from games.models.game import Game, Status, Visibility
from games.models.seat import Kind, Outcome, Seat

__all__ = ["Analysis", "Block", "Event", "Game", "Kind", "Outcome", "Seat", "Status", "Visibility"]
