import asyncio
import gc

from parlor.infra.chores import see_through


def test_work_outlives_its_caller_and_then_fails_quietly(caplog):
    done = []

    async def work():
        await asyncio.sleep(0.02)
        done.append(True)
        raise OSError

    async def give_up():
        caller = asyncio.create_task(see_through(work()))
        await asyncio.sleep(0)
        caller.cancel()
        await asyncio.sleep(0.1)

    asyncio.run(give_up())
    gc.collect()
    assert (done, caplog.text) == ([True], "")
