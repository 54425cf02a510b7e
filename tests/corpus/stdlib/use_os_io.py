import io
import os
import sys
import time

from _cases import run

run(r'''
path.join("a", "/b", "c/", "d"), path.split("/a//b"), path.splitext("a.b/.c.tar.gz"), path.normpath("a/./../../b/"), path.relpath("/a/b", "/a/c"), path.commonpath(["/a/b", "/a/c"])
path.isfile("_cases.py"), path.isdir("."), path.exists("nope"), path.basename(path.abspath(".")), path.getsize("_cases.py") > 0, "_cases.py" in os.listdir()
path.join("a", 1)
os.listdir("nope")
open("nope")
open("_cases.py", "rw")
open("_cases.py").write("a")
os.environ["CORPUS_X"] = "1"; os.getenv("CORPUS_X"), os.getenv("CORPUS_Y", 2), os.path.expandvars("$CORPUS_X/${CORPUS_Y}")
os.environ["CORPUS_X"] = 1; 0
f = io.StringIO("a\nb中\nc"); f.readline(), f.read(2), f.tell(), f.write("XY"), f.getvalue(), f.seek(0), list(f)
f = io.StringIO(); print(1, 2, file=f); f.getvalue(), isinstance(f, io.TextIOBase), isinstance(sys.stdout, io.TextIOBase)
f = io.StringIO(); f.close(); f.getvalue()
io.StringIO().write(1)
f = io.BytesIO(b"ab\ncd"); f.readline(), f.seek(7), f.write(b"e"), f.getvalue(), f.truncate(1), f.seek(0), f.read()
io.BytesIO().write("a")
f = io.TextIOWrapper(io.BytesIO(b"a\r\nb\rc\xd6\xd0"), "gbk"); f.read(2), f.readlines()
time.gmtime(0), time.gmtime(951782400.5).tm_yday, time.strftime("%F %T %a %b %j %V %I%p", time.gmtime(1e9)), time.asctime(time.gmtime(-1))
t = time.perf_counter(); time.sleep(0.01); 0.01 <= time.perf_counter() - t < 5, time.time() > 1.7e9
time.sleep(-1)
time.sleep("1")
sys.version_info >= (3, 8), sys.version_info.major, sys.maxsize, sys.byteorder, sys.float_info.epsilon, sys.exc_info(), sys.stdout.encoding
sys.stdout.write(1)
''', io=io, os=os, path=os.path, sys=sys, time=time)

saved, sys.stdout = sys.stdout, io.StringIO()
print("captured")
captured, sys.stdout = sys.stdout, saved
print(repr(captured.getvalue()), sys.stdout.write("中\n"))
try:
    sys.exit(3)
except SystemExit as e:
    print(e.code, sys.exc_info()[0])
