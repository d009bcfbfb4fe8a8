from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.operations import backups


class Command(BaseCommand):
    help = "Save the whole database to a file, as it is at one instant. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="for example cardpost.backup.gz")
        parser.add_argument("--replace", action="store_true", help="overwrite the file if it exists")

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        if file.exists() and not (replace and file.is_file()):
            raise CommandError(f"{file} exists. Name another file, or overwrite a file with --replace.")
        if not backups.applied_migrations():
            raise CommandError("the database is empty. Check CARDPOST_DATA_DIR and DATABASE_URL.")
        try:
            backups.back_up(path=file)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from None
        self.stdout.write(
            f"Saved {file}. It holds every hand, so keep it private. The secret key is not in it."
        )
