from accounts.models.account import Account, Settings, new_id
from accounts.models.app import App
from accounts.models.job import Job
from accounts.models.rate_window import RateWindow
from accounts.models.stored_answer import StoredAnswer
from accounts.models.token import Token

__all__ = ["Account", "App", "Job", "RateWindow", "Settings", "StoredAnswer", "Token", "new_id"]
