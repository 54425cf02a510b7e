package pyacl

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/internal/py/object"
	"github.com/aclsh/aclsh/runtime"
)

// Releases differ in a few return codes. This is the one whose rules aclsh follows.
const cannMajor, cannMinor, cannVersion = "9", "1", "9.1.0"

// The codes that only this layer returns.
const (
	errRepeatInit     runtime.Code = 100002
	errInvalidFile    runtime.Code = 100003
	errParseFile      runtime.Code = 100006
	errRepeatFinalize runtime.Code = 100037
	errMemoryType     runtime.Code = 107016
	errOptionNotSet   runtime.Code = 107021
)

var libraryFunctions = []function{{
	name: "acl.init", returns: "ret",
	params: []param{{"config_path", optional, "a JSON file, of which only defaultDevice has an effect"}},
	doc:    "Starts the library. A second call returns 100002, which does no harm.",
	run:    initialize,
}, {
	name: "acl.finalize", returns: "ret", collects: true,
	doc: "Ends the library, however often it was started. acl.init may follow.",
	run: func(c call) (Value, error) {
		if c.library.finalized {
			return nil, failure(errRepeatFinalize, "the library has been finalized already")
		}
		c.library.count, c.library.finalized = 0, true
		return nil, nil
	},
}, {
	name: "acl.finalize_reference", returns: "ref_count, ret", collects: true,
	doc: "Undoes one acl.init, and ends the library when none is left.",
	run: func(c call) (Value, error) {
		if c.library.count == 0 {
			return nil, failure(errRepeatFinalize, "no acl.init is left to undo")
		}
		c.library.count--
		c.library.finalized = c.library.count == 0
		return number(c.library.count, nil)
	},
}, {
	name: "acl.get_version", returns: "major, minor, patch, ret",
	doc: "Returns the version of the ACL interface.",
	run: func(call) (Value, error) { return Tuple{integer(1), integer(17), integer(0)}, nil },
}, {
	name: "acl.get_cann_version", returns: "version_dict, ret",
	params: []param{{"package", enum, "an ACL_PKG_NAME constant"}},
	doc:    "Returns the CANN release whose rules aclsh follows, as a dict of strings.",
	failed: object.None,
	run: func(c call) (Value, error) {
		if err := c.within(0, 0, 7, runtime.ErrInvalidParam); err != nil {
			return nil, err
		}
		return c.dict(
			entry{"version", Str(cannVersion)}, entry{"major_version", Str(cannMajor)}, entry{"minor_version", Str(cannMinor)},
			entry{"release_version", Str("0")}, entry{"patch_version", Str("0")}, entry{"reserved", Str("")})
	},
}, {
	name: "acl.get_version_str", returns: "version, ret",
	params: []param{{"package_name", anything, "the name of a CANN package, such as \"runtime\""}},
	doc:    "Returns the CANN release whose rules aclsh follows.",
	failed: Str(""),
	run: func(c call) (Value, error) {
		_, err := c.text(0)
		return Str(cannVersion), err
	},
}, {
	name: "acl.get_cann_attribute_list", returns: "attr_list, num, ret",
	doc: "Lists the attributes that acl.get_cann_attribute knows.",
	run: func(c call) (Value, error) {
		return Tuple{c.list([]Value{integer(0), integer(1), integer(2)}), integer(3)}, nil
	},
}, {
	name: "acl.get_cann_attribute", returns: "value, ret",
	params: []param{{"cann_attr", enum, "an ACL_CANN_ATTR constant"}},
	doc:    "Returns 1 if a feature is present: Inf and NaN always, bf16 by product, JIT compilation never.",
	run: func(c call) (Value, error) {
		const infNaN, bf16, jit = 0, 1, 2
		present := c.int(0) == infNaN || c.int(0) == bf16 && c.rt.Profile().Reduces(dtype.BFloat16)
		return flag(present, c.within(0, infNaN, jit, runtime.ErrInvalidParam))
	},
}, {
	name: "acl.get_soc_name", returns: "name",
	doc: "Returns the name of the product's chip.",
	run: func(c call) (Value, error) { return Str(c.rt.Profile().SoC), nil },
}, {
	name:   "acl.app_log",
	params: []param{{"log_level", enum, "ACL_DEBUG (0), ACL_INFO (1), ACL_WARNING (2) or ACL_ERROR (3)"}, {"message", anything, "a str"}},
	doc:    "Writes one line to standard error. A level that does not exist writes nothing.",
	run: func(c call) (Value, error) {
		levels := [...]string{"DEBUG", "INFO", "WARNING", "ERROR"}
		message, err := c.text(1)
		if err != nil || c.int(0) < 0 || c.int(0) >= len(levels) {
			return object.None, err
		}
		c.log(fmt.Sprintf("[%s] APP: %s", levels[c.int(0)], strings.TrimSuffix(message, "\n")))
		return object.None, nil
	},
}}

// A library is the state behind acl.init and acl.finalize.
type library struct {
	count     int     // of acl.init calls not yet undone
	finalized bool    // and not started again
	config    *string // the text that the first acl.init read
}

func initialize(c call) (Value, error) {
	var path string
	if len(c.args) > 0 {
		var err error
		if path, err = c.text(0); err != nil {
			return nil, err
		}
	}
	lib := &c.library
	if lib.count > 0 {
		lib.count++
		return nil, failure(errRepeatInit, "acl.init has been called already, and the library stays usable")
	}
	config, err := c.readConfig(path)
	if err != nil {
		return nil, err
	}
	if lib.config != nil && *lib.config != config {
		return nil, failure(runtime.ErrInvalidParam, "the configuration differs from that of the first acl.init")
	}
	if err := c.applyConfig(path, config); err != nil {
		return nil, err
	}
	*lib = library{count: 1, config: &config}
	c.rt.NoteInit()
	return nil, nil
}

func (c *call) readConfig(path string) (string, error) {
	const maxConfig = 10 << 20
	if path == "" {
		return "", nil
	}
	data, err := c.readSmallFile(path, maxConfig)
	if err != nil {
		why, isException := c.describe(err)
		if !isException {
			why = err.Error()
		}
		return "", failure(errInvalidFile, "the configuration cannot be read: %s", why)
	}
	return strings.TrimSpace(string(data)), nil
}

func (c *call) applyConfig(path, text string) error {
	if text == "" {
		return nil
	}
	var config struct {
		DefaultDevice struct {
			ID *string `json:"default_device"`
		} `json:"defaultDevice"`
	}
	if json.Unmarshal([]byte(text), &config) != nil {
		return advise(failure(errParseFile, "%q is not a valid configuration", path),
			`write a JSON object, such as {} or {"defaultDevice": {"default_device": "0"}}`)
	}
	id := config.DefaultDevice.ID
	if id == nil {
		return nil
	}
	device, err := strconv.Atoi(*id)
	if err != nil {
		return failure(runtime.ErrInvalidParam, "default_device is %q, which is not a number", *id)
	}
	return c.rt.SetDefaultDevice(device)
}
