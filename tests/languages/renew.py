"""`python -m tests.languages.renew` brings the catalogs up to date with the source, and compiles them."""

import os
import sys
from itertools import product

import django


def renew():
    """Returns how many texts still have no translation."""
    from tests.languages import catalogs, texts

    missing = 0
    for language, domain in product(catalogs.TRANSLATED, catalogs.DOMAINS):
        english, translations = texts.texts(domain), catalogs.read(language, domain)
        catalogs.write(language, domain, english, translations)
        untranslated = len(english - translations.keys())
        print(
            f"{catalogs.path_of(language, domain, '.po')}: {len(english)} texts, {untranslated} to translate"
        )
        missing += untranslated
    return missing


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    sys.exit(1 if renew() else 0)
