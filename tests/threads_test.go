package tests

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A message is one way for a thread to tell another that it may go on.
type message struct {
	name, setup, send string
	// One of these is set: a statement that waits, or a condition to poll.
	wait, until string
}

var messages = []message{
	{name: "global", setup: "done = False", send: "done = True", until: "done"},
	{name: "globals()", setup: "done = False", send: "globals()['done'] = True", until: "done"},
	{name: "into globals()", setup: "done = False", send: "done = True", until: "globals()['done']"},
	{name: "deleted global", setup: "done = bool(globals())", send: "del done", until: "'done' not in globals()"},
	{name: "module attribute", setup: "", send: "queue.ready = 1", until: "getattr(queue, 'ready', 0)"},
	{name: "attribute", setup: "x = Box(); x.a = x.b = 0", send: "x.b = 1", until: "x.b"},
	{name: "new attribute", setup: "x = Box()", send: "x.a = 1", until: "hasattr(x, 'a')"},
	{name: "vars", setup: "x = Box(); x.a = 0", send: "x.a = 1", until: "vars(x)['a']"},
	{name: "slot", setup: "class S: __slots__ = 'a'\nx = S(); x.a = 0", send: "x.a = 1", until: "x.a"},
	{name: "class attribute", setup: "Box.a = 0\nclass Sub(Box): pass\nx = Sub()", send: "Box.a = 1", until: "x.a"},
	{name: "function attribute", setup: "download.a = 0", send: "download.a = 1", until: "download.a"},
	{name: "closure", setup: "def pair(v):\n    def put():\n        nonlocal v\n        v = 1\n    return put, lambda: v\nput, get = pair(0)", send: "put()", until: "get()"},
	{name: "generator", setup: "x = itertools.count()", send: "[next(x) for _ in range(1000)]", until: "next(x) > 999"},
	{name: "iterator", setup: "x = iter(range(9999))", send: "[next(x) for _ in range(1000)]", until: "next(x) > 999"},
	{name: "append", setup: "x = []", send: "x.append(1)", until: "x"},
	{name: "pop", setup: "x = [1]", send: "x.pop()", until: "not x"},
	{name: "item", setup: "x = [0, 0]", send: "x[1] = 1", until: "x[1]"},
	{name: "any", setup: "x = [0, 0]", send: "x[1] = 1", until: "any(x)"},
	{name: "nested equality", setup: "x = {'k': [0]}", send: "x['k'][0] = 1", until: "x == {'k': [1]}"},
	{name: "json", setup: "x = {'k': [0]}", send: "x['k'][0] = 1", until: "'1' in json.dumps(x)"},
	{name: "key", setup: "x = {}", send: "x['k'] = 1", until: "'k' in x"},
	{name: "value", setup: "x = {'j': 0, 'k': 0}", send: "x['k'] += 1", until: "x.get('k')"},
	{name: "view", setup: "x = {'k': 0}; view = x.values()", send: "x.update(k=1)", until: "sum(view)"},
	{name: "set", setup: "x = set()", send: "x.add(1)", until: "1 in x"},
	{name: "emptied set", setup: "x = {1}", send: "x.clear()", until: "not x"},
	{name: "deque", setup: "x = collections.deque()", send: "x.append(1)", until: "x"},
	{name: "bytearray", setup: "x = bytearray(2)", send: "x[1] = 1", until: "x[1]"},
	{name: "longer bytearray", setup: "x = bytearray()", send: "x.append(1)", until: "x"},
	{name: "memoryview", setup: "x = bytearray(2); view = memoryview(x)", send: "view[1] = 1", until: "1 in x"},
	{name: "array", setup: "x = array.array('i')", send: "x.append(1)", until: "len(x)"},
	{name: "ndarray", setup: "import numpy\nx = numpy.zeros(2)", send: "x[1] = 1", until: "x.any()"},
	{name: "ndarray item", setup: "import numpy\nx = numpy.empty(2); x[0] = 0", send: "x[:1] += 1", until: "x[0]"},
	{name: "StringIO", setup: "x = io.StringIO()", send: "x.write('a')", until: "x.getvalue()"},
	{name: "environment", setup: "", send: "os.environ['READY'] = '1'", until: "os.getenv('READY')"},
	{name: "file", setup: "", send: "open('ready', 'w').close()", until: "os.path.exists('ready')"},
	{name: "exception", setup: "x = Exception()", send: "x.args = (1,)", until: "x.args"},
	{name: "array's flags", setup: "import numpy\nx = numpy.zeros(2)", send: "x.flags.writeable = False", until: "not x.flags.writeable"},
	{name: "dir", setup: "x = Box()", send: "x.a = 1", until: "'a' in dir(x)"},
	{name: "closed", setup: "x = open(os.devnull, 'wb')", send: "x.close()", until: "x.closed"},
	{name: "closed text", setup: "x = open(os.devnull)", send: "x.close()", until: "x.closed"},
	{name: "closed BytesIO", setup: "x = io.BytesIO()", send: "x.close()", until: "x.closed"},
	{name: "started generator", setup: "x = (i for i in (1, 2))", send: "next(x)", until: "x.gi_suspended"},
	{name: "closed generator", setup: "x = (i for i in (1, 2)); next(x)", send: "x.close()", until: "not x.gi_suspended"},
	{name: "ended generator", setup: "x = (1 for _ in itertools.repeat(0))", send: "exec('while x.gi_running: time.sleep(1e-6)\\nx.close()')", until: "not next(x, 0)"},
	{name: "defaults", setup: "def x(a=0): return a", send: "x.__defaults__ = (1,)", until: "x()"},
	{name: "keyword defaults", setup: "def x(*, a=0): return a", send: "x.__kwdefaults__ = {'a': 1}", until: "x()"},
	{name: "keyword default", setup: "def x(*, a=0): return a", send: "x.__kwdefaults__['a'] = 1", until: "x()"},
	{name: "recursion limit", setup: "import sys", send: "sys.setrecursionlimit(2000)", until: "sys.getrecursionlimit() == 2000"},
	{name: "lock", setup: "x = threading.Lock(); x.acquire()", send: "x.release()", wait: "x.acquire()"},
	{name: "locked", setup: "x = threading.Lock()", send: "x.acquire()", until: "x.locked()"},
	{name: "event", setup: "x = threading.Event()", send: "x.set()", wait: "x.wait()"},
	{name: "is_set", setup: "x = threading.Event()", send: "x.set()", until: "x.is_set()"},
	{name: "semaphore", setup: "x = threading.Semaphore(0)", send: "x.release()", wait: "x.acquire()"},
	{name: "barrier", setup: "x = threading.Barrier(2)", send: "x.wait()", wait: "x.wait()"},
	{name: "queue", setup: "x = last = queue.Queue()", send: "x.put(1)", wait: "x.get()"},
	{name: "priority queue", setup: "x = queue.PriorityQueue()", send: "x.put(1)", wait: "x.get()"},
	{name: "qsize", setup: "x = queue.Queue()", send: "x.put(1)", until: "x.qsize()"},
	{name: "room in a queue", setup: "x = queue.Queue(1); x.put(1)", send: "x.get()", wait: "x.put(2)"},
	{name: "task_done", setup: "x = queue.Queue(); x.put(1)", send: "x.get(); x.task_done()", wait: "x.join()"},
	{name: "future", setup: "x = futures.Future()", send: "x.set_result(1)", wait: "x.result()"},
	{name: "failed cancel", setup: "x = futures.Future()", send: "x.set_result(1)", wait: "time.sleep(9); assert not x.cancel()"},
	{name: "cancelled start", setup: "x = futures.Future()", send: "x.cancel()", wait: "time.sleep(9); assert not x.set_running_or_notify_cancel()"},
	{name: "as_completed", setup: "x = futures.Future()", send: "x.set_result(1)", wait: "next(futures.as_completed([x]))"},
}

