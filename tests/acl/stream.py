## a stream of another context
dev, stream = device(), ok(rt.create_stream())  ### leak
ok(rt.create_context(0))  ### leak
fails(107003, rt.memset_async(dev, 64, 0, 64, stream))
fails(107003, rt.destroy_stream(stream))
ok(rt.synchronize_stream(stream))
eq(rt.stream_query(stream), (0, 0))

## destroy_stream waits
dev, stream = device(), ok(rt.create_stream_with_config(99, 1 << 20))
ok(rt.memset_async(dev, 64, 3, 64, stream))
ok(rt.destroy_stream(stream))
eq(peek(dev), [3] * 4)

## null and destroyed handles
fails(100000, rt.destroy_stream(0))
stream, event = ok(rt.create_stream()), ok(rt.create_event())
ok(rt.destroy_stream_force(stream))
ok(rt.destroy_event(event))
for call in [rt.synchronize_stream, rt.destroy_stream, rt.stream_query, rt.stream_get_id]:
    fails(107017, call(stream))
for call in [rt.destroy_event, rt.synchronize_event, rt.query_event, rt.query_event_status, rt.query_event_wait_status,
             rt.get_event_id, lambda e: rt.record_event(e, 0), lambda e: rt.reset_event(e, 0), lambda e: rt.stream_wait_event(0, e)]:  ### failed-call
    fails(100000, call(0))
    fails(107017, call(event))

## resources run out | --product inference
for create, code, room in [
    (rt.create_stream, 207008, ok(rt.get_stream_available_num())),
    (lambda: rt.create_event_with_flag(1), 207007, ok(rt.get_event_avail_num())),  ### failed-call leak
    (lambda: rt.create_notify(0), 207009, 1024),  ### failed-call leak
]:
    assert 1022 <= room <= 1024
    for _ in range(room):
        ok(create())  ### leak
    fails(code, create())

## timeouts leave the work queued
dev, event = device(), ok(rt.create_event())  ### leak
stream, release = stuck_stream()
ok(rt.memset_async(dev, 64, 1, 64, stream))
ok(rt.record_event(event, stream))
start = aclx.now()
fails(507046, rt.synchronize_stream_with_timeout(stream, 1000))
fails(507046, rt.synchronize_device_with_timeout(1000))
fails(507047, rt.synchronize_event_with_timeout(event, 1000))
assert 3 <= aclx.now() - start < 3.1
release()
ok(rt.synchronize_stream_with_timeout(stream, -1))
eq(peek(dev), [1] * 4)

## bad timeouts
event = ok(rt.create_event())  ### leak
for timeout in [0, -2]:
    fails(107000, rt.synchronize_stream_with_timeout(0, timeout))
    fails(107000, rt.synchronize_device_with_timeout(timeout))
    fails(107000, rt.synchronize_event_with_timeout(event, timeout))
    fails(100000, rt.process_report(timeout))

## elapsed time
dev, start, end = device(1 << 20), ok(rt.create_event()), ok(rt.create_event())  ### leak
fails(507000, rt.event_elapsed_time(start, end))
ok(rt.record_event(start, 0))
ok(rt.memset_async(dev, 1 << 20, 0, 1 << 20, 0))
ok(rt.record_event(end, 0))
fails(107006, rt.event_elapsed_time(start, end))
ok(rt.synchronize_event(end))
ms = ok(rt.event_elapsed_time(start, end))
assert ms > 0 and abs(ok(rt.event_get_timestamp(end)) - ok(rt.event_get_timestamp(start)) - ms * 1000) <= 1

## the queries differ in polarity
dev, event = device(), ok(rt.create_event())  ### leak
for query, handle, busy in [(rt.stream_query, 0, 1), (rt.query_event, event, 1), (rt.query_event_status, event, 0)]:
    ok(rt.memset_async(dev, 64, 1, 64, 0))
    ok(rt.record_event(event, 0))
    eq([query(handle), query(handle)], [(busy, 0), (1 - busy, 0)])
    peek(dev)
