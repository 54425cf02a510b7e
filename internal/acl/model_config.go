package acl

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/aclsh/aclsh/internal/model"
	"github.com/aclsh/aclsh/internal/model/device"
	"github.com/aclsh/aclsh/runtime"
)

// A loadConfig holds the options of load_with_config, by aclmdlConfigAttr.
type loadConfig struct {
	tracked
	options [30]uint64
	path    string
}

// An execConfig holds the options of execute_v2, by aclmdlExecConfigAttr.
type execConfig struct {
	tracked
	options [10]uint64
}

// The options that have an effect.
const (
	optionLoadType, optionPath          = 1, 2
	optionModelPtr, optionModelSize     = 3, 4
	optionWeightPtr, optionWeightSize   = 5, 6
	optionWorkPtr, optionWorkSize       = 7, 8
	optionStreamTimeout                 = 0
	fromFile, fromFileWithMem           = 1, 2
	fromMem, fromMemWithMem             = 3, 4
	fromFileWithQueue, fromMemWithQueue = 5, 6
)

var (
	loadConfigType = &Type{Kind: Handle, C: "aclmdlConfigHandle *", Noun: "model config"}
	execConfigType = &Type{Kind: Handle, C: "aclmdlExecConfigHandle *", Noun: "execution config"}

	loadConfigParam     = Param{"config", loadConfigType, "a handle from create_config_handle"}
	readLoadConfigParam = readOnly(loadConfigParam)
	execConfigParam     = Param{"exec_config", execConfigType, "a handle from create_exec_config_handle"}
	readExecConfigParam = readOnly(execConfigParam)
	loadOptionParam     = Param{"attr", enum("aclmdlConfigAttr"), "an aclmdlConfigAttr, such as ACL_MDL_LOAD_TYPE_SIZET (1)"}
	execOptionParam     = Param{"attr", enum("aclmdlExecConfigAttr"), "an aclmdlExecConfigAttr, such as ACL_MDL_STREAM_SYNC_TIMEOUT (0)"}
	optionAddressParam  = Param{"value", sourceType, "the address of the value"}
	optionSizeParam     = Param{"size", sizeType, "the value's size: 4 or 8"}
)

func modelConfigFunctions() []Func {
	return []Func{{
		Name: "acl.mdl.create_config_handle", CName: "aclmdlCreateConfigHandle",
		Results: []Result{{"config", loadConfigType}}, NoCode: true,
		Doc: "Returns an empty set of options for load_with_config.",
		run: func(c *Call) (Value, error) {
			return integer(c.track(&loadConfig{}, loadConfigType, "mdl.destroy_config_handle")), nil
		},
	}, {
		Name: "acl.mdl.destroy_config_handle", CName: "aclmdlDestroyConfigHandle",
		Params: []Param{loadConfigParam},
		Doc:    "Releases those options.",
		run:    setter(func(c *Call, _ *loadConfig) { c.untrack(c.word(0)) }),
	}, {
		Name:   "acl.mdl.set_config_opt",
		Params: []Param{loadConfigParam, loadOptionParam, {"value", &Type{Kind: Uint64, OrText: true}, "a str for ACL_MDL_PATH_PTR, else an int"}},
		Doc:    "Sets an option. Only the load type, the path, and the model's, work and weight memory have an effect.",
		run: method(func(c *Call, config *loadConfig) (Value, error) {
			if c.int(1) == optionPath {
				config.path = c.text(2)
			}
			return done(c.setModelOption(config.options[:], c.word(2)))
		}),
	}, {
		CName:  "aclmdlSetConfigOpt",
		Params: []Param{loadConfigParam, loadOptionParam, optionAddressParam, optionSizeParam},
		Doc:    "Sets an option of aclmdlLoadWithConfig. For ACL_MDL_PATH_PTR, the value is a pointer to the path.",
		run: method(func(c *Call, config *loadConfig) (Value, error) {
			value, err := c.optionValue()
			if err == nil && c.int(1) == optionPath {
				config.path, err = c.readPath(value)
			}
			if err != nil {
				return done(err)
			}
			return done(c.setModelOption(config.options[:], value))
		}),
	}, {
		Name: "acl.mdl.load_with_config", CName: "aclmdlLoadWithConfig",
		Results: modelIDResult,
		Params:  []Param{readLoadConfigParam},
		Doc:     "Does one of the four loads, as the options say.",
		run:     method(loadWithConfig),
	}, {
		Name: "acl.mdl.create_exec_config_handle", CName: "aclmdlCreateExecConfigHandle",
		Results: []Result{{"exec_config", execConfigType}}, NoCode: true,
		Doc: "Returns an empty set of options for execute_v2.",
		run: func(c *Call) (Value, error) {
			return integer(c.track(&execConfig{}, execConfigType, "mdl.destroy_exec_config_handle")), nil
		},
	}, {
		Name: "acl.mdl.destroy_exec_config_handle", CName: "aclmdlDestroyExecConfigHandle",
		Params: []Param{readExecConfigParam},
		Doc:    "Releases those options.",
		run:    setter(func(c *Call, _ *execConfig) { c.untrack(c.word(0)) }),
	}, {
		Name:   "acl.mdl.set_exec_config_opt",
		Params: []Param{execConfigParam, execOptionParam, {"value", uint64Type, "an int, taken modulo 2**32"}},
		Doc:    "Sets an option. Only the stream's timeout, in milliseconds, has an effect.",
		run: method(func(c *Call, config *execConfig) (Value, error) {
			return done(c.setModelOption(config.options[:], c.word(2)&math.MaxUint32))
		}),
	}, {
		CName:  "aclmdlSetExecConfigOpt",
		Params: []Param{execConfigParam, execOptionParam, optionAddressParam, optionSizeParam},
		Doc:    "Sets an option of aclmdlExecuteV2.",
		run: method(func(c *Call, config *execConfig) (Value, error) {
			value, err := c.optionValue()
			if err != nil {
				return done(err)
			}
			return done(c.setModelOption(config.options[:], value))
		}),
	}, {
		Name: "acl.mdl.execute_v2", CName: "aclmdlExecuteV2",
		Params: []Param{executeParams[0], executeParams[1], executeParams[2], streamParam, readExecConfigParam},
		Doc:    "Is execute, after the work that is queued on a stream.",
		run: func(c *Call) (Value, error) {
			config, err := object[*execConfig](c, 4)
			if err != nil {
				return done(err)
			}
			if limit := int32(config.options[optionStreamTimeout]); limit > 0 {
				err = c.sys.SynchronizeStreamTimeout(c.stream(3), time.Duration(limit)*time.Millisecond)
			} else {
				err = c.sys.SynchronizeStream(c.stream(3))
			}
			if err != nil {
				return done(err)
			}
			return done(c.execute(device.Request{}))
		},
	}}
}

