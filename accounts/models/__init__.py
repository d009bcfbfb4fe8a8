from accounts.models.account import Account, Settings, new_id
from accounts.models.job import Job
from accounts.models.token import Token

__all__ = ["Account", "Job", "Settings", "Token", "new_id"]
