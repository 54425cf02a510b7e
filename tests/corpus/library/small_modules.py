import base64
import bisect
import ctypes
import errno
import fnmatch
import heapq
import keyword
import numbers
import platform
import statistics as st
import string
import warnings

import numpy as np

from _lines import run


def warned(*rules):
    with warnings.catch_warnings(record=True) as log:
        warnings.resetwarnings()
        for rule in rules:
            warnings.filterwarnings(*rule)
        for text in "one", "one", "two":
            warnings.warn(text, FutureWarning)
        warnings.warn(FutureWarning("one"))
    return [(str(w.message), w.category, w.lineno) for w in log]


times = [0.1, 0.25, 1e-3, 0.7, 0.30000001, 2, 0.25]
run(globals(), """
h = [5, 1.0, 4, 1, True, 9, 2]; heapq.heapify(h); heapq.heappush(h, 1); list(h), heapq.heappushpop(h, 3), heapq.heapreplace(h, 0), [heapq.heappop(h) for _ in range(8)]
heapq.heappop([])
heapq.nlargest(2, "abc"), heapq.nsmallest(2, [3, -1, 1], key=abs), list(heapq.merge([1, 3], [], [1.0, 2])), list(heapq.merge("ca", "b", reverse=True))
a = [1, 2, 2, 3]; bisect.insort(a, 2.0); bisect.insort_left(a, 3.0); a, bisect.bisect(a, 2), bisect.bisect_left(a, 4, key=lambda x: 2 * x), bisect.bisect(a, 9, 0, 2)
string.printable, string.hexdigits, string.capwords(" ab  cD "), keyword.kwlist
t = string.Template("$a ${b}c $$ $_9"); t.substitute({"a": 1, "b": 2}, _9=3), t.safe_substitute(a=0), string.Template("$ ${").safe_substitute()
t.substitute(a=1)
string.Template("a\\nb $1").substitute()
warned(), warned(["always"]), warned(["once"]), warned(["ignore", "T"]), warned(["ignore", "", UserWarning])
warned(["error"])
warnings.formatwarning("m", UserWarning, "f.py", 3, " code ")
[[isinstance(x, k) for x in (True, 1.5, 1j, "", np.int32(1), np.float16(1))] for k in (numbers.Number, numbers.Real, numbers.Integral)]
[(f(times), f([1, 2, 3, 6])) for f in (st.mean, st.fmean, st.median, st.median_low, st.mode, st.variance, st.pvariance, st.stdev, st.pstdev)]
st.quantiles(times), st.quantiles(times, n=10, method="inclusive"), st.quantiles([1, 2], n=5), st.variance(times, 0.5), st.fmean([1, 2], [3, 1]), st.stdev([1, 1])
st.mean([])
st.stdev([1])
[[fnmatch.fnmatch(n, p) for n in ("a.bin", "b1", "]", "[", "")] for p in ("*", "*.bin", "?[0-9]", "[!a]*", "[]]", "[", "*a*i*", "[a-]*")]
base64.b64encode(b"\\xfb\\xff"), base64.urlsafe_b64encode(b"\\xfb\\xff"), base64.urlsafe_b64decode("-_8="), base64.b64decode(b"YW\\nI="), base64.b16encode(b"\\xab"), base64.b16decode("ab", True)
base64.b64decode("YW*I=", validate=True)
base64.b64decode("YWI")
base64.b64encode("text")
errno.ENOENT, errno.EEXIST, errno.ENOTEMPTY, errno.ERANGE, errno.errorcode[28], platform.system(), platform.python_version_tuple()[:2]
ctypes.c_int32(2**31), ctypes.c_uint8(-1).value, ctypes.c_float(0.1), ctypes.c_void_p(), ctypes.c_void_p(8), ctypes.c_bool(2), ctypes.c_size_t, ctypes.c_float(1e99)
ctypes.sizeof(ctypes.c_long), ctypes.sizeof(ctypes.c_short(1)), bytes(ctypes.c_int16(-2)), ctypes.c_int.from_buffer_copy(b"\\1\\0\\0\\0"), bool(ctypes.c_int())
ctypes.c_int(1.5)
ctypes.c_double("1")
""")
