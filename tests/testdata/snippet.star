# A file goes to one block, and from there to another. Nothing is imported or defined.
size = 1 << 20
queue, ret = acl.rt.create_stream()
first, ret = acl.rt.malloc(size, ACL_MEM_MALLOC_HUGE_FIRST)
dev_ptr_b, ret = acl.rt.malloc(size, ACL_MEM_MALLOC_HUGE_FIRST)
read_file(fileName, first, size)
ret = acl.rt.memcpy_async(dev_ptr_b, size, first, size, ACL_MEMCPY_DEVICE_TO_DEVICE, queue)
ret = acl.rt.destroy_stream(queue)
ret = acl.rt.free(first)
ret = acl.rt.free(dev_ptr_b)
