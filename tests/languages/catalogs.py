"""Read and write the catalogs in `config/locale`. Babel does it, so gettext's tools are not needed."""

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from django.conf import settings

from tests.languages.texts import SUFFIXES

DOMAINS = list(SUFFIXES)
TRANSLATED = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
HEADER = """\
# cardpost's texts. The translations are model-written, and no native speaker has checked them.
# docs/languages.md has the glossary, and says how to renew this file."""


class _TimelessCatalog(Catalog):
    """With no dates or versions in its header, a file changes only when a text does."""

    num_plurals = 2

    @property
    def mime_headers(self):
        return [
            ("Language", str(self.locale)),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=UTF-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
        ]


def path_of(language, domain, suffix):
    return settings.LOCALE_PATHS[0] / language / "LC_MESSAGES" / f"{domain}{suffix}"


def read(language, domain, suffix=".po"):
    """Each English text that has a translation, and that translation. One with a plural is a pair."""
    path = path_of(language, domain, suffix)
    if not path.exists():
        return {}
    with path.open("rb") as file:
        catalog = pofile.read_po(file, abort_invalid=True) if suffix == ".po" else mofile.read_mo(file)
    pairs = ((_frozen(message.id), _frozen(message.string)) for message in catalog if message.id)
    return {english: words for english, words in pairs if all(forms(words))}


def write(language, domain, english, translations):
    catalog = _TimelessCatalog(locale=language, header_comment=HEADER, fuzzy=False)
    for text in sorted(english, key=forms):
        catalog.add(text, translations.get(text, "" if isinstance(text, str) else ("", "")))
    source = path_of(language, domain, ".po")
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as po, source.with_suffix(".mo").open("wb") as mo:
        pofile.write_po(po, catalog, width=0, no_location=True)
        mofile.write_mo(mo, catalog)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def _frozen(text):
    return text if isinstance(text, str) else tuple(text)
