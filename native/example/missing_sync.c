/* The host reads a download that is only queued. On a card, this fails some of the time. */
#include <stdio.h>

#include "acl/acl.h"

int main(void) {
    const size_t size = 256;
    aclrtStream stream;
    void *dev, *host;

    aclInit(NULL);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtMalloc(&dev, size, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMallocHost(&host, size);
    aclrtMemset(dev, size, 7, size);

    aclrtMemcpyAsync(host, size, dev, size, ACL_MEMCPY_DEVICE_TO_HOST, stream);
    int first = *(unsigned char *)host;
    printf("the first byte is %d\n", first);

    aclrtDestroyStream(stream);
    aclrtFreeHost(host);
    aclrtFree(dev);
    aclrtResetDevice(0);
    return aclFinalize();
}
