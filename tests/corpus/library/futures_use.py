import threading
import time
from concurrent.futures import FIRST_COMPLETED, FIRST_EXCEPTION, Future, ThreadPoolExecutor, as_completed, wait

from _lines import run


def after(seconds):
    time.sleep(seconds)
    return seconds


pool, gate = ThreadPoolExecutor(2, "copier"), threading.Event()
run(globals(), """
pool.submit(lambda: threading.current_thread().name).result(), list(pool.map(pow, [2, 3, 4], [3, 2, 1]))
[f.result() for f in as_completed([pool.submit(after, s) for s in (0.3, 0.01)])]
pool.submit(int, "x").result()
blocked = [pool.submit(gate.wait) for _ in range(3)]; time.sleep(0.1); [f.running() for f in blocked], [f.cancel() for f in blocked]
blocked[0].result(0.01)
blocked[2].result()
list(as_completed(blocked[:2], 0.01))
blocked[0].add_done_callback(lambda f: print("called", f.result())); gate.set(); time.sleep(0.1); len(wait(blocked).done)
[len(s) for s in wait([pool.submit(after, 0.3), pool.submit(int, "x")], return_when=FIRST_EXCEPTION)]
[len(s) for s in wait([Future(), pool.submit(int)], return_when=FIRST_COMPLETED)]
pool.shutdown(); pool.submit(int)
ThreadPoolExecutor(0)
""")
ThreadPoolExecutor(1).submit(lambda: print("waited for at exit", after(0.1)))
