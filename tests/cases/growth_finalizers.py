# expect: clean
# The time that this takes must be in proportion to -D K.
import acl
K = globals().get("K", 250)
class Worker:
    def __init__(self):
        self.ctx, _ = acl.rt.create_context(0)
        self.log = [[j] for j in range(200)]
    def __del__(self): acl.rt.destroy_context(self.ctx)
workers = [Worker() for i in range(K)]
