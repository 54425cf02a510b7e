# expect: uninitialized
# Padding that has been moved is still padding.
# with: -D ROUTE=0 | -D ROUTE=1 | -D ROUTE=2 | -D ROUTE=3
import acl
host, _ = acl.rt.malloc_host(64); acl.rt.memset(host, 64, 1, 32)
data = acl.util.ptr_to_bytes(host, 64)  # <-- here
moved = [data.rjust(72)[8:], (b"id:" + data).partition(b":")[2], (b"id" + data).removeprefix(b"id"), data.center(67)[2:]][ROUTE]
print(moved[32])  # <-- here
