import asyncio
import threading

from hypothesis import given
from hypothesis import strategies as st

from playout_bots.process.budget import Memory, Threads


async def test_searches_never_use_more_threads_than_there_are():
    threads, in_use, peaks = Threads(3), [], []

    async def search(need):
        async with threads.claim(need, threading.Event()):
            in_use.append(min(need, 3))
            peaks.append(sum(in_use))
            await asyncio.sleep(0)
            in_use.remove(min(need, 3))

    await asyncio.gather(*map(search, [1, 2, 2, 1, 8, 1, 1]))
    assert len(peaks) == 7
    assert max(peaks) == 3


async def test_a_seat_whose_clock_runs_cuts_a_long_search_short_and_goes_first():
    threads, order = Threads(1), []

    async def search(name, patience=None):
        stop = threading.Event()
        async with threads.claim(1, stop, patience):
            order.append(name)
            if name == "endless":
                await asyncio.to_thread(stop.wait)

    await asyncio.gather(search("endless"), search("no clock"), search("clock", patience=0.01))
    assert order == ["endless", "clock", "no clock"]


async def test_a_person_does_not_wait_behind_the_matches_of_bots():
    threads, order = Threads(1), []

    async def search(name):
        async with threads.claim(1, threading.Event(), awaited=name.isupper()):
            order.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(search, "abcDeF"))
    assert "".join(order) == "aDFbce"


async def test_a_cancelled_wait_frees_its_place():
    threads = Threads(1)

    async def search():
        async with threads.claim(1, threading.Event()):
            return "done"

    async with threads.claim(1, threading.Event()):
        waiting = [asyncio.create_task(search()) for _ in range(2)]
        await asyncio.sleep(0)
        waiting[0].cancel()
    assert await waiting[1] == "done"


@given(total=st.integers(1, 5000), seats=st.integers(1, 200), greedy=st.booleans())
def test_every_seat_gets_memory_and_the_total_holds(total, seats, greedy):
    memory, shares = Memory(total, seats), []
    while memory.spare > 0:
        shares.append(memory.spare if greedy else memory.usual_share())
        memory.take(shares[-1])
    assert len(shares) == min(seats, total)
    assert min(shares) >= 1
    assert sum(shares) <= total
