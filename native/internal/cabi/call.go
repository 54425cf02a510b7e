package cabi

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/runtime"
)

// Memory is the calling program's.
type Memory interface {
	// Bytes returns the memory at an address. Using it panics if there is none.
	Bytes(address uint64, size int) []byte
	// Lend returns the address of a copy of data, which outlives the call.
	Lend(data []byte) uint64
}

// A Signature is a row with the order of its arguments in C. Each argument comes as
// one word: an integer extended by its sign, a pointer, or the bits of a double.
type Signature struct {
	*acl.Func
	Args      []acl.CArg
	onlyWords bool // the arguments are the parameters, in order, and all are numbers
}

// SignatureOf returns the signature of a row that C has.
func SignatureOf(f *acl.Func) Signature {
	s := Signature{Func: f, Args: f.CArgs(), onlyWords: true}
	for i, arg := range s.Args {
		s.onlyWords = s.onlyWords && arg == acl.CArg{Role: acl.CParam, Index: i} && f.Params[i].Type.Kind <= acl.Float
	}
	return s
}

// No real list or text comes near these, so a larger one is a wrong argument.
const (
	longestList = 1 << 24
	longestText = 1 << 20
)

func invalid(format string, args ...any) error {
	return &runtime.Error{Code: runtime.ErrInvalidParam, Cause: fmt.Sprintf(format, args...)}
}

// Read converts a call's words to its arguments. An error is the call's return code.
func (s *Signature) Read(m Memory, words []uint64, in []acl.Value) error {
	if s.onlyWords {
		for i, word := range words {
			in[i].Word = word
		}
		return nil
	}
	for i, arg := range s.Args {
		switch word := words[i]; arg.Role {
		case acl.CParam:
			if p := &s.Params[arg.Index]; p.Type.Kind <= acl.Float {
				in[arg.Index].Word = word
			} else if err := s.readIndirect(m, words, i, &in[arg.Index]); err != nil {
				return err
			}
		case acl.CResult, acl.CResultLength:
			if r := &s.Results[arg.Index]; word == 0 && !r.Type.Optional {
				return invalid("the pointer that is to receive %s is null", r.Name)
			}
		case acl.CParamLength:
		}
	}
	return nil
}

func (s *Signature) readIndirect(m Memory, words []uint64, position int, v *acl.Value) error {
	index, word := s.Args[position].Index, words[position]
	p, count := s.Params[index], s.length(m, words, index)
	switch t := p.Type; {
	case t.Kind == acl.Object:
		*v = acl.Value{Word: word}
	case t.Kind == acl.List && count > longestList:
		return invalid("%s cannot have %d elements", p.Name, int64(count))
	case word == 0 && (t.Optional || t.Kind == acl.Record && len(t.Fields) == 0):
		*v = acl.Null
	case word == 0 && (t.Kind != acl.List || count > 0):
		return invalid("%s is a null pointer", p.Name)
	case t.Kind == acl.Callback:
		*v = acl.Value{Word: word}
	case t.Kind == acl.Text:
		*v = acl.Value{Text: readText(m, word, longestText)}
	case t.Kind == acl.List:
		*v = readList(m, t.Elem, word, int(count))
	default:
		*v = read(m, t, word)
	}
	return nil
}

// length returns the number of elements of the parameter at an index, if it is a list.
func (s *Signature) length(m Memory, words []uint64, index int) (count uint64) {
	t := s.Params[index].Type
	if i := slices.Index(s.Args, acl.CArg{Role: acl.CParamLength, Index: index}); i >= 0 {
		return words[i]
	}
	if twin := slices.IndexFunc(s.Params, func(p acl.Param) bool { return p.Name == t.LengthOf }); twin >= 0 {
		return s.length(m, words, twin)
	}
	other := slices.IndexFunc(s.Params, func(p acl.Param) bool { return p.Name == t.SumOf })
	if other < 0 {
		return uint64(t.Len)
	}
	var terms acl.Value
	_ = s.readIndirect(m, words, slices.Index(s.Args, acl.CArg{Role: acl.CParam, Index: other}), &terms) // it is refused in its own turn
	for _, term := range terms.Items {
		count += term.Word
	}
	return count
}

func readText(m Memory, address uint64, limit int) string {
	var text []byte
	for ; len(text) < limit && address != 0; address++ { // a byte at a time, as the next page may not exist
		c := m.Bytes(address, 1)[0]
		if c == 0 {
			break
		}
		text = append(text, c)
	}
	return string(text)
}

