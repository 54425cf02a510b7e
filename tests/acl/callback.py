## bad launches
fails(107015, rt.launch_callback(print, [], 1, 0))
raises(TypeError, "fn must be callable", rt.launch_callback, 3, [], 1, 0)
fails(100000, rt.launch_callback(print, [], 2, 0))
raises(TypeError, "parameter must be callable", util.start_thread, None, None)
raises(TypeError, "function takes exactly 2 arguments (0 given)", util.start_thread)
fails(100000, util.stop_thread(12345))

## subscriptions
import threading
me, stream = threading.get_ident(), ok(rt.create_stream())  ### leak
eq(rt.process_report(10), 107012)
ok(rt.subscribe_report(me, stream))
eq(rt.process_report(10), 507012)
eq(aclx.findings(), [])
fails(107011, rt.subscribe_report(me, stream))
ok(rt.set_device(1))
fails(107012, rt.subscribe_report(me, ok(rt.create_stream())))  ### leak

## a callback runs on its thread, in stream order, with its data whole
import threading
context, host, seen, running = ok(rt.get_context()), pinned(), [], [True]

def serve(args):
    ok(rt.set_context(args[0]))
    while running:
        rt.process_report(100)

def note(data):
    seen.append((data, threading.get_ident(), peek(host, 1)))

thread = ok(util.start_thread(serve, [context]))
ok(rt.subscribe_report(thread, 0))
for value in [1, 2]:
    ok(rt.memset_async(host, 64, value, 64, 0))
    ok(rt.launch_callback(note, (value, "x"), 1, 0))
ok(rt.synchronize_stream(0))
eq(seen, [((1, "x"), thread, [1]), ((2, "x"), thread, [2])])
running.clear()
ok(rt.unsubscribe_report(thread, 0))
ok(util.stop_thread(thread))
fails(100000, util.stop_thread(thread))

## a busy-wait for a thread ends
flag = []
thread = ok(util.start_thread(flag.append, 1))
while not flag:
    pass
ok(util.stop_thread(thread))

## stop_thread raises what the thread did
thread = ok(util.start_thread(lambda: 1 // 0, None))
raises(RuntimeError, "ZeroDivisionError", util.stop_thread, thread)

## an exception in a callback does not fail the stream
import threading
ok(rt.subscribe_report(threading.get_ident(), 0))
ok(rt.launch_callback(lambda data: data["key"], {}, 1, 0))
raises(KeyError, "key", rt.process_report, -1)
ok(rt.synchronize_stream(0))

## exception callbacks
import threading
infos = []

def on_exception(info):
    infos.append((info, rt.get_error_code_from_exception_info(info), rt.get_stream_id_from_exception_info(info),
                  rt.get_device_id_from_exception_info(info), rt.get_thread_id_from_exception_info(info)))

def kernel(i, out):
    out[i] = i  ### out-of-bounds

ok(rt.set_exception_info_callback(on_exception))
stream, view = ok(rt.create_stream()), aclx.view(device(), INT32, 2)  ### leak
for _ in range(2):
    ok(aclx.launch(kernel, 3, [view], stream))
    code = rt.synchronize_stream(stream)  ### failed-call
    ok(rt.set_exception_info_callback(None))
eq([info[1:] for info in infos], [(code, ok(rt.stream_get_id(stream)), 0, threading.get_ident())])
eq(rt.get_task_id_from_exception_info(infos[0][0]), 0xFFFFFFFF)
