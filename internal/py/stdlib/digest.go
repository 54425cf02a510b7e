package stdlib

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/internal/py/text"
)

// This file holds checksums and the text forms of bytes: hashlib, zlib and binascii.

var (
	digestType    = object.NewType("_hashlib.HASH")
	binasciiError = object.NewType("binascii.Error", object.ValueError)
)

// A digest is a running hash of hashlib.
type digest struct {
	object.Base
	name string
	hash hash.Hash
}

func (*digest) Class() *object.Type { return digestType }

func (d *digest) update(m *machine, args tuple) (value, error) {
	if object.IsInstance(args[0], object.StrType) {
		return nil, object.TypeError.Errorf("Strings must be encoded before hashing")
	}
	data, err := readBuffer(args[0])
	if object.Raised(err, object.TypeError) {
		err = object.TypeError.Errorf("object supporting the buffer API required")
	}
	return noResult(cmp.Or(err, inPieces(m, data, func(piece []byte) { d.hash.Write(piece) })))
}

// inPieces hands data to use a little at a time, so that the run can be stopped between.
func inPieces(m *machine, data []byte, use func(piece []byte)) error {
	for piece := range slices.Chunk(data, 1<<20) {
		use(piece)
		if err := m.Poll(); err != nil {
			return err
		}
	}
	return nil
}

func init() {
	object.Define(digestType, func() object.Spec[*digest] {
		return object.Spec[*digest]{
			Methods: []object.Method[*digest]{
				method("copy()", func(d *digest, _ *machine, _ tuple) (value, error) {
					clone, err := d.hash.(hash.Cloner).Clone()
					return result(&digest{name: d.name, hash: clone}, err)
				}),
				getter("digest", func(d *digest) value { return object.NewBytes(d.hash.Sum(nil)) }),
				getter("hexdigest", func(d *digest) value { return str(hex.EncodeToString(d.hash.Sum(nil))) }),
				method("update(data, /)", (*digest).update),
			},
			Fields: []object.Field[*digest]{
				field("block_size", func(d *digest) value { return object.MakeInt(d.hash.BlockSize()) }),
				field("digest_size", func(d *digest) value { return object.MakeInt(d.hash.Size()) }),
				field("name", func(d *digest) value { return str(d.name) }),
			},
		}
	})
}

func newHashlibModule(*machine) *object.Module {
	algorithms := map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	}
	start := func(m *machine, name string, data value) (value, error) {
		if algorithms[name] == nil {
			return nil, object.Unsupported("the hash algorithm '%s'", name)
		}
		d := &digest{name: name, hash: algorithms[name]()}
		_, err := d.update(m, tuple{cmp.Or(data, value(object.NewBytes(nil)))})
		return result(d, err)
	}
	module := newModule("hashlib", def("new(name, data=b'', *, usedforsecurity=True)", func(m *machine, args tuple) (value, error) {
		name, err := object.AsString(args[0], "name")
		if err != nil {
			return nil, err
		}
		return start(m, strings.ToLower(name), args[1])
	}))
	for _, name := range slices.Sorted(maps.Keys(algorithms)) {
		module.Set(name, def(name+"(string=b'', *, usedforsecurity=True)", func(m *machine, args tuple) (value, error) { return start(m, name, args[0]) }))
	}
	return module
}

func checksum(name string, initial int, update func(sum uint32, data []byte) uint32) *object.Builtin {
	return def(name+"(data, value=, /)", func(m *machine, args tuple) (value, error) {
		sum, sumErr := indexOr(m, args[1], initial)
		data, err := readBuffer(args[0])
		running := uint32(sum)
		if err = cmp.Or(err, sumErr); err == nil {
			err = inPieces(m, data, func(piece []byte) { running = update(running, piece) })
		}
		return result(object.MakeInt(running), err)
	})
}

func crc32Function() *object.Builtin {
	return checksum("crc32", 0, func(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) })
}

func newZlibModule(*machine) *object.Module {
	// Go's adler32 cannot resume from a sum.
	return newModule("zlib", crc32Function(), checksum("adler32", 1, func(sum uint32, data []byte) uint32 {
		const modulus = 65521
		a, b := sum&0xFFFF, sum>>16
		for _, c := range data {
			a = (a + uint32(c)) % modulus
			b = (b + a) % modulus
		}
		return b<<16 | a
	}))
}

func newBinasciiModule(*machine) *object.Module {
	module := newModule("binascii", crc32Function(),
		def("a2b_base64(data, /)", fromASCII(decodeBase64)),
		def("a2b_hex(hexstr, /)", fromASCII(decodeHex)),
		def("b2a_base64(data, /, *, newline=True)", func(m *machine, args tuple) (value, error) {
			data, err := readBuffer(args[0])
			if err := cmp.Or(err, m.ReserveItems(len(data), 2)); err != nil {
				return nil, err
			}
			encoded := base64.StdEncoding.AppendEncode(nil, data)
			if args[1] == nil || args[1].Truth() {
				encoded = append(encoded, '\n')
			}
			return object.NewBytes(encoded), nil
		}),
		def("b2a_hex(data, sep=, bytes_per_sep=1)", encodeHex),
	)
	module.Set("hexlify", module.Get("b2a_hex"))
	module.Set("unhexlify", module.Get("a2b_hex"))
	module.Set("Error", binasciiError)
	return module
}

func encodeHex(m *machine, args tuple) (value, error) {
	data, err := readBuffer(args[0])
	if err != nil {
		return nil, err
	}
	if args[1] == nil {
		args = args[:1]
	}
	digits, err := m.CallMethod(object.NewBytes(data), "hex", args[1:]...)
	s, _ := digits.(str)
	return result(object.NewBytes([]byte(s)), err)
}

// fromASCII returns a decoder that takes a str of ASCII as well as bytes.
func fromASCII(decode func(string) ([]byte, error)) func(*machine, tuple) (value, error) {
	return func(_ *machine, args tuple) (value, error) {
		s, isStr := object.Unwrap(args[0]).(str)
		if isStr && !text.IsASCII(string(s)) {
			return nil, object.ValueError.Errorf("string argument should contain only ASCII characters")
		} else if !isStr {
			data, err := readBuffer(args[0])
			if err != nil {
				return nil, object.TypeError.Errorf("argument should be bytes, buffer or ASCII string, not '%s'", object.TypeName(args[0]))
			}
			s = str(data)
		}
		data, err := decode(string(s))
		return result(object.NewBytes(data), err)
	}
}

func decodeHex(s string) ([]byte, error) {
	data, err := hex.DecodeString(s)
	if len(s)%2 != 0 {
		return nil, binasciiError.Errorf("Odd-length string")
	} else if err != nil {
		return nil, binasciiError.Errorf("Non-hexadecimal digit found")
	}
	return data, nil
}

// decodeBase64 skips what is not in the alphabet, and stops at complete padding.
func decodeBase64(s string) ([]byte, error) {
	var digits []byte
	padding := 0
	for _, c := range []byte(s) {
		if text.Bytes.IsAlnum(rune(c)) || c == '+' || c == '/' {
			digits, padding = append(digits, c), 0
		} else if c == '=' && len(digits)%4 >= 2 {
			if padding++; (len(digits)+padding)%4 == 0 {
				break
			}
		}
	}
	if len(digits)%4 == 1 {
		return nil, binasciiError.Errorf("Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	} else if (len(digits)+padding)%4 != 0 {
		return nil, binasciiError.Errorf("Incorrect padding")
	}
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}
