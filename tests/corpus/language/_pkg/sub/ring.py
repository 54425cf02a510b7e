from . import deep
def get(): return deep.start
