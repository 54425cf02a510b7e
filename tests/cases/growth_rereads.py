# expect-stdout: 1 1 2 9 2
# Copies of one unchanged range share their bytes, which must never show.
import acl
rt, N = acl.rt, 8192
host, _ = rt.malloc_host(N); rt.memset(host, N, 1, N)
first, second, third = (acl.util.ptr_to_bytes(host, N) for _ in range(3))
rt.memset_async(host, N, 2, N, 0); rt.synchronize_stream(0)
fourth, fifth, sixth = (acl.util.ptr_to_bytes(host, N) for _ in range(3))
aclx.write(acl.util.bytes_to_ptr(fifth), ACL_UINT8, [9])
print(second[0], third[0], fourth[0], fifth[0], sixth[0])
rt.free_host(host)
