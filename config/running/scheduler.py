"""The scheduler: it queues whatever the database says is due. It keeps nothing, so any number may run."""

import logging
import time

from django.utils.module_loading import autodiscover_modules

from accounts import jobs
from config.running.duties import Duty, reporting_as
from config.running.stopping import StopRequest
from games.services import waking

log = logging.getLogger(__name__)

PAUSE = 0.25


def run() -> None:
    stop = StopRequest()
    autodiscover_modules("tasks")
    duties = [Duty(waking.sweep), Duty(jobs.start_chores, every=60), Duty(jobs.sweep)]
    with reporting_as("scheduler"):
        log.info("Sweeping for work that is due")
        while not stop:
            for duty in duties:
                duty.do_if_due()
            time.sleep(PAUSE)
