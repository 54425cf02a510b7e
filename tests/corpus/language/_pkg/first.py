print("running", __name__, __package__)
value = 1
_hidden = 2
def bump():
    global value
    value += 1