// After it has waited, the worker also stores into much that the main thread
// shares with it but does not read, and that must order nothing.
const handover = `import acl, array, collections, io, itertools, json, logging, os, queue, threading, time
from concurrent import futures
rt = acl.rt
rt.set_device(0); ctx, _ = rt.get_context(); s, _ = rt.create_stream()
host, _ = rt.malloc_host(64); dev, _ = rt.malloc(64, 0); rt.memset(dev, 64, 1, 64)
class Box: %s
def download(): rt.memcpy_async(host, 64, dev, 64, 2, s)
near, table, last = Box(), {"mine": 0, "yours": 0}, queue.Queue()
near.mine = near.yours = 0
logging.basicConfig(stream=open(os.devnull, "w"))
%s
def worker():
    global done, unread
    rt.set_context(ctx); %s
    download(); %s
    %s; %s
    %s; %s
    unread = near.mine = table["mine"] = 1
    last.put(None); futures.Future().set_result(1); logging.warning("done")
t = threading.Thread(target=worker); t.start(); %s
%s
%s; near.yours, table["yours"]; logging.warning("reading")
acl.util.ptr_to_bytes(host, 4)
t.join(); rt.free(dev); rt.free_host(host); rt.destroy_stream(s); rt.reset_device(0)
`

// TestThreadsMeet hands a buffer over by each message, after the wait for its copy
// and before it. Sleeps and busy work, put in at random, must change neither verdict.
func TestThreadsMeet(t *testing.T) {
	for seed, s := range messages {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 12))
			noise := func() string {
				return []string{"pass", "pass", "time.sleep(1e-6)", "time.sleep(0.01)", "[i * i for i in range(3000)]"}[random.IntN(5)]
			}
			wait := s.wait
			if wait == "" {
				wait = "while not (" + s.until + "): time.sleep(0.001)"
			}
			for round := range 4 {
				steps, want := []string{"rt.synchronize_stream(s)", s.send}, []string(nil)
				if round%2 == 1 {
					steps, want = []string{s.send, steps[0]}, []string{"race"}
				}
				body := []string{"pass", "__del__ = lambda self: None"}[round/2] // the last rounds count references
				source := fmt.Sprintf(handover, body, s.setup, noise(), noise(), steps[0], noise(), steps[1], noise(), noise(), wait, noise())
				got, findings := check(t, source)
				var kinds []string
				for _, f := range findings {
					kinds = append(kinds, f.Kind)
				}
				if !slices.Equal(kinds, want) || strings.Contains(got.stderr, "Traceback") {
					t.Fatalf("%s\nwant %v, got:\n%s", source, want, got.stderr)
				}
			}
		})
	}
}
