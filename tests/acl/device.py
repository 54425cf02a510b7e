## calls that need a context
a, b, host = device(), device(), pinned()
event = ok(rt.create_event())  ### leak

def without_context():
    for call, args in [
        (rt.malloc, (64, 0)), (rt.malloc_host, (64,)), (rt.memcpy, (a, 64, b, 64, D2D)), (rt.memset, (a, 64, 0, 64)),
        (rt.create_stream, ()), (rt.create_event, ()), (rt.memcpy_async, (a, 64, b, 64, D2D, 0)),
        (rt.memset_async, (a, 64, 0, 64, 0)), (rt.record_event, (event, 0)), (rt.synchronize_stream, (0,)),
        (rt.synchronize_device, ()), (rt.get_device, ()), (rt.get_context, ()), (rt.get_mem_info, (1,)),
    ]:
        fails(107002, call(*args))
    ok(rt.free(a))
    ok(rt.free_host(host))
    eq([rt.get_run_mode(), rt.get_device_count(), acl.get_soc_name()[:9]], [(1, 0), (2, 0), "Ascend910"])

ok(util.stop_thread(ok(util.start_thread(without_context, None))))

## ids out of range
for call in [rt.set_device, rt.reset_device, rt.reset_device_force, rt.create_context, rt.query_device_status,
             rt.get_logic_dev_id_by_user_dev_id, rt.get_primary_ctx_state]:
    for id in [-1, 2, 99]:
        fails(107001, call(id))

## set_device is counted | --strict
fails(507007, rt.reset_device(0))
ok(rt.set_device(0))
ok(rt.set_device(0))
ok(rt.reset_device(0))
eq(rt.get_primary_ctx_state(0), (1, 0, 0))
ok(rt.reset_device(0))
eq(rt.get_primary_ctx_state(0), (0, 0, 0))
fails(107002, rt.malloc(64, 0))
fails(507007, rt.reset_device(0))
ok(rt.set_device(1))
ok(rt.set_device(1))
ok(rt.reset_device_force(1))
fails(107002, rt.get_device())

## contexts
fails(100000, rt.set_context(0))
fails(100000, rt.destroy_context(0))
ok(rt.set_device(0))
default = ok(rt.get_context())
fails(107002, rt.destroy_context(default))
own = ok(rt.create_context(1))
eq([rt.get_context(), rt.get_device()], [(own, 0), (1, 0)])
ok(rt.synchronize_stream(ok(rt.ctx_get_current_default_stream())))
ok(rt.destroy_context(own))
fails(107002, rt.malloc(64, 0))
fails(107002, rt.set_context(own))
ok(rt.set_context(default))
eq(rt.get_device(), (0, 0))

## options
fails(107021, rt.get_sys_param_opt(0))
ok(rt.set_sys_param_opt(0, 1))
fails(107021, rt.ctx_get_sys_param_opt(0))
ok(rt.ctx_set_sys_param_opt(0, 2))
eq([rt.get_sys_param_opt(0), rt.ctx_get_sys_param_opt(0)], [(1, 0), (2, 0)])
fails(100000, rt.set_sys_param_opt(9, 1))

## device facts
eq([rt.query_device_status(1), rt.device_get_stream_priority_range()], [(0, 0), (7, 0, 0)])
for convert in [rt.get_phy_dev_id_by_logic_dev_id, rt.get_logic_dev_id_by_phy_dev_id, rt.get_user_dev_id_by_logic_dev_id]:
    eq(convert(1), (1, 0))

## peer access opens one direction
eq(rt.device_can_access_peer(0, 1), (1, 0))
fails(100000, rt.device_can_access_peer(1, 1))
fails(100000, rt.device_enable_peer_access(0, 0))
fails(200006, rt.device_enable_peer_access(1, 1))
ok(rt.device_enable_peer_access(1, 0))
eq([rt.device_peer_access_status(0, 1), rt.device_peer_access_status(1, 0)], [(1, 0), (0, 0)])
ok(rt.device_disable_peer_access(1))
eq(rt.device_peer_access_status(0, 1), (0, 0))

## what the 200i lacks | --product 200i --devices 2
a, b = device(), device()
fails(207000, rt.memcpy(a, 64, b, 64, D2D))
fails(207000, rt.memcpy_async(a, 64, b, 64, D2D, 0))
fails(207000, rt.device_enable_peer_access(1, 0))
fails(207000, rt.stream_abort(0))
