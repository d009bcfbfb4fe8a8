from stats.models.rating import RatingStep
from stats.models.result import Result, Tally, Topic
from stats.models.sanction import Bar, Sanction, Void
from stats.models.standing import Standing, Tie
from stats.models.title import Farming, Month, Title, Upgrade

__all__ = [
    "Bar", "Farming", "Month", "RatingStep", "Result", "Sanction", "Standing", "Tally", "Tie", "Title", "Topic",
    "Upgrade", "Void",
]  # fmt: skip