// setModelOption sets the option that argument 1 names.
func (c *Call) setModelOption(options []uint64, value uint64) error {
	err := c.within(1, 0, len(options)-1, runtime.ErrInvalidParam)
	if err == nil {
		options[c.int(1)] = value
	}
	return err
}

// optionValue reads the number that arguments 2 and 3 point to.
func (c *Call) optionValue() (uint64, error) {
	if c.word(2) == 0 || c.int(3) != 4 && c.int(3) != 8 {
		return 0, failure(runtime.ErrInvalidParam, "the value is null, or its size, %d, is neither 4 nor 8", c.int(3))
	}
	bytes, err := c.memory.ReadHost(c.word(2), c.int(3))
	return binary.LittleEndian.Uint64(append(bytes, make([]byte, 8)...)), err
}

// readPath reads a C string.
func (c *Call) readPath(ptr uint64) (string, error) {
	const longest = 4096
	var path []byte
	for len(path) < longest {
		b, err := c.memory.ReadHost(ptr+uint64(len(path)), 1)
		if err != nil || b[0] == 0 {
			return string(path), err
		}
		path = append(path, b[0])
	}
	return "", failure(runtime.ErrInvalidParam, "the path is over %d bytes long", longest)
}

func loadWithConfig(c *Call, config *loadConfig) (Value, error) {
	o := &config.options
	var blocks device.Blocks
	if kind := o[optionLoadType]; kind == fromFileWithMem || kind == fromMemWithMem {
		blocks.Work = device.Buffer{Ptr: o[optionWorkPtr], Size: o[optionWorkSize]}
		blocks.Weights = device.Buffer{Ptr: o[optionWeightPtr], Size: o[optionWeightSize]}
	}
	switch o[optionLoadType] {
	case fromFile, fromFileWithMem:
		if config.path != "" {
			return c.load(func(int) (*model.File, error) { return c.modelNamed(config.path) }, blocks)
		}
		return done(failure(runtime.ErrInvalidParam, "the config has no ACL_MDL_PATH_PTR"))
	case fromMem, fromMemWithMem:
		return c.load(func(int) (*model.File, error) { return c.modelAt(o[optionModelPtr], int(o[optionModelSize])) }, blocks)
	case fromFileWithQueue, fromMemWithQueue:
		return done(unsupported("loading a model with queues"))
	}
	return done(failure(runtime.ErrInvalidParam, "ACL_MDL_LOAD_TYPE_SIZET is %d, but must be from 1 to 6", o[optionLoadType]))
}
