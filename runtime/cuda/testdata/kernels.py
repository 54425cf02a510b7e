"""Kernels as scripts write them. Math functions that are not exact are rounded before they are printed."""
import math

rt, N, SCALE = acl.rt, 64, 0.37


def collatz(n):
    steps = 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def integers(i, out):
    total = collatz(i + 1)
    for j in range(i, -20, -7):
        if j == 5:
            continue
        total += j // -3 + j % -5 + (j << 2) + abs(j) ** 2 + min(j, 3) + max(j >> 1, -2)
    out[i] = total


def floats(i, out):
    x = (i - 30) * SCALE
    out[i] = x * x + x / 3 + x // 0.7 + x % -1.3 + math.sqrt(i) + math.floor(x) + round(x) + int(x)


def functions(i, out):
    x = i * SCALE + 0.1
    out[i] = math.exp(-x) + math.log(x) + math.sin(x) * math.cos(x) + math.tanh(x) + x**1.7 + math.atan2(x, -2) + math.erf(x)


def forward(i, dst, src):
    src[i] += 1
    if i == 0:
        aclx.copy_async(dst, src)


device, _ = rt.malloc(8 * N, 0)
host, _ = rt.malloc_host(8 * N)
mapped, _ = rt.host_get_device_pointer(host, 0)

for kernel, dtypes in (integers, [ACL_INT64, ACL_INT8]), (floats, [ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE]):
    for dtype in dtypes:
        aclx.launch(kernel, N, (aclx.view(device, dtype, N),), 0)
        rt.synchronize_stream(0)
        print(aclx.read(device, dtype, N))

aclx.launch(functions, N, (aclx.view(mapped, ACL_DOUBLE, N),), 0)
aclx.launch(forward, N, (aclx.view(device, ACL_DOUBLE, N), aclx.view(mapped, ACL_DOUBLE, N)), 0)
rt.synchronize_stream(0)
print([round(x, 9) for x in aclx.read(device, ACL_DOUBLE, N)])
rt.free(device)
rt.free_host(host)
