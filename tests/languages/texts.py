"""Find every text that a player may read, in the code, the templates and the table."""

import io
import re
from functools import cache
from pathlib import Path

from babel.messages.extract import extract
from django.core.validators import ProhibitNullCharactersValidator
from django.utils import translation
from django.utils.translation.template import templatize
from rest_framework import serializers
from rest_framework.validators import ProhibitSurrogateCharactersValidator

from games.engine.characters import CHARACTERS

ROOT = Path(__file__).parents[2]
PACKAGES = ["accounts", "config", "games", "stats"]
SUFFIXES = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
MARKS = dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop", "Phrase"]) | {"ngettext": (1, 2)}

FIELDS = [
    serializers.Field,
    serializers.BooleanField,
    serializers.CharField,
    serializers.EmailField,
    serializers.FloatField,
    serializers.IntegerField,
    serializers.ListField,
]
VALIDATORS = [ProhibitNullCharactersValidator, ProhibitSurrogateCharactersValidator]
LENGTH_ERROR = "Ensure this value has at {} %(limit_value)d {} (it has %(show_value)d)."


@cache
def texts(domain):
    """The English of one catalog. A text with a plural is a pair."""
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    found = {text for path in files if path.suffix in SUFFIXES[domain] for text in marked_in(path)}
    if domain == "django":
        found |= field_errors() | {character.style for character in CHARACTERS}
    return found


def marked_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".html", ".txt"):
        # Django leaves the calls, among filler whose indentation is not Python's.
        source = re.sub(r"(?m)^\s+", "", templatize(source))
    elif not re.search("gettext|Phrase", source):
        return []
    language = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    found = extract(language, io.BytesIO(source.encode()), MARKS, options=options)
    return [text for _line, text, _comments, _context in found]


def field_errors():
    """Django's and DRF's own translations of these have holes, and address the reader in another tone."""
    messages = [message for field in FIELDS for message in field.default_error_messages.values()]
    messages += [validator.message for validator in VALIDATORS]
    lengths = {
        (LENGTH_ERROR.format(bound, "character"), LENGTH_ERROR.format(bound, "characters"))
        for bound in ("least", "most")
    }
    with translation.override(None):
        return {str(message) for message in messages} | lengths
