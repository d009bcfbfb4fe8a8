import re

import pytest

from tests.languages.catalogs import DOMAINS, TRANSLATED, forms, read
from tests.languages.texts import texts

RENEW = "Run `python -m tests.languages.renew`, fill in each empty msgstr, and run it again."
GAP = r"%\(\w+\)[sd]|\{\w+(?::\w+)?\}"

pytestmark = [pytest.mark.parametrize("language", TRANSLATED), pytest.mark.parametrize("domain", DOMAINS)]


def pairs(language, domain):
    return [
        (forms(text)[0], words)
        for text, all_forms in read(language, domain).items()
        for words in forms(all_forms)
    ]


def signs(text):
    """The gaps, and any other sign that formatting would choke on."""
    return sorted(re.findall(GAP + "|[%{}]", text))


def test_the_compiled_catalog_matches_its_source(language, domain):
    assert read(language, domain, ".mo") == read(language, domain) != {}, RENEW


def test_a_translation_has_the_gaps_of_its_english(language, domain):
    assert [words for english, words in pairs(language, domain) if signs(words) != signs(english)] == []


def test_no_gap_has_an_ending_or_an_article_that_depends_on_its_value(language, domain):
    # Kazakh writes an ordinal as "3-орын", which is a whole word and no ending.
    bound = rf"(?:{GAP})(?:\w|-(?!орын|деңгей|жүріс))|\b[Aa]z? „?(?:{GAP})"
    assert [words for _english, words in pairs(language, domain) if re.search(bound, words)] == []


def test_no_word_mixes_latin_and_cyrillic_letters(language, domain):
    mixed = "(?i)[a-z][\u0400-\u04ff]|[\u0400-\u04ff][a-z]"
    assert [words for _english, words in pairs(language, domain) if re.search(mixed, words)] == []


def test_every_text_is_translated_and_no_other(language, domain):
    assert read(language, domain).keys() == texts(domain), RENEW
