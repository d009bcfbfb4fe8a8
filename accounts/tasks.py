from celery import shared_task
from django.utils import timezone

from accounts import jobs
from accounts.services import account_mail, away, deletion, housekeeping  # noqa: F401  (they declare jobs)


@shared_task
def run_job(job_id: str) -> None:
    jobs.run(job_id=job_id, now=timezone.now())
