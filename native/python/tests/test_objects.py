"""The bytes and arrays behind addresses."""

import pytest


@pytest.mark.parametrize(
    "make", ["bytes(N)", "np.zeros(N, 'B')", "np.zeros(2 * N, 'B')[N:]", "np.frombuffer(bytearray(N), 'B')"]
)
def test_a_dropped_object_is_a_finding_and_no_crash(run, make):
    got = run(
        f"""
        import numpy as np
        N = 1 << 22
        dev, _ = rt.malloc(N, 0)
        rt.memset(dev, N, 1, N)
        data = {make}
        ptr = (util.bytes_to_ptr if type(data) is bytes else util.numpy_to_ptr)(data)  # here
        del data
        for _ in range(40):
            frame = bytes(N)
            rt.memcpy(dev, N, util.bytes_to_ptr(frame), N, H2D)
        print(rt.memcpy(ptr, N, dev, N, D2H))
        """
    )
    assert [place["line"] for place in got.only("dangling-host-pointer")["related"]] == [12]
    assert (got.status, got.stdout) == (0, "0\n")


def test_a_temporary_of_another_librarys_is_kept_alive(run):
    run(
        """
        import numpy as np
        class Tensor:
            def __init__(self, n):
                self.storage = np.full(n, 5, "B")
                self.__array_interface__ = self.storage.__array_interface__
        ptr = util.numpy_to_ptr(np.asarray(Tensor(1 << 22)))
        print(util.ptr_to_bytes(ptr, 2))
        """
    ).clean("b'\\x05\\x05'\n")


def test_an_overlong_copy_spares_the_heap(run):
    got = run(
        """
        dev, _ = rt.malloc(1 << 20, 0)
        rt.memset(dev, 1 << 20, 1, 1 << 20)
        out = bytes(16)
        rt.memcpy(util.bytes_to_ptr(out), 1 << 20, dev, 1 << 20, D2H)  # here
        print(sum(out))
        """
    )
    assert "`out`" in next(f for f in got.findings if f["kind"] == "out-of-bounds")["message"]
    assert got.stdout == "0\n"


def test_buffers_can_still_be_closed_and_resized(run):
    run(
        """
        import mmap, numpy as np
        dev, _ = rt.malloc(1 << 20, 0)
        mapped, growing, owner = mmap.mmap(-1, 4096), bytearray(16), np.zeros(16, "B")
        for buffer in mapped, growing, owner:
            view = np.frombuffer(buffer, "B")
            rt.memcpy(dev, 16, util.numpy_to_ptr(view), 16, H2D)
            del view
        mapped.close()
        growing += bytes(100)
        owner.resize(100, refcheck=False)
        print(rt.memcpy(dev, 100, np.frombuffer(growing, "B").ctypes.data, 100, H2D), rt.memcpy(dev, 100, owner.ctypes.data, 100, H2D))
        """
    ).clean("0 0\n")


def test_a_view_of_freed_memory_is_a_finding_and_no_crash(run):
    got = run(
        """
        host, _ = rt.malloc_host(64)
        view = util.ptr_to_numpy(host, (64,), 2)
        rt.free_host(host)
        print(view.sum())  # here
        """
    )
    got.only("use-after-free")
    assert (got.status, got.stdout) == (3, "0\n")


def test_a_crop_suits_a_2d_copy_but_not_a_plain_one(run):
    got = run(
        """
        import numpy as np
        image = np.ones((16, 128), "B")
        crop, dev = image[:, 32:96], rt.malloc(1024, 0)[0]
        rt.memcpy2d(dev, 64, util.numpy_to_ptr(crop), 128, 64, 16, H2D)
        rt.memcpy(dev, 1024, util.numpy_to_ptr(crop), 1024, H2D)  # here
        """
    )
    assert got.only("non-contiguous")["message"].startswith("`crop` is not contiguous")
