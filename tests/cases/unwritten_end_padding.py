# expect: clean
# A block is rounded up, copied whole and cut to its size.
import acl, io
host, _ = acl.rt.malloc_host(128); acl.rt.memset(host, 128, 1, 100)
data = acl.util.ptr_to_bytes(host, 128)
io.BytesIO().write(data)
print(sum(data[:100]))
