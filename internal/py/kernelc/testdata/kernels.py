# Made by generate.py 1 100
import math

def half(v):
    if v > 2:
        return v / 2
    return v // 2

def pick(p, q):
    for _ in range(2):
        if p < q:
            return p
        p, q = q, p + 1
    return q

def kernel0(i, out, n, x):
    a, b = n, 1
    for j in range(n % 7, -2, -3):
        a = ((-5 * 0x9E3779B97F4A7C15 % 1024) * math.isqrt(-1))
        w1 = 0
        while (w1 := w1 + 1) < 4 and a:
            b += (-(b >= x))
            a, b = b, a
            a, b = b, a
        else:
            a, b = b, a
            b += ((b <= b) and (-5) ** 1)
        for j in range(n % 7, -2, -3):
            b -= divmod((x / n), (b := -1))[1]
            a *= (0 in (2, 1))
            a, b = b, a
        else:
            b = pick(math.fmod(3, n), (~int(n)))
            b += 2 ** (n % 5 - 2)
    b -= (not (2654435761 in (b, 1)))
    a, b = (-math.isclose(a, -1)), a
    out[i] = a + a
# gives ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError? ValueError?

def kernel1(i, out, n, x):
    a = b = 0
    for j in range(1, n % 5):
        w1 = 0
        while (w1 := w1 + 1) < 4 and 2 ** (n % 5 - 2):
            a += (math.gcd(-1, 8) % 2654435761)
            a = (a := (not 8))
        else:
            if ((b := 0) and abs(a)): break
            a = a
        for b in range(3):
            if divmod((a > n < -5), 0)[1]: break
            a, b = b, a
            a += divmod((1) ** 1, (255 >= x < a))[1]
    b -= (math.isqrt(0) | (0 - -1))
    a = math.isqrt(int(a))
    out[i] = a + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel2(i, out, n, x):
    a = b = 0
    if ((b) ** 0 // (a + True)):
        a *= ((-0) and math.isclose(2, 0))
    out[i] = x + a
# gives 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan

def kernel3(i, out, n, x):
    a = 1.5
    if n: b = n
    for b in range(0, 3, n):
        for b in range(n % 7, -2, -3):
            b *= x
    if (-(-n)):
        a, b = b, a
        if (-a):
            a = ((a := 3.0) if (not x) else (-8))
            b += (math.isclose(3.0, 1) or (a - n))
        else:
            b -= ((b - x) if (2654435761 if n else n) else (x / x))
        b = ((8 * 0x9E3779B97F4A7C15 % 1024) >> (int(x) * n & 0xFFFFFFFF))
    out[i] = (-2.0 - x) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError -2.0? -12.5? -7.0? -9007199254741002.0? OverflowError? ValueError? 1.0? -12.5? -7.0? -9007199254741002.0? OverflowError? ValueError? -2.0? -12.5? -7.0? -9007199254741002.0? OverflowError? ValueError? -2.0? -12.5? -7.0? -9007199254741002.0? OverflowError? ValueError? 1.0? -12.5? -7.0? -9007199254741002.0? OverflowError? ValueError?

def kernel4(i, out, n, x):
    a = 1.5
    if n: b = n
    w2 = 0
    while (w2 := w2 + 1) < 4 and (math.isqrt(0)) ** 2:
        a -= max((b % x), 2 ** (n % 5 - 2))
        b = (x or (255 in (b, 1)))
        if n: continue
    else:
        for j in range(n % 4):
            b = (2 ** (n % 5 - 2) > (2654435761 < n < 2))
            a = -1
        else:
            a = n
            b *= (x < (3 or 3.0))
            a = ((3 % 0.0) or bool(n))
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((x or n) * (a := -2.0)):
            b *= (a == divmod(2654435761, a)[1])
            if (not (1 or a)): continue
            a *= pick(divmod(True, 0.0)[1], (a or a))
        w1 = 0
        while (w1 := w1 + 1) < 4 and (math.isclose(1, 8) * (a // a)):
            if 3: break
            a = math.fmod(n, half(3.0))
            a = (-(not True))
        else:
            a = x
            b *= (0.5 and math.ceil(True))
            b -= ((-x) - -5)
    w2 = 0
    while (w2 := w2 + 1) < 4 and (b and divmod(3.0, 255)[1]):
        b += (2 ** (n % 5 - 2) - (n / True))
    a = ((2 // a) // True)
    out[i] = (True * a) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel5(i, out, n, x):
    a, b = 0, x
    a += (not a)
    out[i] = (0.5 <= n < n) + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0?

def kernel6(i, out, n, x):
    a = 1.5
    if n: b = n
    b = ((x // a) // (2654435761 != 0 < a))
    a, b = (not (not b)), a
    for a in range(n % 7, -2, -3):
        b += (not (2654435761 if a else b))
        if (-(-1 if x else 2654435761)): break
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((2 in (b, 1)) % (b := -5)):
            a, b = (0 < a), a
            b += (b and (x) ** 2)
        else:
            a, b = pick((-5 * 0x9E3779B97F4A7C15 % 1024), (8 - 1)), a
    out[i] = (-1 / a) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 0.0 0.0 0.0 0.0 0.0 0.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 4.8 4.8 4.8 4.8 4.8 4.8 4.8? 4.8? 4.8? 4.8? 4.8? 4.8? 2.6666666666666665? 2.6666666666666665? 2.6666666666666665? 2.6666666666666665? 2.6666666666666665? 2.6666666666666665?

def kernel7(i, out, n, x):
    a, b = 0, x
    a -= ((8 // b) - (b <= 8 < b))
    w2 = 0
    while (w2 := w2 + 1) < 4 and (b := (a * a)):
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((-255) and (x and b)):
            b = ((0.0 - 2654435761) <= (0.0 if b else 1) < (not a))
        else:
            a += math.copysign((-2654435761), (not a))
            b = (a := 2 ** (n % 5 - 2))
        a = (-(-5 % b))
        b = b
    else:
        a, b = b, a
    b = a
    out[i] = (0.0 or -1) + a
# gives ZeroDivisionError -1.0 -1.0 -1.0 -1.0 -1.0 ZeroDivisionError -1.0 -1.0 -1.0 -1.0 -1.0 ZeroDivisionError 1.0 1.0 -1.0 -1.0 1.0 ZeroDivisionError -1.0 -1.0 -1.0 -1.0 -1.0 ZeroDivisionError 1.0? 1.0? -1.0 -1.0 1.0? ZeroDivisionError -1.0? -1.0? -1.0 -1.0 -1.0?

def kernel8(i, out, n, x):
    a, b = n, 1
    w2 = 0
    while (w2 := w2 + 1) < 4 and divmod((-True), divmod(0.5, 0.0)[1])[1]:
        b += 2 ** (n % 5 - 2)
        w1 = 0
        while (w1 := w1 + 1) < 4 and (a := min(True, a)):
            if (a := (255 / b)): break
            a += (x - (8 == 0.0 < b))
            a -= ((a != n < 0.5) == min(0, 0.0))
        if (x != max(3.0, b)): break
    for j in range(n % 7, -2, -3):
        a -= (a := (not -2.0))
        w1 = 0
        while (w1 := w1 + 1) < 4 and 0:
            b *= divmod(255, (255 in (True, 1)))[1]
            a, b = b, a
            a *= (-2 ** (n % 5 - 2))
    if (3.0 / (n) ** 2):
        b = math.fmod(2 ** (n % 5 - 2), (1 if 2654435761 else x))
        if (int(n) <= divmod(x, b)[1] < (8 in (b, 1))):
            a = (b := x)
            a *= (not (a := b))
            b -= (abs(n) <= (8) ** 1)
        else:
            a, b = b, a
    else:
        if 2 ** (n % 5 - 2):
            b *= n
        else:
            b *= math.isclose((n - n), 8)
            a = (a >= (-2.0 or b))
            b = 1
        a = divmod(half(n), 2)[1]
    out[i] = 8 + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel9(i, out, n, x):
    a = b = 0
    for a in range(1, n % 5):
        a, b = (-(a != x < x)), a
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((n + 3) % (a or -5)):
            if 2 ** (n % 5 - 2): break
            if divmod(2 ** (n % 5 - 2), a)[1]: continue
            b *= n
        else:
            b = (a != 0.5 < n)
    else:
        if ((-1 if x else -5) / (-5 if 2 else 0)):
            b = (math.floor(-5) > (-5 < x) < (-1))
        else:
            a *= ((-x) - (x + a))
            b *= ((1 % n) % divmod(n, b)[1])
    out[i] = (3.0 // 0.0) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel10(i, out, n, x):
    a, b = n, 1
    for a in range(n % 7, -2, -3):
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((b) ** 1 and (2 and n)):
            b += ((0 and 0.0) / (-2.0 and b))
            a -= divmod((n and b), (8 // a))[1]
            if divmod((3 * 0x9E3779B97F4A7C15 % 1024), (b := n))[1]: continue
        if ((3.0 * -2.0) and (255 * n)):
            a += n
            if ((0.0 + x) != (-a)): break
        for b in range(n % 4):
            a, b = b, a
            b += (not 2 ** (n % 5 - 2))
            a = ((not n) if (2654435761 or x) else (b := 1))
        else:
            if math.trunc((-5 != x)): break
    a, b = ((b := 2654435761) != 0.0 < (b <= b < 0)), a
    a, b = b, a
    out[i] = (8 + b) + a
# gives 8.0 8.0 8.0 8.0 8.0 8.0 ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 25.0? 25.0? 25.0? 25.0? 25.0? 25.0? 9007199254741004.0? 9007199254741004.0? 9007199254741004.0? 9007199254741004.0? 9007199254741004.0? 9007199254741004.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel11(i, out, n, x):
    a, b = n, 1
    if math.isclose(n, a):
        a -= 255
    out[i] = x + a
# gives -255.0 -252.5 -258.0 9007199254740737.0 inf nan -254.0 -251.5 -257.0 9007199254740738.0 inf nan -262.0 -259.5 -265.0 9007199254740730.0 inf nan -243.0 -240.5 -246.0 9007199254740749.0 inf nan 9007199254740738.0? 9007199254740740.0? 9007199254740735.0? 1.801439850948173e+16? inf? nan? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.602678819172647e+18? inf? nan?

def kernel12(i, out, n, x):
    a = b = 0
    if ((x or b) / (n + b)):
        w1 = 0
        while (w1 := w1 + 1) < 4 and a:
            b -= divmod((0 * n), 2 ** (n % 5 - 2))[1]
    else:
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((True * b) - (n and -1)):
            b -= (b % 8)
        else:
            b += ((8 / x) > 255)
            a = 1
        if (-(a % n)):
            b *= -1
            b = 3.0
            a *= (-math.gcd(8, 3))
        else:
            a += (pick(x, 3) % (2654435761 * b))
            b = (-(not x))
            a, b = b, a
        for a in range(0, 3, n):
            b = (a := (3.0 or b))
        else:
            b *= (n * (b % x))
    w2 = 0
    while (w2 := w2 + 1) < 4 and n:
        a, b = b, a
        b -= ((-1 or b)) ** 2
        if ((b if x else b) % abs(-2.0)):
            b += (-2.0) ** 0
        else:
            a, b = b, a
            if (2 ** (n % 5 - 2) and 2 ** (n % 5 - 2)): continue
            if 2 ** (n % 5 - 2): break
    else:
        a = (-(x != x < b))
    out[i] = (n * -5 & 0xFFFFFFFF) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 4294967291.0 4294967291.0 4294967291.0 4294967291.0 4294967291.0 ZeroDivisionError 35.0 35.0 35.0 35.0 35.0 ZeroDivisionError 4294967236.0 4294967236.0 4294967236.0 4294967236.0 4294967236.0 ZeroDivisionError? 4294967291.0? 4294967291.0? 4294967291.0? 4294967291.0? 4294967291.0? ZeroDivisionError? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel13(i, out, n, x):
    a = b = 0
    for a in range(0, 3, n):
        a += (-(0) ** 0)
    else:
        for j in range(n % 4):
            a, b = b, a
        a = True
        b *= ((a or 0)) ** 1
    out[i] = (b := a) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0?

def kernel14(i, out, n, x):
    a, b = n, 1
    a, b = b, a
    for j in range(n % 7, -2, -3):
        if divmod(a, True)[1]:
            a -= n
        else:
            if bool((0.5) ** 0): continue
            a, b = 2 ** (n % 5 - 2), a
        a, b = half((0 if -5 else a)), a
    else:
        w1 = 0
        while (w1 := w1 + 1) < 4 and divmod(a, -1)[1]:
            b = 0.0
            if ((0.5 or n) != (x + a) < b): break
            a -= (math.fmod(8, a) or (8 == b < a))
        else:
            a *= (max(b, b) and math.fabs(-5))
            a += (-1 >= (3 or a) < (1 - a))
    out[i] = (a := 0) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel15(i, out, n, x):
    a, b = n, 1
    if (a := math.copysign(1, b)):
        a = -2.0
        for a in range(0, 3, n):
            a, b = (b := -1), a
            a, b = b, a
        else:
            a, b = b, a
        a -= 0.0
    out[i] = (-5 // n) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 1.0 1.0 1.0 1.0 1.0 1.0 -2.0 -2.0 -2.0 -2.0 -2.0 -2.0 -2.0? -2.0? -2.0? -2.0? -2.0? -2.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0?

def kernel16(i, out, n, x):
    a = 1.5
    if n: b = n
    for a in range(0, 3, n):
        a, b = (b := x), a
        a *= math.isclose((True != b), (0.5 == n))
    else:
        if 2 ** (n % 5 - 2):
            b = math.isqrt((2 << 8 % 70))
        a = divmod((0.5) ** 0, 2 ** (n % 5 - 2))[1]
    out[i] = (8 or 3) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError 8.0 8.0 8.0 8.0 8.0 8.0 9.0 9.0 9.0 9.0 9.0 9.0 8.0 8.0 8.0 8.0 8.0 8.0 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 8.0? 8.0? 8.0? 8.0? 8.0? 8.0?

def kernel17(i, out, n, x):
    a, b = n, 1
    b = (2 - math.isnan(0))
    out[i] = -5 + a
# gives -5.0 -5.0 -5.0 -5.0 -5.0 -5.0 -4.0 -4.0 -4.0 -4.0 -4.0 -4.0 -12.0 -12.0 -12.0 -12.0 -12.0 -12.0 7.0 7.0 7.0 7.0 7.0 7.0 9007199254740988.0? 9007199254740988.0? 9007199254740988.0? 9007199254740988.0? 9007199254740988.0? 9007199254740988.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel18(i, out, n, x):
    a, b = 0, x
    if b:
        a += 2 ** (n % 5 - 2)
        a -= math.fmod((0.0 in (x, 1)), (0.5 / 0.5))
    else:
        b += (round(2654435761)) ** 1
        a, b = b, a
    a = 2 ** (n % 5 - 2)
    out[i] = 2 ** (n % 5 - 2) + a
# gives 0.5 0.5 0.5 0.5 0.5 0.5 1.0 1.0 1.0 1.0 1.0 1.0 4.0 4.0 4.0 4.0 4.0 4.0 2.0 2.0 2.0 2.0 2.0 2.0 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0?

def kernel19(i, out, n, x):
    a, b = n, 1
    a = ((-1 != n)) ** 2
    out[i] = 8 + a
# gives 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0? 9.0?

def kernel20(i, out, n, x):
    a = b = 0
    for a in range(n % 7, -2, -3):
        if ((-2.0 in (0.5, 1)) and a):
            a, b = ((b and b) > (a := 3.0)), a
            a, b = b, a
            a, b = b, a
        for b in range(n % 7, -2, -3):
            b -= abs((0 < -1 < True))
            if ((-2.0 * 0) / (0.0 and -2.0)): continue
            b = ((-5 <= n < b) - (255 // -2.0))
        else:
            if (not max(b, b)): continue
            b = ((3) ** 1 or (8 or 2654435761))
        b *= (a or a)
    else:
        if pick((255 if -5 else n), 2 ** (n % 5 - 2)):
            b -= ((255 and 1) or (b < 3))
            a, b = b, a
            b = b
        b += ((-2.0 + n) if float(b) else -5)
    for a in range(0, 3, n):
        for j in range(0, 3, n):
            b += (-(a := 8))
            b += (-(--2.0))
    else:
        if ((2654435761 if x else b) - 2654435761):
            b *= ((x and b) * (-0))
            a += (2654435761 % (~0))
            b = (-(True in (3.0, 1)))
        else:
            b = pick((n and x), math.fmod(b, 2654435761))
        b = 2 ** (n % 5 - 2)
        a = (not b)
    w2 = 0
    while (w2 := w2 + 1) < 4 and True:
        b = (math.fabs(b) < a < (~-1))
    out[i] = (-1) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel21(i, out, n, x):
    a, b = 0, x
    b = (x <= (n / 0))
    out[i] = 2 ** (n % 5 - 2) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel22(i, out, n, x):
    a = 1.5
    if n: b = n
    a = (2 // 0)
    out[i] = (-x) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel23(i, out, n, x):
    a, b = 0, x
    w2 = 0
    while (w2 := w2 + 1) < 4 and 0.0:
        if (-5 or True): break
        a = divmod(max(2, 255), 2 ** (n % 5 - 2))[1]
        a -= b
    else:
        a, b = (-(2 > 0 < 3)), a
        if ((not 255) and (-5 > n < a)):
            b += (a := math.copysign(a, x))
            b = (n) ** 1
        if (a := (255 in (n, 1))):
            b = ((~n) and (True // b))
            a += ((2654435761 or 255) >= (a > 255 < 1) < (-2.0 <= b < 8))
            a += divmod((3 < n < b), 2654435761)[1]
        else:
            a, b = b, a
    for j in range(0, 3, n):
        a += (3 * abs(a))
    a, b = ((n) ** 0 >= (b := 3.0)), a
    out[i] = (a and -5) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel24(i, out, n, x):
    a = 1.5
    if n: b = n
    for b in range(n % 4):
        if (a := 2 ** (n % 5 - 2)): break
        if ((255 if a else 2654435761) % (3.0 <= x)):
            b = (b % (True * -5))
            if (x and (3 >= 3)): continue
            if ((a + x) * (not a)): break
        for j in range(3):
            if 8: break
            if ((0.0 // n) < (b or 0.0)): break
            a, b = b, a
        else:
            a, b = abs((2 or a)), a
            a, b = n, a
    out[i] = (b := x) + a
# gives 1.5 4.0 -1.5 9007199254740994.0 inf nan 0.5 3.0 -2.5 9007199254740992.0 inf nan 2.0 4.5 -1.0 9007199254740994.0 inf nan 1.5 4.0 -1.5 9007199254740994.0 inf nan 2.0? 4.5? -1.0? 9007199254740994.0? inf? nan? 1.5? 4.0? -1.5? 9007199254740994.0? inf? nan?

def kernel25(i, out, n, x):
    a = b = 0
    b = (divmod(3, 3)[1] * (-0))
    a = (3 - (3 * a))
    if min((a >= -2.0 < 0), (a / n)):
        for j in range(3):
            a, b = (x != (0.0 >= 0.5)), a
        w1 = 0
        while (w1 := w1 + 1) < 4 and 8:
            b *= int((x != a < 0.5))
            if ((b := 3) > (a >= x < 0.0) < (b and True)): continue
        else:
            a = -2.0
            a *= divmod(1, (3.0 in (n, 1)))[1]
        a -= 1
    out[i] = (x <= a) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel26(i, out, n, x):
    a, b = n, 1
    if ((n or n) == (a // b)):
        for a in range(1, n % 5):
            b = (a) ** 0
            b -= (x < (a := 0.5) < (n // a))
            if 2 ** (n % 5 - 2): continue
        else:
            b = (math.gcd(int(x), n) * (2 // 2) & 0xFFFFFFFF)
    if (-(2654435761 + b)):
        if (2 ** (n % 5 - 2) and float(b)):
            b += (divmod(0.0, a)[1] >= (-1) ** 1)
        else:
            a = ((0 and n) // (3.0) ** 1)
        a, b = b, a
    out[i] = x + a
# gives 0.0 ZeroDivisionError ZeroDivisionError 9007199254740992.0 OverflowError ValueError 2.0 4.5 -1.0 9007199254740994.0 OverflowError ValueError 8.0 4.5 -1.0 9007199254740994.0 OverflowError ValueError 13.0 5.5 1.0 9007199254740996.0 OverflowError ValueError 2.0? 4.5? 1.0? 9007199254740994.0? OverflowError? ValueError? 0.0? 5.5? -1.0? 9007199254740992.0? OverflowError? ValueError?

def kernel27(i, out, n, x):
    a = 1.5
    if n: b = n
    if ((-0.0) > (2 << 0 % 70)):
        if ((n >= 0.0) or math.copysign(b, a)):
            b = math.isclose(float(-2.0), (-1 and True))
        else:
            b = (math.fabs(-1) % math.copysign(n, b))
            b -= (2654435761 + n)
            b *= math.copysign((not 0.0), (0 or 0.0))
        if b:
            b *= (b := b)
            b -= math.fmod(255, 2)
            a, b = (0.0 * (b) ** 0), a
        else:
            a = (a := (0.5 in (8, 1)))
    out[i] = (0.5 or a) + a
# gives 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0?

def kernel28(i, out, n, x):
    a, b = 0, x
    if math.ceil((--2.0)):
        a, b = 255, a
        a -= (divmod(b, a)[1] / 2 ** (n % 5 - 2))
        b = ((3 >= b) if min(1, -5) else (a and x))
    a += b
    out[i] = (~255) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel29(i, out, n, x):
    a = b = 0
    a = int((x) ** 0)
    out[i] = divmod(x, n)[1] + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 1.0 1.5 1.0 1.0 nan nan 1.0 -3.5 -2.0 -2.0 nan nan 1.0 3.5 10.0 9.0 nan nan 1.0? 3.5? 9007199254740990.0? 1.0? nan? nan? 1.0? -4.611686018427388e+18? -2.0? -4.602678819172647e+18? nan? nan?

def kernel30(i, out, n, x):
    a = b = 0
    a += (-x)
    if ((-n) % (3 - a)):
        a = ((True or x) + 2 ** (n % 5 - 2))
        b -= (2 ** (n % 5 - 2) < int(n))
        a -= b
    b = 3.0
    out[i] = x + a
# gives 0.0 0.0 ZeroDivisionError 0.0 nan nan 2.5 5.0 ZeroDivisionError 9007199254740994.0 inf nan 3.0 5.5 ZeroDivisionError 9007199254740996.0 inf nan 0.0 5.5 ZeroDivisionError 9007199254740996.0 inf nan 4.0? 6.5? ZeroDivisionError? 9007199254740996.0? inf? nan? 1.5? 4.0? ZeroDivisionError? 9007199254740994.0? inf? nan?

def kernel31(i, out, n, x):
    a = 1.5
    if n: b = n
    w2 = 0
    while (w2 := w2 + 1) < 4 and divmod((b >= 0.5 < n), (a >= a < x))[1]:
        for a in range(0, 3, n):
            a += (b := (-1 if b else a))
            a -= ((2 / 3.0) / (8 if 2 else a))
            if 0: continue
    out[i] = (x != n) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError ZeroDivisionError 2.5 ZeroDivisionError 2.5 2.5 ZeroDivisionError ZeroDivisionError 2.5 ZeroDivisionError 2.5 2.5 ZeroDivisionError ZeroDivisionError 2.5 ZeroDivisionError 2.5 2.5 ZeroDivisionError ZeroDivisionError? 2.5? ZeroDivisionError? 2.5? 2.5? ZeroDivisionError? ZeroDivisionError? 2.5? ZeroDivisionError? 2.5? 2.5? ZeroDivisionError?

def kernel32(i, out, n, x):
    a = b = 0
    for a in range(0, 3, n):
        for b in range(n % 4):
            a, b = b, a
            b -= (x and 2)
            if n: continue
        a, b = ((0.0 and -2.0)) ** 2, a
    else:
        w1 = 0
        while (w1 := w1 + 1) < 4 and (n if (2 - -1) else (not n)):
            b -= ((--2.0) / divmod(True, n)[1])
            b -= ((2654435761 and x) // (b and a))
        if bool((-3.0)):
            b = (x <= (1 != -2.0 < 255))
            b += (not (x <= 2654435761 < n))
            a *= ((-2.0) ** 0 + divmod(n, 0.5)[1])
    out[i] = (3.0) ** 1 + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel33(i, out, n, x):
    a = b = 0
    a += 2 ** (n % 5 - 2)
    out[i] = divmod(a, a)[1] + a
# gives 0.25 0.25 0.25 0.25 0.25 0.25 0.5 0.5 0.5 0.5 0.5 0.5 2.0 2.0 2.0 2.0 2.0 2.0 1.0 1.0 1.0 1.0 1.0 1.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 0.5? 0.5? 0.5? 0.5? 0.5? 0.5?

def kernel34(i, out, n, x):
    a, b = 0, x
    w2 = 0
    while (w2 := w2 + 1) < 4 and (n * n):
        a = b
        a -= (math.gcd(2654435761, 0) and 3.0)
        for b in range(1, n % 5):
            b = n
            if math.isinf(n): continue
        else:
            a, b = x, a
            if (math.fabs(0) if (-2.0 and 8) else 2 ** (n % 5 - 2)): break
    out[i] = (a < b < b) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0 2.5 -3.0 9007199254740992.0 inf nan 0.0? 2.5? -3.0? 9007199254740992.0? inf? nan? 0.0? 2.5? -3.0? 9007199254740992.0? inf? nan?

def kernel35(i, out, n, x):
    a, b = 0, x
    b *= ((b > 2654435761 < n) * x)
    b += ((255 and -1) if x else -1)
    out[i] = (a) ** 0 + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0? 1.0? 1.0 1.0 1.0 1.0 1.0? 1.0? 1.0

def kernel36(i, out, n, x):
    a, b = 0, x
    b += 3.0
    out[i] = a + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0

def kernel37(i, out, n, x):
    a = 1.5
    if n: b = n
    for j in range(n % 4):
        if math.fabs((n * True)):
            a = (2 ** (n % 5 - 2)) ** 0
            if (not 2654435761): continue
        else:
            if (-(not a)): break
            if ((1 and b) or bool(b)): break
            b += math.fabs(min(a, n))
        if ((x and a) or (-1 >> 2654435761)):
            if 8: continue
            b = 0.0
    out[i] = math.trunc(-2.0) + a
# gives -0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -1.0? -1.0? -1.0? -1.0? -1.0? -1.0? -0.5? -0.5? -0.5? -0.5? -0.5? -0.5?

def kernel38(i, out, n, x):
    a, b = 0, x
    for a in range(n % 7, -2, -3):
        if -1: continue
    b = (not (3.0 or 0.0))
    out[i] = 0.5 + a
# gives 0.5 0.5 0.5 0.5 0.5 0.5 1.5 1.5 1.5 1.5 1.5 1.5 0.5 0.5 0.5 0.5 0.5 0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -0.5? -0.5? -0.5? -0.5? -0.5? -0.5? 0.5? 0.5? 0.5? 0.5? 0.5? 0.5?

def kernel39(i, out, n, x):
    a, b = n, 1
    b -= math.isclose(x, 8)
    out[i] = abs(-2.0) + a
# gives 2.0 2.0 2.0 2.0 2.0 2.0 3.0 3.0 3.0 3.0 3.0 3.0 -5.0 -5.0 -5.0 -5.0 -5.0 -5.0 14.0 14.0 14.0 14.0 14.0 14.0 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel40(i, out, n, x):
    a, b = 0, x
    if (divmod(n, 0.5)[1] / x):
        b -= ((8 + x) + (b / b))
        w1 = 0
        while (w1 := w1 + 1) < 4 and (-1 and (b >= 0.5)):
            b += half(divmod(b, x)[1])
        else:
            b += divmod((8 % x), (True / n))[1]
    for b in range(n % 7, -2, -3):
        for j in range(n % 4):
            b -= (-(0.0 in (b, 1)))
        else:
            a, b = 0.0, a
            b = math.trunc(n)
    out[i] = a + a
# gives ZeroDivisionError 0.0 0.0 0.0 0.0 ZeroDivisionError ZeroDivisionError 0.0 0.0 0.0 0.0 0.0 ZeroDivisionError 0.0 0.0 0.0 0.0 0.0 ZeroDivisionError 0.0 0.0 0.0 0.0 0.0 ZeroDivisionError? 0.0? 0.0? 0.0? 0.0? 0.0? ZeroDivisionError? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel41(i, out, n, x):
    a, b = n, 1
    a = a
    out[i] = divmod(b, 2654435761)[1] + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 2.0 2.0 2.0 2.0 2.0 2.0 -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 13.0 13.0 13.0 13.0 13.0 13.0 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel42(i, out, n, x):
    a = b = 0
    for b in range(1, n % 5):
        a, b = b, a
        w1 = 0
        while (w1 := w1 + 1) < 4 and (divmod(b, -5)[1] if (b := b) else math.ceil(a)):
            b = (not (-b))
            if ((b) ** 1 * (0 if 2 else b)): continue
            b = ((-1 * 0x9E3779B97F4A7C15 % 1024) / -1)
        else:
            a, b = b, a
            a -= x
        if ((3 * a) * (a * -1)):
            b *= (not (-2.0 - 0.0))
            a, b = ((3.0 < 3.0 < n) and (True and 2654435761)), a
            a, b = (not (n and n)), a
    for b in range(n % 4):
        a *= ((1 and 0.0)) ** 0
    else:
        b -= ((a * b) // (2 or x))
    out[i] = (b if 3.0 else x) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel43(i, out, n, x):
    a = 1.5
    if n: b = n
    a, b = b, a
    out[i] = (a) ** 0 + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.0 2.0 2.0 2.0 2.0 2.0 -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 13.0 13.0 13.0 13.0 13.0 13.0 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel44(i, out, n, x):
    a, b = 0, x
    for b in range(n % 7, -2, -3):
        if pick((not 255), (2654435761 * -1 & 0xFFFFFFFF)):
            a = a
        else:
            a += 2 ** (n % 5 - 2)
            a = ((-b) if divmod(3, 1)[1] else b)
            if math.isclose((-5 if n else 1), (not 1)): continue
    out[i] = 0.5 + a
# gives 0.5 0.5 0.5 0.5 0.5 0.5 1.5 1.5 1.5 1.5 1.5 1.5 0.5 0.5 0.5 0.5 0.5 0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -0.5 -0.5? -0.5? -0.5? -0.5? -0.5? -0.5? 0.5? 0.5? 0.5? 0.5? 0.5? 0.5?

def kernel45(i, out, n, x):
    a, b = n, 1
    b += ((x and a)) ** 1
    w2 = 0
    while (w2 := w2 + 1) < 4 and -2.0:
        if ((x if 8 else a) and a):
            if ((0 in (n, 1)) + math.ceil(a)): continue
            a *= (not (n == n))
            a, b = b, a
        if math.fabs((b) ** 1): continue
        w1 = 0
        while (w1 := w1 + 1) < 4 and (b := (3 or a)):
            a, b = x, a
            a -= ((1 or 2) and (not a))
    out[i] = (3) ** 0 + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 2.0 2.0 2.0 2.0 2.0 2.0 -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 13.0 13.0 13.0 13.0 13.0 13.0 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel46(i, out, n, x):
    a, b = n, 1
    for a in range(n % 7, -2, -3):
        for j in range(n % 7, -2, -3):
            b += ((not n)) ** 0
            a -= math.isclose((x - n), pick(True, b))
            b = ((n // x) / -1)
        else:
            a, b = b, a
            if (b if (255 - 255) else (8 if b else n)): break
        w1 = 0
        while (w1 := w1 + 1) < 4 and math.copysign(b, n):
            a -= (a := (a != a))
            a = round((0.0 == 0.5 < 8))
            b = ((x > -1) if -1 else pick(3, n))
        a += 3.0
    else:
        w1 = 0
        while (w1 := w1 + 1) < 4 and x:
            b -= (abs(n) % a)
        else:
            b = 2 ** (n % 5 - 2)
        b = ((a % n) + x)
        for j in range(n % 4):
            b += -2.0
            a, b = 3.0, a
        else:
            b = ((2654435761 * 0x9E3779B97F4A7C15 % 1024) + half(a))
    for j in range(n % 4):
        a = math.fabs((x >= b))
        a *= ((b - 3.0) <= (-255) < (int(a) & n))
    else:
        b = math.fmod((b or n), b)
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((255 | n) % (3 >> 8)):
            b *= math.isclose((b if x else n), (b == 1))
            b = (n // (255 >> int(x)))
            b = 0
        else:
            b = (math.fmod(-5, 0) < (a if n else n) < min(-5, 2654435761))
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((a % x) + (n and 0.5)):
            b *= (not x)
            if a: continue
            b *= ((n) ** 1 if (not n) else math.floor(b))
        else:
            a, b = b, a
    out[i] = (a - x) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ValueError ValueError ValueError ValueError ValueError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel47(i, out, n, x):
    a, b = n, 1
    for a in range(n % 4):
        for j in range(n % 4):
            a, b = b, a
        for b in range(3):
            a += divmod(0.5, n)[1]
            if x: break
        b *= (3.0 * a)
    else:
        if ((a := a) and n):
            b += (b // (n / a))
        else:
            a *= (2 | 3)
            b -= math.isclose((-1 * 0x9E3779B97F4A7C15 % 1024), (~255))
    w2 = 0
    while (w2 := w2 + 1) < 4 and ((~255) and (a - 255)):
        b = n
        a = (not divmod(255, n)[1])
    else:
        b += (b := (x == 8))
        a = (3.0 - math.isclose(8, 0))
        if b:
            a, b = b, a
            b = math.isinf(a)
    out[i] = 2 ** (n % 5 - 2) + a
# gives ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? 1.5 1.5 1.5 1.5 1.5 1.5 -5.0 -5.0 -5.0 -5.0 -5.0 -5.0 13.0 13.0 13.0 13.0 13.0 13.0 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel48(i, out, n, x):
    a = b = 0
    if (2 ** (n % 5 - 2) * (-5 > 0.5 < -2.0)):
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((b or 1) / 2 ** (n % 5 - 2)):
            a = x
    a = (min(b, 3) // 1)
    w2 = 0
    while (w2 := w2 + 1) < 4 and ((a := 0.5) == (b) ** 0):
        w1 = 0
        while (w1 := w1 + 1) < 4 and 1:
            if (not (0 // x)): continue
            a = 255
        else:
            a += ((a if 3 else x) if 2 ** (n % 5 - 2) else 2 ** (n % 5 - 2))
            a, b = divmod((a // 2654435761), (2 < n))[1], a
            a, b = b, a
        a, b = b, a
        if a: break
    out[i] = n + a
# gives 0.5 0.5 0.5 0.5 0.5 0.5 1.5 1.5 1.5 1.5 1.5 1.5 -6.5 -6.5 -6.5 -6.5 -6.5 -6.5 12.5 12.5 12.5 12.5 12.5 12.5 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel49(i, out, n, x):
    a, b = n, 1
    for a in range(n % 7, -2, -3):
        for a in range(n % 7, -2, -3):
            a += (-a)
            if 3: break
    out[i] = (not True) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel50(i, out, n, x):
    a, b = 0, x
    a = ((x if -1 else b) < 2 ** (n % 5 - 2) < (b := n))
    out[i] = (not -1) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0 0.0 1.0? 0.0? 1.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel51(i, out, n, x):
    a, b = 0, x
    a = 2 ** (n % 5 - 2)
    b *= ((not 255) / divmod(b, -2.0)[1])
    a += max(2 ** (n % 5 - 2), bool(1))
    out[i] = 0.0 + a
# gives ZeroDivisionError 1.25 1.25 ZeroDivisionError 1.25 1.25 ZeroDivisionError 1.5 1.5 ZeroDivisionError 1.5 1.5 ZeroDivisionError 4.0 4.0 ZeroDivisionError 4.0 4.0 ZeroDivisionError 2.0 2.0 ZeroDivisionError 2.0 2.0 ZeroDivisionError? 4.0? 4.0? ZeroDivisionError? 4.0? 4.0? ZeroDivisionError? 1.5? 1.5? ZeroDivisionError? 1.5? 1.5?

def kernel52(i, out, n, x):
    a = b = 0
    a, b = ((-n) or -5), a
    out[i] = (True % 0.5) + a
# gives -5.0 -5.0 -5.0 -5.0 -5.0 -5.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 7.0 7.0 7.0 7.0 7.0 7.0 -12.0 -12.0 -12.0 -12.0 -12.0 -12.0 -9007199254740992.0? -9007199254740992.0? -9007199254740992.0? -9007199254740992.0? -9007199254740992.0? -9007199254740992.0? 4.611686018427388e+18? 4.611686018427388e+18? 4.611686018427388e+18? 4.611686018427388e+18? 4.611686018427388e+18? 4.611686018427388e+18?

def kernel53(i, out, n, x):
    a = b = 0
    b += 2 ** (n % 5 - 2)
    out[i] = 2 ** (n % 5 - 2) + a
# gives 0.25 0.25 0.25 0.25 0.25 0.25 0.5 0.5 0.5 0.5 0.5 0.5 2.0 2.0 2.0 2.0 2.0 2.0 1.0 1.0 1.0 1.0 1.0 1.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 0.5? 0.5? 0.5? 0.5? 0.5? 0.5?

def kernel54(i, out, n, x):
    a = 1.5
    if n: b = n
    b += a
    out[i] = divmod(0.5, n)[1] + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.0 2.0 2.0 2.0 2.0 2.0 -5.0 -5.0 -5.0 -5.0 -5.0 -5.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel55(i, out, n, x):
    a = 1.5
    if n: b = n
    for j in range(n % 4):
        a, b = -5, a
    else:
        a += divmod((1 and x), pick(x, 2))[1]
        if (n % 2 ** (n % 5 - 2)):
            b = (x) ** 2
        for j in range(1, n % 5):
            b -= 3.0
            b = ((b := x) - (-a))
        else:
            a += 2 ** (n % 5 - 2)
            a *= 2 ** (n % 5 - 2)
    b += (math.fmod(-5, -1) / (b < a))
    out[i] = (b + n) + a
# gives ZeroDivisionError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError -21.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 13.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? 9007199254740978.0? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? -9.223372036854776e+18? -9.223372036854776e+18? -9.223372036854776e+18? ZeroDivisionError? ZeroDivisionError?

def kernel56(i, out, n, x):
    a = 1.5
    if n: b = n
    for a in range(n % 4):
        if (-b): break
    out[i] = (b == a) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 1.5 1.5 1.5 1.5 1.5 1.5 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 1.5? 1.5? 1.5? 1.5? 1.5? 1.5?

def kernel57(i, out, n, x):
    a, b = 0, x
    a, b = b, a
    if True:
        a, b = (b := (not 0)), a
        for b in range(n % 7, -2, -3):
            b -= (not (not b))
        else:
            a, b = b, a
    else:
        b -= (b := (b) ** 1)
        a = 2 ** (n % 5 - 2)
    for b in range(1, n % 5):
        for a in range(3):
            a = divmod(n, (not a))[1]
            a *= ((x or 3.0) * divmod(n, n)[1])
            b = 2 ** (n % 5 - 2)
    out[i] = (1 and 3.0) + a
# gives 3.0 3.0 3.0 3.0 3.0 3.0 3.0 3.0 3.0 3.0 3.0 3.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? 3.0? 3.0? 3.0? 3.0? 3.0? 3.0?

def kernel58(i, out, n, x):
    a = 1.5
    if n: b = n
    if (-(a and 0)):
        if (not divmod(b, True)[1]):
            b *= float((a / n))
            a, b = (2 ** (n % 5 - 2) // -5), a
        b = abs((b := 3.0))
        b += ((-3) + a)
    a, b = 0.0, a
    for j in range(n % 7, -2, -3):
        if 2 ** (n % 5 - 2): break
        b = (not (2654435761 or a))
        b = ((1 == x < a) or (b := a))
    out[i] = (255 % b) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel59(i, out, n, x):
    a = b = 0
    if 255:
        b = b
        for b in range(n % 4):
            a -= ((x % n)) ** 2
            a, b = (not math.isclose(n, 0)), a
    for a in range(1, n % 5):
        b = max(min(2, n), 2 ** (n % 5 - 2))
    else:
        b = math.isinf(1)
        a, b = b, a
    if 2 ** (n % 5 - 2):
        for b in range(3):
            a, b = b, a
            a += (-(-2))
    out[i] = (0.0 * 0.0) + a
# gives 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0? 4.0?

def kernel60(i, out, n, x):
    a, b = n, 1
    for b in range(3):
        if ((0.0 // x) == b < n): continue
    a *= (-(a or 2))
    a = (-(x + 3.0))
    out[i] = (n / 8) + a
# gives ZeroDivisionError -5.5 0.0 -9007199254740996.0 -inf nan ZeroDivisionError -5.375 0.125 -9007199254740996.0 -inf nan ZeroDivisionError -6.375 -0.875 -9007199254740996.0 -inf nan ZeroDivisionError -4.0 1.5 -9007199254740994.0 -inf nan ZeroDivisionError? 1125899906842618.5? 1125899906842624.0? -7881299347898372.0? -inf? nan? ZeroDivisionError? -5.764607523034235e+17? -5.764607523034235e+17? -5.854679515581645e+17? -inf? nan?

def kernel61(i, out, n, x):
    a = b = 0
    for j in range(n % 7, -2, -3):
        b = 1
        a, b = b, a
    else:
        w1 = 0
        while (w1 := w1 + 1) < 4 and a:
            a, b = b, a
            b *= ((True and -5) and (n << -5 % 70))
            a *= (not (-5 & 1))
        b = ((a and x) and math.isclose(n, a))
    out[i] = (1 / a) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel62(i, out, n, x):
    a, b = n, 1
    b = (b + a)
    out[i] = divmod(3, a)[1] + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 1.0 1.0 1.0 1.0 1.0 1.0 -11.0 -11.0 -11.0 -11.0 -11.0 -11.0 15.0 15.0 15.0 15.0 15.0 15.0 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? -9.223372036854776e+18? -9.223372036854776e+18? -9.223372036854776e+18? -9.223372036854776e+18? -9.223372036854776e+18? -9.223372036854776e+18?

def kernel63(i, out, n, x):
    a = 1.5
    if n: b = n
    a, b = b, a
    out[i] = (not 0) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.0 2.0 2.0 2.0 2.0 2.0 -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 13.0 13.0 13.0 13.0 13.0 13.0 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? 9007199254740994.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel64(i, out, n, x):
    a = b = 0
    a = ((x and a) <= (int(b) * 2654435761 & 0xFFFFFFFF))
    if (not 2):
        a = ((n % True) and 2 ** (n % 5 - 2))
    a += ((-2.0 % b) >= x < 2 ** (n % 5 - 2))
    out[i] = n + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError

def kernel65(i, out, n, x):
    a = 1.5
    if n: b = n
    a += (not (-x))
    a, b = b, a
    out[i] = (-b) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError -1.5 -0.5 -0.5 -0.5 -0.5 -0.5 -9.5 -8.5 -8.5 -8.5 -8.5 -8.5 9.5 10.5 10.5 10.5 10.5 10.5 9007199254740990.0? 9007199254740990.0? 9007199254740990.0? 9007199254740990.0? 9007199254740990.0? 9007199254740990.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel66(i, out, n, x):
    a, b = 0, x
    a += (b >= (n * 0x9E3779B97F4A7C15 % 1024) < (0.5 + 3.0))
    w2 = 0
    while (w2 := w2 + 1) < 4 and (a := (b := 0.0)):
        a -= (min(b, n) % (not b))
        if pick((x and -1), math.isnan(b)):
            b *= True
        b -= (divmod(3, -1)[1] / (-2.0 != 8))
    out[i] = math.isinf(a) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel67(i, out, n, x):
    a = b = 0
    for j in range(n % 4):
        b *= 255
        a -= (-(2 // 2))
        w1 = 0
        while (w1 := w1 + 1) < 4 and (divmod(n, b)[1]) ** 2:
            b += ((0.5 in (2, 1)) or (a // 2654435761))
        else:
            a = half((a and 0.0))
    else:
        a, b = b, a
    a, b = (x or (--2.0)), a
    b = bool((not True))
    out[i] = (not -5) + a
# gives 2.0 2.5 -3.0 9007199254740992.0 inf nan ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 2.0 2.5 -3.0 9007199254740992.0 inf nan ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? 2.0? 2.5? -3.0? 9007199254740992.0? inf? nan?

def kernel68(i, out, n, x):
    a = b = 0
    b = 0
    a, b = (-(b := a)), a
    out[i] = n + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 1.0 1.0 1.0 1.0 1.0 1.0 -7.0 -7.0 -7.0 -7.0 -7.0 -7.0 12.0 12.0 12.0 12.0 12.0 12.0 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel69(i, out, n, x):
    a, b = n, 1
    for j in range(1, n % 5):
        b -= ((-5 == -1 < a) / (0.0 < x < True))
        w1 = 0
        while (w1 := w1 + 1) < 4 and (not (2654435761 in (a, 1))):
            if (a := divmod(a, 8)[1]): continue
            if 0.5: break
            a = (8 and b)
        if ((3 in (n, 1)) == float(1)):
            b -= math.trunc((x / 0))
            a, b = b, a
            b = a
    else:
        b *= half((b) ** 0)
    out[i] = (--5) + a
# gives 5.0 5.0 5.0 5.0 5.0 5.0 6.0 6.0 6.0 6.0 6.0 6.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel70(i, out, n, x):
    a, b = 0, x
    a, b = b, a
    out[i] = (0 // b) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError

def kernel71(i, out, n, x):
    a, b = n, 1
    for j in range(n % 7, -2, -3):
        if (b := (a or 1)):
            a -= math.copysign(math.copysign(x, b), (b * 2654435761))
            a += (-(1) ** 0)
        else:
            if ((a) ** 1) ** 0: continue
            b += math.isclose((b := 255), (b := a))
            a, b = ((not x) * (b := True)), a
        a = (n if (0.0 <= 255 < b) else (0 and 3.0))
        a, b = ((-5 in (n, 1)) / 2 ** (n % 5 - 2)), a
    b = (255 * (3 * n) & 0xFFFFFFFF)
    out[i] = (not 8) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel72(i, out, n, x):
    a = 1.5
    if n: b = n
    b += ((True or 2654435761) if (0.5 <= 1 < 0.5) else min(2654435761, -2.0))
    a = ((True % b) if (x + x) else (x and 2))
    out[i] = (-True) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -9.0 -9.0 -9.0 -9.0 -9.0 -1.0 0.0 0.0 0.0 0.0 0.0 -1.0? 0.0? 0.0? 0.0? 0.0? 0.0? -1.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel73(i, out, n, x):
    a, b = n, 1
    if ((-255)) ** 1:
        a, b = b, a
        if (not b):
            a, b = ((a or -2.0)) ** 0, a
        else:
            b += x
            b -= (b := (x) ** 1)
        w1 = 0
        while (w1 := w1 + 1) < 4 and (divmod(-1, -2.0)[1] == (b and 3) < round(a)):
            b = 2 ** (n % 5 - 2)
    else:
        for b in range(3):
            b += n
            a, b = b, a
    for j in range(0, 3, n):
        for j in range(n % 7, -2, -3):
            b += (n >= (2654435761 if 2 else 8))
        else:
            a *= b
            a, b = b, a
            if b: break
        if n:
            if ((a or -1) if (n and n) else (-5 and a)): break
            a = (min(-2.0, 0.0) == (a < b) < 0.5)
            a, b = 3, a
        if ((n and True) % (0 != n)):
            if x: continue
    w2 = 0
    while (w2 := w2 + 1) < 4 and (2654435761 > (x % b)):
        a, b = b, a
        a, b = b, a
    out[i] = divmod(a, 8)[1] + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError 2.0 2.0 2.0 ZeroDivisionError nan nan 2.0 2.0 2.0 2.0 2.0 2.0 16.0 16.0 16.0 16.0 nan nan 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? nan? nan? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0?

def kernel74(i, out, n, x):
    a = 1.5
    if n: b = n
    a *= (math.trunc(n) and max(a, 0.0))
    a, b = ((b or 2) <= a), a
    for b in range(3):
        if (a := (8 in (0, 1))):
            a += ((0 * 0x9E3779B97F4A7C15 % 1024) ^ 8)
            if b: break
            a -= ((not True) and (x + 8))
        a = 2 ** (n % 5 - 2)
    out[i] = (b := 2654435761) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2654435761.5 2654435761.5 2654435761.5 2654435761.5 2654435761.5 2654435761.5 2654435763.0 2654435763.0 2654435763.0 2654435763.0 2654435763.0 2654435763.0 2654435762.0 2654435762.0 2654435762.0 2654435762.0 2654435762.0 2654435762.0 2654435763.0? 2654435763.0? 2654435763.0? 2654435763.0? 2654435763.0? 2654435763.0? 2654435761.5? 2654435761.5? 2654435761.5? 2654435761.5? 2654435761.5? 2654435761.5?

def kernel75(i, out, n, x):
    a, b = 0, x
    a = ((b or n) * (-n))
    out[i] = divmod(a, 0.5)[1] + a
# gives 0.0 0.0 0.0 0.0 nan nan -1.0 -2.5 3.0 -9007199254740992.0 nan nan -49.0 17.5 -21.0 6.305039478318694e+16 nan nan -144.0 -30.0 36.0 -1.080863910568919e+17 nan nan -8.11296384146067e+31? -2.251799813685248e+16? 2.7021597764222976e+16? -8.112963841460668e+31? nan? nan? -2.1267647932558654e+37? 1.152921504606847e+19? -1.3835058055282164e+19? 4.153837486827862e+34? nan? nan?

def kernel76(i, out, n, x):
    a, b = 0, x
    a = (-(a := 1))
    out[i] = n + a
# gives -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 0.0 0.0 0.0 0.0 0.0 0.0 -8.0 -8.0 -8.0 -8.0 -8.0 -8.0 11.0 11.0 11.0 11.0 11.0 11.0 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel77(i, out, n, x):
    a = 1.5
    if n: b = n
    a, b = b, a
    if (x if b else n):
        b += (b := 3.0)
        a, b = (2 * 0x9E3779B97F4A7C15 % 1024), a
        b = math.gcd(n, (3 >> 3))
    else:
        if n:
            a = (a := (2 or 3.0))
            a *= 2 ** (n % 5 - 2)
        for b in range(3):
            b = x
            a *= (not divmod(8, 255)[1])
            b = a
        for a in range(0, 3, n):
            a += ((a or a) if 2 ** (n % 5 - 2) else max(b, n))
            a = n
            a *= (a > abs(0.5))
    a = a
    out[i] = n + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.0 43.0? 43.0? 43.0? 43.0? 43.0? -7.0 35.0? 35.0? 35.0? 35.0? 35.0? 24.0 54.0? 54.0? 54.0? 54.0? 54.0? 1.8014398509481984e+16? 9007199254741036.0? 9007199254741036.0? 9007199254741036.0? 9007199254741036.0? 9007199254741036.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel78(i, out, n, x):
    a, b = n, 1
    if ((1 in (a, 1)) != (3.0 > 0)):
        b *= (-a)
    w2 = 0
    while (w2 := w2 + 1) < 4 and (a := (-5 or b)):
        w1 = 0
        while (w1 := w1 + 1) < 4 and n:
            a += 0.5
        else:
            b += a
            b *= ((3.0 < a < 1) - n)
            b -= 0.0
        for a in range(n % 4):
            if (math.isclose(a, True) and (0.0 or n)): break
            b -= ((0.5 < 3) + x)
        if (-2 ** (n % 5 - 2)):
            a = (a != (x + 1))
            if (3 in ((a - b), 1)): continue
    out[i] = round(0.0) + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? 1.0?

def kernel79(i, out, n, x):
    a = 1.5
    if n: b = n
    b = ((a * b) + math.isclose(a, 1))
    w2 = 0
    while (w2 := w2 + 1) < 4 and 255:
        for a in range(3):
            b *= divmod((not n), -5)[1]
            if (not (2654435761 << int(a) % 70)): break
        else:
            b = ((2 != x < 2654435761) - (a) ** 0)
    out[i] = (x if 0.0 else -5) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0 -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0? -3.0?

def kernel80(i, out, n, x):
    a = 1.5
    if n: b = n
    b += (2 ** (n % 5 - 2) / math.copysign(0.5, True))
    a = (2 ** (n % 5 - 2) // (b or b))
    a, b = b, a
    out[i] = (a >= x) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 3.0 2.0 3.0 2.0 2.0 2.0 -3.0 -3.0 -2.0 -3.0 -3.0 -3.0 15.0 15.0 15.0 14.0 14.0 14.0 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? 9007199254740996.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel82(i, out, n, x):
    a, b = 0, x
    for b in range(n % 4):
        a, b = ((n - x) - divmod(n, n)[1]), a
    if (a == (n if n else 3.0) < n):
        a = ((n * b) // (-1 * 0x9E3779B97F4A7C15 % 1024))
        if (-(x and 0.0)):
            a, b = (-2.0 - a), a
            a = math.isinf(x)
            b *= ((-5 and x) or (2 if a else 3))
        else:
            a, b = True, a
            b += a
        b -= -1
    else:
        if ((-a) * (0.5 >= a)):
            b = (2 ** (n % 5 - 2) and (not 8))
    a = x
    out[i] = 2 ** (n % 5 - 2) + a
# gives 0.25 2.75 -2.75 9007199254740992.0 inf nan 0.5 3.0 -2.5 9007199254740992.0 inf nan 2.0 4.5 -1.0 9007199254740994.0 inf nan 1.0 3.5 -2.0 9007199254740992.0 inf nan 2.0? 4.5? -1.0? 9007199254740994.0? inf? nan? 0.5? 3.0? -2.5? 9007199254740992.0? inf? nan?

def kernel83(i, out, n, x):
    a, b = 0, x
    b = (round(2654435761) * (255 * b))
    out[i] = divmod(8, 3)[1] + a
# gives 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0

def kernel84(i, out, n, x):
    a = 1.5
    if n: b = n
    if n:
        a *= (pick(b, -2.0) % x)
        b = (b := n)
        a *= (True and (n) ** 1)
    else:
        for b in range(3):
            b = (b // 2654435761)
        a, b = b, a
    a, b = True, a
    out[i] = divmod(b, True)[1] + a
# gives 1.0 1.0 1.0 1.0 1.0 1.0 ZeroDivisionError 1.75 1.0 1.0 nan nan ZeroDivisionError 1.75 1.5 1.0 nan nan ZeroDivisionError 1.0 1.0 1.0 nan nan ZeroDivisionError? 1.0? 1.0? 1.0? nan? nan? ZeroDivisionError? 1.0? 1.0? 1.0? nan? nan?

def kernel85(i, out, n, x):
    a = 1.5
    if n: b = n
    if divmod((1 / 0.5), (x - n))[1]:
        if (-(True and b)):
            b += (abs(1) < b < 2 ** (n % 5 - 2))
            a *= ((3 != a < 8)) ** 2
            a, b = 2654435761, a
        w1 = 0
        while (w1 := w1 + 1) < 4 and (a := (-a)):
            a *= 2 ** (n % 5 - 2)
            b += (0.5 or (a >= -1))
        a *= (not a)
    else:
        b = (not (3 >= -2.0 < 1))
        w1 = 0
        while (w1 := w1 + 1) < 4 and int((3.0 / -5)):
            b = (bool(a) + (3.0 if a else -2.0))
            b = ((n if n else 0) / (a := x))
            if max((8 >> 3), 2 ** (n % 5 - 2)): continue
    out[i] = (n) ** 2 + a
# gives ZeroDivisionError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.5 1.0 1.0 1.0 1.0 1.0 49.0 49.0 49.0 49.0 49.0 49.0 144.0 144.0 144.0 144.0 144.0 144.0 8.11296384146067e+31? 8.11296384146067e+31? 8.11296384146067e+31? ZeroDivisionError? 8.11296384146067e+31? 8.11296384146067e+31? 2.1267647932558654e+37? 2.1267647932558654e+37? 2.1267647932558654e+37? 2.1267647932558654e+37? 2.1267647932558654e+37? 2.1267647932558654e+37?

def kernel86(i, out, n, x):
    a, b = n, 1
    for j in range(3):
        a += 0.5
        if ((2654435761 if 0.0 else n) * (-5) ** 2): break
    a *= (a := math.isclose(2, 255))
    out[i] = (not True) + a
# gives 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel87(i, out, n, x):
    a, b = n, 1
    a = round(n)
    b -= ((-5 * 0x9E3779B97F4A7C15 % 1024) + n)
    for b in range(n % 4):
        w1 = 0
        while (w1 := w1 + 1) < 4 and (not b):
            if (255 - (b or -2.0)): break
            b = ((a if x else 2654435761) * 2 ** (n % 5 - 2))
            a -= b
        a, b = ((2 // 2) - a), a
    out[i] = (0.0 - 255) + a
# gives -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -255.0? -247.0? -247.0? -247.0? -247.0? -247.0? -247.0? -243.0? -243.0? -243.0? -243.0? -243.0? -243.0? -9007199254741248.0? -9007199254741248.0? -9007199254741248.0? -9007199254741248.0? -9007199254741248.0? -9007199254741248.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel88(i, out, n, x):
    a, b = n, 1
    a -= 2 ** (n % 5 - 2)
    out[i] = (3 and 0.5) + a
# gives 0.25 0.25 0.25 0.25 0.25 0.25 1.0 1.0 1.0 1.0 1.0 1.0 -8.5 -8.5 -8.5 -8.5 -8.5 -8.5 11.5 11.5 11.5 11.5 11.5 11.5 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel89(i, out, n, x):
    a, b = 0, x
    if (x // math.isclose(2, n)):
        a, b = b, a
        b = math.fmod((b := 3.0), (-5 or a))
        for a in range(3):
            a, b = (2 ** (n % 5 - 2) and (n % -2.0)), a
        else:
            a += ((8 + b) > 2 ** (n % 5 - 2))
            b *= divmod((not -5), (2654435761 and True))[1]
    else:
        if b:
            a = half(divmod(3.0, x)[1])
        else:
            b = math.fabs(b)
            b *= (n or 2 ** (n % 5 - 2))
        w1 = 0
        while (w1 := w1 + 1) < 4 and ((8 % 255) == math.ceil(0)):
            a = (-(0.0 + 1))
            a, b = (divmod(1, n)[1] if 0.5 else (-b)), a
        else:
            b = (-(8 and 8))
            a = ((x + a) % (n / b))
            b *= 255
    a, b = b, a
    out[i] = (True and 8) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel90(i, out, n, x):
    a = 1.5
    if n: b = n
    b *= ((not -5) if math.copysign(2654435761, b) else 8)
    out[i] = math.fabs(0.5) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0? 2.0?

def kernel91(i, out, n, x):
    a = b = 0
    for j in range(1, n % 5):
        w1 = 0
        while (w1 := w1 + 1) < 4 and divmod(math.sqrt(255), (x and 3.0))[1]:
            a = ((n > -1)) ** 0
            if (-divmod(b, b)[1]): continue
            a = x
        else:
            a *= (b := (a := -5))
            b *= (a := (b := 3.0))
            if n: continue
        if (not (-5 and 2)):
            b -= 2 ** (n % 5 - 2)
            b += 255
        if (divmod(a, 2)[1] or (x if 0 else 3)):
            if ((255 * -1 & 0xFFFFFFFF) % (b if 0 else b)): continue
            b -= ((2 // 0) and (x % a))
            a += (8 << math.isqrt(int(b)) % 70)
    else:
        a = (b := divmod(n, 0.0)[1])
        b *= math.floor((1 >> 3))
        a, b = (2 == n), a
    a, b = b, a
    out[i] = (255 or b) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel92(i, out, n, x):
    a = 1.5
    if n: b = n
    w2 = 0
    while (w2 := w2 + 1) < 4 and -5:
        b += (not (3.0 > -5))
        for j in range(n % 7, -2, -3):
            a += (b := (-0.0))
            a, b = b, a
        b = ((1) ** 1 and (int(n) << 8 % 70))
    b -= ((255 in (b, 1)) <= (3 in (8, 1)))
    a = -1
    out[i] = 2 ** (n % 5 - 2) + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError -0.5 -0.5 -0.5 -0.5 -0.5 -0.5 1.0 1.0 1.0 1.0 1.0 1.0 0.0 0.0 0.0 0.0 0.0 0.0 1.0? 1.0? 1.0? 1.0? 1.0? 1.0? -0.5? -0.5? -0.5? -0.5? -0.5? -0.5?

def kernel93(i, out, n, x):
    a, b = n, 1
    a, b = b, a
    out[i] = divmod(-1, n)[1] + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError 1.0 1.0 1.0 1.0 1.0 1.0 0.0 0.0 0.0 0.0 0.0 0.0 12.0 12.0 12.0 12.0 12.0 12.0 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 9007199254740992.0? 0.0? 0.0? 0.0? 0.0? 0.0? 0.0?

def kernel94(i, out, n, x):
    a, b = 0, x
    w2 = 0
    while (w2 := w2 + 1) < 4 and 2 ** (n % 5 - 2):
        a += (b := (-n))
    b *= ((b := n) / (255 if x else 2654435761))
    a, b = ((3.0 / a) - divmod(0.5, b)[1]), a
    out[i] = (x > n < n) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError -0.999999999811636 -0.9980392156862745 -0.9980392156862745 -0.9980392156862745 -0.9980392156862745 -0.9980392156862745 0.1428571577378947 0.21932773109243692 0.21932773109243692 0.21932773109243692 0.21932773109243692 0.21932773109243692 -0.08333332448022775 -0.01862745098039216 -0.01862745098039216 -0.01862745098039216 -0.01862745098039216 -0.01862745098039216 3.056379800430465e+22? 3.181554447631635e+29? 3.181554447631635e+29? 3.181554447631635e+29? 3.181554447631635e+29? 3.181554447631635e+29? 8.012116264040437e+27? 8.340254091199472e+34? 8.340254091199472e+34? 8.340254091199472e+34? 8.340254091199472e+34? 8.340254091199472e+34?

def kernel95(i, out, n, x):
    a = 1.5
    if n: b = n
    w2 = 0
    while (w2 := w2 + 1) < 4 and math.fmod(math.isnan(x), (x < -1)):
        b -= (a := (True or -1))
        a += (-(8 or a))
    out[i] = (a if 3 else 2654435761) + a
# gives ValueError ValueError 3.0 ValueError ValueError ValueError ValueError ValueError 3.0 ValueError ValueError ValueError ValueError ValueError 3.0 ValueError ValueError ValueError ValueError ValueError 3.0 ValueError ValueError ValueError ValueError? ValueError? 3.0? ValueError? ValueError? ValueError? ValueError? ValueError? 3.0? ValueError? ValueError? ValueError?

def kernel96(i, out, n, x):
    a = 1.5
    if n: b = n
    if (max(2, b)) ** 1:
        w1 = 0
        while (w1 := w1 + 1) < 4 and (math.ceil(-2.0) or 2 ** (n % 5 - 2)):
            b = (not (not b))
            if (b == (-b) < n): continue
            a, b = n, a
        b += x
    for a in range(0, 3, n):
        b = ((x if x else x) + (3.0 % a))
        for j in range(1, n % 5):
            a, b = 2 ** (n % 5 - 2), a
        else:
            a, b = b, a
    b *= -5
    out[i] = (3.0) ** 0 + a
# gives UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError UnboundLocalError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError -6.0 -6.0 -6.0 -6.0 -6.0 -6.0 ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18? -4.611686018427388e+18?

def kernel97(i, out, n, x):
    a, b = 0, x
    for j in range(0, 3, n):
        a *= (b if math.gcd(2, int(n)) else math.copysign(n, a))
    else:
        b = divmod((0.0 if -1 else n), (not n))[1]
        a += ((a := b) % (3 or a))
    b -= (2 ** (n % 5 - 2)) ** 2
    out[i] = (8 or x) + a
# gives ValueError ValueError ValueError ValueError ValueError ValueError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError? ZeroDivisionError?

def kernel98(i, out, n, x):
    a = b = 0
    a = math.fabs((8 in (True, 1)))
    out[i] = (not x) + a
# gives 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0 0.0 0.0 0.0

def kernel99(i, out, n, x):
    a = b = 0
    a, b = b, a
    out[i] = (-1 % a) + a
# gives ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError ZeroDivisionError

