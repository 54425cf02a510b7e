from _cases import run

run(r'''
1j, -1j, 1 + 2j, 1.5 - 0j, complex(), complex(1e20, -1e-7), complex(0, -0.0), complex(1j, 1j)
(1 + 2j) * (3 - 1j), (1 + 2j) / (3 - 4j), 2 - 1j, 1j ** 2, (1 + 1j) ** -2, 2 ** 1j, 1j ** 0.5, abs(3 + 4j)
(1 + 2j).real, (1 + 2j).imag, (1 + 2j).conjugate(), bool(0j), 1 + 0j == 1, 1j != 1, hash(2 + 0j), hash(1 + 2j)
complex("1+2j"), complex(" (-j) "), complex("1e3"), complex("1e-2-infJ"), complex(real=1, imag=True)
f"{1 + 2j:.2f}|{1j:>6}|{1 - 1j:+g}|{1234.5j:,.1f}"
complex("1 + 2j")
complex("1", 2)
complex([])
1j / 0
0j ** -1
1j < 2j
1j // 1
int(1j)
float(1j)
''')
