"""What CPython implements in C is not interrupted by another thread."""
import collections
import itertools
import threading

tickets, taken, groups = itertools.count(), collections.deque(), collections.defaultdict(list)


def work():
    for i in range(5000):
        taken.append(next(tickets))
        groups[i].append(i)


threads = [threading.Thread(target=work) for _ in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(len(set(taken)), sum(map(len, groups.values())))
