package acl

import (
	"encoding/binary"
	"maps"

	"github.com/aclsh/aclsh/internal/model/om"
	"github.com/aclsh/aclsh/internal/model/operator"
)

// opAttrs are an operator's attributes. A call copies them.
type opAttrs struct {
	tracked
	values om.Attrs
}

var (
	opAttrType = &Type{Kind: Handle, C: "aclopAttr *", Noun: "set of attributes"}

	opAttrParam   = Param{"attr", opAttrType, "a handle from create_attr"}
	attrNameParam = Param{"name", textType, "the attribute's name"}
)

func opAttrFunctions() []Func {
	return []Func{
		{
			Name: "acl.op.create_attr", CName: "aclopCreateAttr",
			Results: []Result{{"attr", opAttrType}}, NoCode: true,
			Doc: "Returns an empty set of attributes.",
			run: func(c *Call) (Value, error) {
				return number(c.track(&opAttrs{values: om.Attrs{}}, opAttrType, "op.destroy_attr"), nil)
			},
		},
		{
			Name: "acl.op.destroy_attr", CName: "aclopDestroyAttr", NoCode: true,
			Params: []Param{readOnly(opAttrParam)},
			Doc:    "Releases it. Queued work does not need it.",
			run:    getter(Value{}, func(c *Call, _ *opAttrs) Value { c.untrack(c.word(0)); return Value{} }),
		},
		attrSetter("bool", uint8Type), attrSetter("int", int64Type), attrSetter("float", floatType),
		attrSetter("string", textType), attrSetter("data_type", dataTypeType),
		attrSetter("list_bool", counted("const uint8_t *", uint8Type)),
		attrSetter("list_int", counted("const int64_t *", int64Type)),
		attrSetter("list_float", counted("const float *", floatType)),
		attrSetter("list_string", counted("const char **", textType)),
		attrSetter("list_data_type", counted("const aclDataType *", dataTypeType)),
		{
			Name:   "acl.op.set_attr_list_list_int",
			Params: []Param{opAttrParam, attrNameParam, {"values", &Type{Kind: List, Elem: &Type{Kind: List, Elem: int64Type}}, "a list of lists of ints"}},
			Doc:    "Sets an attribute of that type.",
			run: setter(func(c *Call, a *opAttrs) {
				var lists [][]int64
				for _, item := range c.In[2].Items {
					lists = append(lists, int64s(item))
				}
				a.values[c.text(1)] = operator.Lists(lists)
			}),
		},
		{
			CName: "aclopSetAttrListListInt",
			Params: []Param{
				opAttrParam, attrNameParam, {"lengths", counted("const int *", intType), "the length of each list"},
				{"values", &Type{Kind: List, C: "const int64_t *const *", Elem: &Type{Kind: Address, C: "const int64_t *"}, LengthOf: "lengths"}, "the lists"},
			},
			COrder: []string{"attr", "name", "#lengths", "lengths", "values"},
			Doc:    "Sets an attribute that is a list of lists of integers.",
			run:    method(setListsFromC),
		},
	}
}

// attrSetter returns the row that sets an attribute of one type, or a list of them.
func attrSetter(kind string, t *Type) Func {
	f := Func{
		Name: "acl.op.set_attr_" + kind, CName: "aclopSetAttr" + camel(kind),
		Params: []Param{opAttrParam, attrNameParam, {"value", t, "its value"}}, COrder: []string{"attr", "name", "value"},
		Doc: "Sets an attribute of that type.",
	}
	elem := t
	if t.Kind == List {
		elem, f.Params[2].Name, f.COrder = t.Elem, "values", []string{"attr", "name", "#values", "values"}
	}
	if elem == dataTypeType {
		f.Results = []Result{{"attr", opAttrType}}
	}
	f.run = method(func(c *Call, attrs *opAttrs) (Value, error) {
		items := c.In[2:]
		if t.Kind == List {
			items = c.In[2].Items
		}
		var a om.Attr
		for _, item := range items {
			switch elem {
			case floatType:
				a.Floats = append(a.Floats, float32(item.Float()))
			case textType:
				a.Strings = append(a.Strings, item.Text)
			case uint8Type:
				a.Ints = append(a.Ints, int64(min(item.Word, 1)))
			default:
				a.Ints = append(a.Ints, int64(item.Word))
			}
		}
		attrs.values[c.text(1)] = a
		return c.In[0], nil
	})
	return f
}

func setListsFromC(c *Call, a *opAttrs) (Value, error) {
	lists := make([][]int64, len(c.In[2].Items))
	for i, length := range int64s(c.In[2]) {
		data, err := c.memory.ReadHost(c.In[3].Items[i].Word, 8*int(max(length, 0)))
		if err != nil {
			return done(err)
		}
		for ; len(data) > 0; data = data[8:] {
			lists[i] = append(lists[i], int64(binary.LittleEndian.Uint64(data)))
		}
	}
	a.values[c.text(1)] = operator.Lists(lists)
	return done(nil)
}

// attrsOf returns a copy of the attributes in argument i, which may be null.
func (c *Call) attrsOf(i int) (om.Attrs, error) {
	if c.word(i) == 0 {
		return nil, nil
	}
	a, err := object[*opAttrs](c, i)
	if err != nil {
		return nil, err
	}
	return maps.Clone(a.values), nil
}
