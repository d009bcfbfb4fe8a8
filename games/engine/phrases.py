"""Words for players, kept apart from their language until somebody knows who is reading."""

from collections.abc import Callable, Sequence

Translate = Callable[[str], str]


class Phrase:
    """An English sentence, which is also its key in the catalogs, and the values for its `%(name)s` gaps."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: "str | int | Phrase | Sequence[Phrase]") -> None:
        self.text = text
        self.values = values

    def render(self, translate: Translate = str) -> str:
        text = translate(self.text)
        if not self.values:
            return text
        return text % {name: _render(value, translate) for name, value in self.values.items()}

    def __str__(self) -> str:
        return self.render()


def _render(value: "str | int | Phrase | Sequence[Phrase]", translate: Translate) -> str:
    if isinstance(value, Phrase):
        return value.render(translate)
    if isinstance(value, str | int):
        return str(value)
    return ", ".join(phrase.render(translate) for phrase in value)
