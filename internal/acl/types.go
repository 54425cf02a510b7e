package acl

// A Kind says how a value is held in a [Value], and how a front end converts it.
type Kind uint8

// The kinds. Those up to Uint32 are integers, in Value.Word.
const (
	Uint64   Kind = iota // a size or another number, which Python takes modulo 2**64
	Int64                // likewise, but a result may be negative
	Address              // of memory; 0 is null
	Handle               // of an object; 0 is null
	Int32                // an enum, a device or milliseconds; sign-extended
	Uint32               // or a narrower unsigned type
	Float                // see Value.Float
	Text                 // in Value.Text
	List                 // in Value.Items
	Record               // a dict or a struct, in Value.Items by field. A missing key is Null
	Callback             // a function of the program's, which only its Caller looks into
	Object               // likewise any other value of the program's
)

// IsInteger reports whether Value.Word holds the number itself.
func (k Kind) IsInteger() bool { return k <= Uint32 }

// A Type describes a parameter, a result or a field, for both Python and C.
type Type struct {
	Kind Kind
	C    string // as C declares it: "size_t", "aclrtStream", "const char *"
	Noun string // of a Handle: "data buffer"

	// Optional lets Python leave out a last argument, or pass None for a Callback. It is then Null.
	Optional bool
	// Reserved marks an Address that must be null, for which None is a convenience.
	Reserved bool
	// Nullable lets Python pass None for a List, which is then Null.
	Nullable bool
	// Parsed marks a List for which any other value is a TypeError in pyACL, and not a ValueError.
	Parsed bool
	// OrText lets Python pass a str for an integer. It then comes in Value.Text.
	OrText bool
	// Buffer marks a Text that Python gives as bytes or an array, and that holds its bytes.
	Buffer bool

	Elem     *Type    // of a List
	Count    *Type    // of a List: the type of its length among C's arguments, if that is not size_t
	SumOf    string   // of a List whose length C does not pass: the list parameter that adds up to it
	LengthOf string   // or else the list parameter that is as long
	Len      int      // of a List or Text that lies inside a C struct
	Fields   []Field  // of a Record
	Union    bool     // the Fields overlap in C, and all but one of a result's are Null
	Params   []Result // of a Callback
}

// A Field is a key of a dict, and a member of a struct.
type Field struct {
	Name, CName string
	Type        *Type
}

// Types that many rows share.
var (
	sizeType     = &Type{Kind: Uint64, C: "size_t"}
	uint64Type   = &Type{Kind: Uint64, C: "uint64_t"}
	int64Type    = &Type{Kind: Int64, C: "int64_t"}
	int32Type    = &Type{Kind: Int32, C: "int32_t"}
	uint32Type   = &Type{Kind: Uint32, C: "uint32_t"}
	intType      = &Type{Kind: Int32, C: "int"}
	int16Type    = &Type{Kind: Int32, C: "int16_t"}
	int8Type     = &Type{Kind: Int32, C: "int8_t"}
	uint8Type    = &Type{Kind: Uint32, C: "uint8_t"}
	halfType     = &Type{Kind: Uint64, C: "aclFloat16"}
	floatType    = &Type{Kind: Float, C: "float"}
	doubleType   = &Type{Kind: Float, C: "double"}
	dataTypeType = enum("aclDataType")

	addressType  = &Type{Kind: Address, C: "void *"}
	sourceType   = &Type{Kind: Address, C: "const void *"}
	reservedType = &Type{Kind: Address, C: "void *", Reserved: true}

	contextType = &Type{Kind: Handle, C: "aclrtContext", Noun: "context"}
	streamType  = &Type{Kind: Handle, C: "aclrtStream", Noun: "stream"}
	eventType   = &Type{Kind: Handle, C: "aclrtEvent", Noun: "event"}
	notifyType  = &Type{Kind: Handle, C: "aclrtNotify", Noun: "notify"}
	threadType  = &Type{Kind: Handle, C: "uint64_t", Noun: "thread"}

	textType         = &Type{Kind: Text, C: "const char *"}
	optionalTextType = &Type{Kind: Text, C: "const char *", Optional: true}
	objectType       = &Type{Kind: Object}
)

// enum returns the type of a C enum.
func enum(name string) *Type { return &Type{Kind: Int32, C: name} }

// chars returns the type of a field that C declares as char[n].
func chars(n int) *Type { return &Type{Kind: Text, C: "char", Len: n} }

// array returns the type of a field that C declares as elem[n].
func array(elem *Type, n int) *Type { return &Type{Kind: List, C: elem.C, Elem: elem, Len: n} }

// zero returns what a failed call gives for a result of type t.
func (t *Type) zero() (v Value) {
	for _, f := range t.Fields {
		v.Items = append(v.Items, f.Type.zero())
	}
	return v
}

// counted returns the type of a list whose length C passes as an int.
func counted(c string, elem *Type) *Type { return &Type{Kind: List, C: c, Elem: elem, Count: intType} }

// optional returns t for a result that C may decline, by passing null.
func optional(t *Type) *Type {
	own := *t
	own.Optional = true
	return &own
}

// readOnly returns p as C declares it in a function that changes nothing.
func readOnly(p Param) Param {
	t := *p.Type
	t.C = "const " + t.C
	p.Type = &t
	return p
}
