package acl

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/dtype"
	"github.com/aclsh/aclsh/runtime"
)

// Releases differ in a few return codes. This is the one whose rules aclsh follows.
const cannMajor, cannMinor, cannVersion = "9", "1", "9.1.0"

var (
	writableTextType  = &Type{Kind: Text, C: "char *"}
	attributeListType = &Type{Kind: List, C: "const aclCannAttr *", Elem: enum("aclCannAttr")}
	versionType       = &Type{Kind: Record, C: "aclCANNPackageVersion", Fields: []Field{
		{"version", "version", chars(128)}, {"major_version", "majorVersion", chars(64)}, {"minor_version", "minorVersion", chars(64)},
		{"release_version", "releaseVersion", chars(64)}, {"patch_version", "patchVersion", chars(64)}, {"reserved", "reserved", chars(128)},
	}}
)

var libraryFunctions = []Func{{
	Name: "acl.init", CName: "aclInit",
	Params: []Param{{"config_path", optionalTextType, "a JSON file, of which only defaultDevice has an effect"}},
	Doc:    "Starts the library. A second call returns 100002, which does no harm.",
	run:    initialize,
}, {
	Name: "acl.finalize", CName: "aclFinalize",
	Doc: "Ends the library, however often it was started. acl.init may follow.",
	run: func(c *Call) (Value, error) {
		if c.startup.finalized {
			return done(failure(errRepeatFinalize, "the library has been finalized already"))
		}
		c.startup.count, c.startup.finalized = 0, true
		return done(nil)
	},
}, {
	Name: "acl.finalize_reference", CName: "aclFinalizeReference",
	Results: []Result{{"ref_count", uint64Type}},
	Doc:     "Undoes one acl.init, and ends the library when none is left.",
	run: func(c *Call) (Value, error) {
		if c.startup.count == 0 {
			return done(failure(errRepeatFinalize, "no acl.init is left to undo"))
		}
		c.startup.count--
		c.startup.finalized = c.startup.count == 0
		return number(c.startup.count, nil)
	},
}, {
	Name: "acl.get_version", CName: "aclrtGetVersion",
	Results: []Result{{"major", int32Type}, {"minor", int32Type}, {"patch", int32Type}},
	Doc:     "Returns the version of the ACL interface.",
	run:     func(*Call) (Value, error) { return list(integer(1), integer(17), integer(0)), nil },
}, {
	Name: "acl.get_cann_version", CName: "aclsysGetCANNVersion",
	Results: []Result{{"version_dict", versionType}},
	Params:  []Param{{"package", enum("aclCANNPackageName"), "an ACL_PKG_NAME constant"}},
	Doc:     "Returns the CANN release whose rules aclsh follows, as a dict of strings.",
	failed:  Null,
	run: func(c *Call) (Value, error) {
		if err := c.within(0, 0, 7, runtime.ErrInvalidParam); err != nil {
			return done(err)
		}
		return list(text(cannVersion), text(cannMajor), text(cannMinor), text("0"), text("0"), text("")), nil
	},
}, {
	Name: "acl.get_version_str", CName: "aclsysGetVersionStr",
	Results: []Result{{"version", writableTextType}},
	Params:  []Param{{"package_name", writableTextType, "the name of a CANN package, such as \"runtime\""}},
	Doc:     "Returns the CANN release whose rules aclsh follows.",
	run:     func(*Call) (Value, error) { return text(cannVersion), nil },
}, {
	Name: "acl.get_cann_attribute_list", CName: "aclGetCannAttributeList",
	Results: []Result{{"attr_list", attributeListType}, {"num", sizeType}},
	Doc:     "Lists the attributes that acl.get_cann_attribute knows.",
	run: func(c *Call) (Value, error) {
		return list(list(integer(0), integer(1), integer(2)), integer(3)), nil
	},
}, {
	Name: "acl.get_cann_attribute", CName: "aclGetCannAttribute",
	Results: []Result{{"value", int32Type}},
	Params:  []Param{{"cann_attr", enum("aclCannAttr"), "an ACL_CANN_ATTR constant"}},
	Doc:     "Returns 1 if a feature is present: Inf and NaN always, bf16 by product, JIT compilation never.",
	run: func(c *Call) (Value, error) {
		const infNaN, bf16, jit = 0, 1, 2
		present := c.int(0) == infNaN || c.int(0) == bf16 && c.profile.Reduces(dtype.BFloat16)
		return flag(present, c.within(0, infNaN, jit, runtime.ErrInvalidParam))
	},
}, {
	Name: "acl.get_soc_name", CName: "aclrtGetSocName",
	Results: []Result{{"name", textType}}, NoCode: true,
	Doc: "Returns the name of the product's chip.",
	run: func(c *Call) (Value, error) { return text(c.profile.SoC), nil },
}, {
	Name: "acl.app_log", NoCode: true,
	Params: []Param{{"log_level", enum("aclLogLevel"), "ACL_DEBUG (0), ACL_INFO (1), ACL_WARNING (2) or ACL_ERROR (3)"}, {"message", textType, "a str"}},
	Doc:    "Writes one line to standard error. A level that does not exist writes nothing.",
	run: func(c *Call) (Value, error) {
		levels := [...]string{"DEBUG", "INFO", "WARNING", "ERROR"}
		if level := c.int(0); 0 <= level && level < len(levels) {
			c.Caller.Log(fmt.Sprintf("[%s] APP: %s", levels[level], strings.TrimSuffix(c.text(1), "\n")))
		}
		return done(nil)
	},
}}

// startup is the state behind acl.init and acl.finalize.
type startup struct {
	count     int     // of acl.init calls not yet undone
	finalized bool    // and not started again
	config    *string // the text that the first acl.init read
}

func initialize(c *Call) (Value, error) {
	path := c.text(0)
	lib := &c.startup
	if lib.count > 0 {
		lib.count++
		return done(failure(errRepeatInit, "acl.init has been called already, and the library stays usable"))
	}
	config, err := c.readConfig(path)
	if err != nil {
		return done(err)
	}
	if lib.config != nil && *lib.config != config {
		return done(failure(runtime.ErrInvalidParam, "the configuration differs from that of the first acl.init"))
	}
	if err := c.applyConfig(path, config); err != nil {
		return done(err)
	}
	*lib = startup{count: 1, config: &config}
	c.calls.NoteInit()
	return done(nil)
}

func (c *Call) readConfig(path string) (string, error) {
	const maxConfig = 10 << 20
	if path == "" {
		return "", nil
	}
	data, err := c.readFile(path, maxConfig)
	if err != nil {
		return "", failure(errInvalidFile, "the configuration cannot be read: %s", err)
	}
	return strings.TrimSpace(string(data)), nil
}

func (c *Call) applyConfig(path, text string) error {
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
	return c.calls.SetDefaultDevice(device)
}