func readList(m Memory, elem *acl.Type, address uint64, count int) (v acl.Value) {
	size, _ := Layout(elem)
	for i := range count {
		v.Items = append(v.Items, read(m, elem, address+uint64(i*size)))
	}
	return v
}

// read returns the value that lies at an address.
func read(m Memory, t *acl.Type, address uint64) (v acl.Value) {
	switch {
	case t.Kind == acl.Text && t.Len > 0:
		return acl.Value{Text: readText(m, address, t.Len)}
	case t.Kind == acl.List && t.Len > 0:
		return readList(m, t.Elem, address, t.Len)
	case t.Kind == acl.Record:
		for offset, field := range Fields(t) {
			v.Items = append(v.Items, read(m, field.Type, address+uint64(offset)))
		}
		return v
	}
	size, _ := Layout(t)
	var bytes [8]byte
	copy(bytes[:], m.Bytes(address, size))
	switch v.Word = binary.LittleEndian.Uint64(bytes[:]); {
	case t.Kind == acl.Int32:
		v.Word = uint64(int64(v.Word) << (64 - 8*size) >> (64 - 8*size))
	case t.Kind == acl.Float && size == 4:
		v = acl.FloatValue(float64(math.Float32frombits(uint32(v.Word))))
	case t.Kind == acl.Text:
		v = acl.Value{Text: readText(m, v.Word, longestText)}
	}
	return v
}

// Write stores the results of a call that has succeeded, through the pointers among its words.
func (s *Signature) Write(m Memory, words []uint64, out []acl.Value) {
	for i, arg := range s.Args {
		switch {
		case words[i] == 0:
		case arg.Role == acl.CResult:
			write(m, s.Results[arg.Index].Type, words[i], out[arg.Index])
		case arg.Role == acl.CResultLength:
			write(m, CountType(s.Results[arg.Index].Type), words[i], acl.Value{Word: uint64(len(out[arg.Index].Items))})
		}
	}
}

// CountType returns the type of a list's length.
func CountType(list *acl.Type) *acl.Type {
	if list.Count != nil {
		return list.Count
	}
	return &acl.Type{Kind: acl.Uint64, C: "size_t"}
}

// Returned returns the word that a row with no return code gives.
func (s *Signature) Returned(m Memory, out []acl.Value) uint64 {
	if len(out) == 0 {
		return 0
	}
	return wordOf(m, s.Results[0].Type, out[0])
}

func wordOf(m Memory, t *acl.Type, v acl.Value) uint64 {
	switch {
	case v.Null:
		return 0
	case t.Kind == acl.Text:
		return m.Lend([]byte(v.Text + "\x00"))
	case t.Kind == acl.List:
		size, _ := Layout(t.Elem)
		copied := scratch{m, make([]byte, size*len(v.Items))}
		writeList(copied, t.Elem, 0, v.Items)
		return m.Lend(copied.bytes)
	}
	return v.Word
}

// scratch is Memory whose addresses are offsets in bytes.
type scratch struct {
	Memory
	bytes []byte
}

func (s scratch) Bytes(address uint64, size int) []byte { return s.bytes[address:][:size] }

func writeList(m Memory, elem *acl.Type, address uint64, items []acl.Value) {
	size, _ := Layout(elem)
	for i, item := range items {
		write(m, elem, address+uint64(i*size), item)
	}
}

func write(m Memory, t *acl.Type, address uint64, v acl.Value) {
	inPlace := t.Len > 0 || !IsLent(t)
	switch {
	case t.Kind == acl.Record:
		items := v.Items
		for offset, field := range Fields(t) {
			if len(items) == 0 {
				break
			}
			if !items[0].Null {
				write(m, field.Type, address+uint64(offset), items[0])
			}
			items = items[1:]
		}
	case t.Kind == acl.Text && inPlace:
		if t.Len > 0 {
			v.Text = v.Text[:min(len(v.Text), t.Len-1)]
		}
		copy(m.Bytes(address, len(v.Text)+1), v.Text+"\x00")
	case t.Kind == acl.List && inPlace:
		if t.Len > 0 {
			size, _ := Layout(t)
			clear(m.Bytes(address, size))
			v.Items = v.Items[:min(len(v.Items), t.Len)]
		}
		writeList(m, t.Elem, address, v.Items)
	default:
		size, _ := Layout(t)
		word := wordOf(m, t, v)
		if t.Kind == acl.Float && size == 4 {
			word = uint64(math.Float32bits(float32(v.Float())))
		}
		var bytes [8]byte
		binary.LittleEndian.PutUint64(bytes[:], word)
		copy(m.Bytes(address, size), bytes[:])
	}
}
