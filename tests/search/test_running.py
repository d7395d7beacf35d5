import threading

from tilefolio.common.context import Context
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result


class SlowToSetUp:
    """Job 1 looks at no watch until it is released."""

    fingerprint = "slow"
    split = (0, 1)

    def __init__(self):
        self.began, self.released, self.ended = (threading.Event() for _ in range(3))

    def run(self, job, watch):
        if job == 0:
            self.began.wait(30)
        else:
            self.began.set()
            self.released.wait(30)
            self.ended.set()
        return Result(1)


def test_stopping_does_not_wait_for_a_job_that_is_still_setting_up():
    work = SlowToSetUp()
    results = run_work(work, Context(jobs=2))
    next(results)
    results.close()
    assert work.began.is_set() and not work.ended.is_set()
    work.released.set()
