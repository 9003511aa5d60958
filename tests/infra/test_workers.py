import asyncio
import os
import signal
import time

import pytest

from parlor.infra.workers import Overloaded, Workers


def with_workers(scenario, **options):
    async def run():
        workers = Workers(1, **{"max_waiting": 5} | options)
        try:
            return await scenario(workers)
        finally:
            workers.close()

    return asyncio.run(run())


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_a_worker_that_dies_or_hangs_is_replaced_and_the_job_still_done(fate):
    async def scenario(workers):
        first, _ = await workers.run(os.getpid)
        os.kill(first, fate)
        return first, (await workers.run(os.getpid))[0]

    first, second = with_workers(scenario, patience_s=4)
    assert first != second


def test_the_queue_is_bounded_and_reports_the_wait():
    async def scenario(workers):
        return await asyncio.gather(
            *(workers.run(time.sleep, 0.2) for _ in range(3)), return_exceptions=True
        )

    _, (_, waited), refused = with_workers(scenario, max_waiting=2)
    assert waited >= 200
    assert isinstance(refused, Overloaded)
