"""Names, passwords and addresses, read as people type them."""

import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import limits, names


class NewUsername(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        about = (
            "Letters, digits, spaces and _ - . ' Names that differ only in case or Unicode form are one name."
        )
        super().__init__(max_length=limits.USERNAME_LENGTH, help_text=about, **options)

    def to_internal_value(self, data: Any) -> str:
        return names.checked_name(super().to_internal_value(data))


class Password(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        style = {"input_type": "password"}
        super().__init__(max_length=limits.LONGEST_PASSWORD, trim_whitespace=False, style=style, **options)


class NewPassword(Password):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_length=limits.SHORTEST_PASSWORD, **options)


class Address(serializers.EmailField):
    """Null and "" both mean no address."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, required=False, allow_null=True, allow_blank=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> str:
        return super().run_validation(data) or ""

    def to_internal_value(self, data: Any) -> str:
        return checked_address(super().to_internal_value(data))


def checked_address(typed: str) -> str:
    name, at, domain = unicodedata.normalize("NFKC", typed).strip().rpartition("@")
    address = f"{name}{at}{domain.lower()}"
    validate_email(address)
    # The validator lets through quoted names and some domains, which the mail library would then choke on.
    try:
        usable = domain.encode("idna") and name.isascii() and '"' not in name and "=?" not in name
    except UnicodeError:
        usable = False
    if not usable:
        raise ValidationError(_("Mail cannot be sent to this address."))
    return address
