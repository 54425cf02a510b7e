import binascii
import hashlib
import zlib

from _cases import run

run(r'''
hashlib.md5(b"abc").hexdigest(), hashlib.sha1().hexdigest(), hashlib.new("SHA256", bytearray(b"a")).digest()
h = hashlib.sha512(b"a"); c = h.copy(); h.update(b"b"); h.hexdigest()[:8], c.hexdigest()[:8], h.name, h.digest_size
hashlib.md5("a")
zlib.crc32(b"abc"), zlib.crc32(b"c", zlib.crc32(b"ab")), zlib.adler32(b"\xff" * 1000), binascii.crc32(b"")
binascii.hexlify(b"\1\xab"), binascii.hexlify(b"ab", ":"), binascii.unhexlify("01aB"), binascii.b2a_base64(b"ab"), binascii.a2b_base64("YW\nI=")
binascii.unhexlify("a")
binascii.a2b_base64("YWI")
''', binascii=binascii, hashlib=hashlib, zlib=zlib)
