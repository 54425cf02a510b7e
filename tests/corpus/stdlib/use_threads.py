import atexit
import queue
import threading
import time


def together(count, target):
    threads = [threading.Thread(target=target, args=(i,)) for i in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def attempt(action):
    try:
        print(action())
    except Exception as e:
        print(type(e).__name__, e)


total, lock = 0, threading.Lock()


def add(_):
    global total
    for _ in range(3000):
        with lock:
            total += 1


together(4, add)
print(total, lock.locked(), lock.acquire(timeout=0.01), lock.acquire(timeout=0.01), lock.acquire(False))
attempt(threading.Lock().release)
attempt(threading.RLock().release)
attempt(threading.Condition().notify)
attempt(threading.BoundedSemaphore().release)
attempt(threading.Thread().join)

jobs, results = queue.Queue(maxsize=2), []


class Worker(threading.Thread):
    def run(self):
        while True:
            results.append((self.name, jobs.get() ** 2))
            jobs.task_done()


worker = Worker(name="squarer", daemon=True)
worker.start()
for n in range(5):
    jobs.put(n)
jobs.join()
print(results, worker.is_alive(), threading.active_count(), threading.current_thread().name)
attempt(worker.start)
attempt(lambda: jobs.task_done())
attempt(lambda: queue.Queue().get(timeout=0.01))
stack = queue.LifoQueue(2)
stack.put(1), stack.put(2)
attempt(lambda: stack.put_nowait(3))
print(stack.full(), stack.get(), stack.qsize())

barrier, phases = threading.Barrier(3, action=lambda: phases.append("all")), []
together(3, lambda i: (phases.append("before"), barrier.wait(), phases.append("after")))
print(phases)
attempt(lambda: threading.Barrier(2).wait(0.01))

slots, inside, most = threading.Semaphore(2), [], []


def visit(i):
    with slots:
        inside.append(i)
        most.append(len(inside))
        time.sleep(0.05)
        inside.remove(i)


together(5, visit)
print(max(most))

changed, ready = threading.Condition(), []


def announce():
    with changed:
        ready.append(True)
        changed.notify_all()


with changed, changed:
    threading.Timer(0.01, announce).start()
    print(changed.wait_for(lambda: ready), changed.wait(0.01))

event, mine = threading.Event(), threading.local()
mine.value = "main"
together(1, lambda i: (print(hasattr(mine, "value")), setattr(mine, "value", i), event.set()))
print(mine.value, event.wait(), threading.Event().wait(0.01))

threading.excepthook = lambda args: print("hook", args.exc_type.__name__, args.thread.name.split()[1])
together(1, lambda i: 1 // i)

atexit.register(print, "exit", end="!\n")
atexit.unregister(atexit.register(attempt, None))
threading.Thread(target=lambda: (time.sleep(0.05), print("outlives main"))).start()
print("main ends")
