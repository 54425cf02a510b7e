"""A kernel starts a DMA copy. It is done after the kernel, and before the stream's next task."""
N = 8

def square_and_send(i: int, squares: aclx.view, outbox: aclx.view) -> None:
    squares[i] = i * i
    if i == 0:
        aclx.copy_async(outbox, squares)

def negate(i: int, data: aclx.view) -> None:
    data[i] = -data[i]

first, ret = acl.rt.malloc(4 * N, ACL_MEM_MALLOC_HUGE_FIRST)
second, ret = acl.rt.malloc(4 * N, ACL_MEM_MALLOC_HUGE_FIRST)
aclx.launch(square_and_send, N, [aclx.view(first, ACL_INT32, N), aclx.view(second, ACL_INT32, N)], 0)
aclx.launch(negate, N, [aclx.view(second, ACL_INT32, N)], 0)
acl.rt.synchronize_stream(0)

print("the first kernel wrote", aclx.read(first, ACL_INT32, N))
print("the next one saw the copy", aclx.read(second, ACL_INT32, N))
acl.rt.free(first)
acl.rt.free(second)
