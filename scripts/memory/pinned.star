"""Pinned against pageable memory: only from pinned memory is an async copy asynchronous."""
SIZE = 16 << 20

def upload(name: str, host: int) -> None:
    start = aclx.now()
    acl.rt.memcpy_async(device, SIZE, host, SIZE, ACL_MEMCPY_HOST_TO_DEVICE, 0)
    returned = aclx.now()
    acl.rt.synchronize_stream(0)
    print(f"{name:<9} {(aclx.now() - start) * 1e6:5.0f} us, of which {(returned - start) * 1e6:.0f} us in the call")

pageable = bytes(SIZE)
pinned, ret = acl.rt.malloc_host(SIZE)
device, ret = acl.rt.malloc(SIZE, ACL_MEM_MALLOC_HUGE_FIRST)
acl.rt.memset(pinned, SIZE, 0, SIZE)

print("Upload of 16 MiB (modelled times on the cpu back end)")
upload("pageable", acl.util.bytes_to_ptr(pageable))
upload("pinned", pinned)

acl.rt.free(device)
acl.rt.free_host(pinned)
