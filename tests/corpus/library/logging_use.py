import io
import logging
import sys
import threading

from _lines import run

sys.stderr = sys.stdout
logging.getLogger("early").warning("nobody listens")
logging.info("dropped")
logging.warning("%d of %s", 1, "two")
logging.basicConfig(level="DEBUG", force=True, format="%(levelname)-8s %(name)s %(filename)s:%(lineno)d %(funcName)s %(threadName)s %(message)s")


def work(log):
    log.debug("%(a)s", {"a": 1})
    log.log(25, [1, 2])
    log.critical("100%", stacklevel=2)


leaf = logging.getLogger("a.b.c")
work(leaf)
top = logging.getLogger("a")
top.setLevel(logging.ERROR)
work(leaf)
thread = threading.Thread(target=logging.error, args=("elsewhere",), name="copier")
logging.root.handlers[0].setFormatter(logging.Formatter("{threadName}|{module}|{message}|{tag}", style="{", defaults={"tag": "-"}))
thread = threading.Thread(target=lambda: logging.error("elsewhere", extra={"tag": 7}), name="copier")
thread.start()
thread.join()
logging.LoggerAdapter(top, {"tag": "adapted"}).error("through %s", "it")


class Keep(logging.Handler):
    def emit(self, record):
        kept.append(self.format(record))


kept = []
keep = Keep(logging.WARNING)
keep.addFilter(lambda record: "secret" not in record.getMessage())
keep.addFilter(logging.Filter("a.b"))
top.addHandler(keep)
top.propagate = False
for log, text in (leaf, "one"), (leaf, "secret"), (top, "two"):
    log.error(text)
try:
    raise KeyError("k")
except KeyError:
    leaf.exception("failed")
leaf.error("nothing", exc_info=True)
print([[line for line in text.splitlines() if "File" not in line] for text in kept])

stream = io.StringIO()
handler = logging.StreamHandler(stream)
handler.setFormatter(logging.Formatter("%(asctime)s|%(message)s"))
top.handlers = [handler]
top.error("timed")
print("".join("9" if c.isdigit() else c for c in stream.getvalue()))
sys.stderr = io.StringIO()
top.error("%d", "x")
print([line for line in sys.stderr.getvalue().splitlines() if not line.startswith(" ")])

run(globals(), """
leaf, leaf.parent, top.parent, top.getChild("b"), leaf.parent, keep, logging.NullHandler()
leaf.getEffectiveLevel(), leaf.isEnabledFor(30), leaf.hasHandlers(), logging.getLogger("") is logging.root
logging.disable(logging.ERROR); leaf.isEnabledFor(40), leaf.isEnabledFor(50)
logging.addLevelName(5, "TRACE"); [logging.getLevelName(x) for x in (5, "TRACE", 30, 50, 7, "no")]
top.setLevel("loud")
top.setLevel(None)
top.log("INFO", "x")
top.critical("x", extra={"name": 1})
logging.getLogger(3)
logging.Formatter("{message}")
logging.Formatter(style="?")
logging.Formatter("%(nope)s").format(logging.makeLogRecord({}))
logging.makeLogRecord({"msg": "hi", "name": "n"})
logging.basicConfig(force=True, stream=stream, filename="x")
logging.basicConfig(force=True, levle=1)
""")