eq(rt.query_event_wait_status(event), (0, 0))

## three kinds of event before any record
plain, flagged, ex = ok(rt.create_event()), ok(rt.create_event_with_flag(1)), ok(rt.create_event_ex_with_flag(1))  ### leak
fails(107000, rt.create_event_with_flag(0))
eq([ok(rt.query_event_status(e)) for e in (plain, flagged, ex)], [0, 0, 1])
fails(107000, rt.stream_wait_event(0, plain))
ok(rt.stream_wait_event(0, ex))  ### unrecorded-event
fails(207000, rt.reset_event(ex, 0))
fails(207000, rt.stream_wait_event(0, ok(rt.create_event_with_flag(8))))  ### leak
ok(rt.stream_wait_event(0, flagged))
fails(507046, rt.synchronize_stream_with_timeout(0, 10))
ok(rt.record_event(flagged, ok(rt.create_stream())))  ### leak
ok(rt.reset_event(flagged, 0))
ok(rt.synchronize_stream(0))

## waits that expire
ok(rt.set_op_wait_timeout(2))
ok(rt.stream_wait_event(0, ok(rt.create_event_with_flag(1))))  ### leak
fails(107019, rt.synchronize_stream(0))
ok(rt.wait_and_reset_notify(ok(rt.create_notify(0)), 0, 3))  ### leak
fails(107019, rt.synchronize_stream(0))
assert 5 <= aclx.now() < 5.1

## notifies
notify = ok(rt.create_notify(0))
ok(rt.get_notify_id(notify))
ok(rt.record_notify(notify, 0))
ok(rt.synchronize_stream(0))
raises(ValueError, "must be a list", rt.notify_batch_reset, (notify,))
raises(TypeError, "notifies[1]", rt.notify_batch_reset, [notify, None])
ok(rt.notify_batch_reset([notify]))
ok(rt.wait_and_reset_notify(notify, 0, 1))
fails(107019, rt.synchronize_stream(0))
ok(rt.destroy_notify(notify))
fails(107017, rt.notify_batch_reset([notify]))

## a word of memory orders two streams
word, dev, other = device(8), device(), ok(rt.create_stream())  ### leak
ok(rt.value_wait(word, 5, ACL_STREAM_WAIT_VALUE_GEQ, 0))
ok(rt.memset_async(dev, 64, 2, 2, 0))
ok(rt.memset_async(dev, 64, 1, 64, other))
ok(rt.value_write(word, 7, 0, other))
ok(rt.synchronize_stream(0))
eq(peek(dev), [2, 2, 1, 1])

## aborts drop work
for abort in [rt.stream_abort, lambda stream: rt.device_task_abort(0, 0)]:
    dev = device()
    stream, _ = stuck_stream()
    ok(rt.memset_async(dev, 64, 1, 64, stream))
    ok(abort(stream))
    ok(rt.synchronize_stream(stream))
    eq(peek(dev), [0] * 4)

## the failure mode is set once
stream = ok(rt.create_stream())  ### leak
fails(107000, rt.set_stream_failure_mode(stream, 2))
ok(rt.set_stream_failure_mode(stream, 1))
fails(None, rt.set_stream_failure_mode(stream, 0))
eq(rt.get_stream_attribute(stream, ACL_STREAM_ATTR_FAILURE_MODE), ({"failureMode": 1}, 0))

## stream attributes
stream = ok(rt.create_stream())  ### leak
eq(rt.get_stream_attribute(stream, 3), ({"userCustomTag": 0}, 0))
ok(rt.set_stream_attribute(stream, 3, {"userCustomTag": 42}))
eq(rt.get_stream_attribute(stream, 3), ({"userCustomTag": 42}, 0))
raises(TypeError, 'value_dict["failureMode"]', rt.set_stream_attribute, stream, 1, {})
fails(100000, rt.get_stream_attribute(stream, 0))
