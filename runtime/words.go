package runtime

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/internal/english"
	"github.com/aclsh/aclsh/internal/machine/site"
)

// This file names things as the program does: by its variables, its lines and
// its spelling of calls.

func (s *System) variable(value uint64) string {
	if s.caller().Name == nil {
		return ""
	}
	return s.caller().Name(value)
}

// argument returns what to write for a value in a suggested call.
func (s *System) argument(value uint64, otherwise string) string {
	if name := s.variable(value); name != "" {
		return name
	}
	return otherwise
}

func (s *System) valueName(value uint64) string {
	if value >= firstHandle { // a smaller number is in many variables by chance
		if name := s.variable(value); name != "" {
			return "`" + name + "`"
		}
		return fmt.Sprintf("%#x", value)
	}
	return strconv.FormatUint(value, 10)
}

func (s *System) objectName(handle uint64, kind string, id int) string {
	if name := s.variable(handle); name != "" {
		return "`" + name + "`"
	}
	return fmt.Sprint(kind, " ", id)
}

func (s *System) streamName(st *stream) string {
	switch {
	case !st.isDefault:
		return s.objectName(uint64(st.handle), "stream", st.id)
	case st.context == s.self().context:
		return "the default stream"
	case st.context == st.device().primary:
		return fmt.Sprint("the default stream of device ", st.device().id)
	}
	return "the default stream of another context"
}

func (s *System) streamArgument(st *stream, at site.ID) string {
	switch {
	case !st.isDefault:
		return s.argument(uint64(st.handle), s.unnamedStream(st, at))
	case s.inGo(at):
		return "DefaultStream"
	case s.sites.Language(at) == site.C:
		return "NULL"
	}
	return "0"
}

// unnamedStream stands in a suggested call for a stream whose variable is not known.
func (s *System) unnamedStream(st *stream, at site.ID) string {
	if s.sites.Language(at) == site.C { // where no variable is ever known
		return "stream"
	}
	return fmt.Sprintf("<stream %d>", st.id)
}

// named returns the region whose variable and offsets a message should use.
func (r *region) named() *region {
	if r.kind == Mapped || r.maker.makesParts() {
		return r
	}
	return r.block.root
}

func (s *System) regionName(r *region) string {
	if r.object != nil {
		return s.heldObjectName(r)
	}
	if r = r.named(); r.base == 0 { // the interpreter's own, with no address
		return "the buffer from " + s.line(r.site, s.here())
	}
	// A variable that holds the address of a block's first part may mean the whole block.
	if name := s.variable(uint64(r.base)); name != "" && (!r.maker.makesParts() || r.origin > 0) {
		return "`" + name + "`"
	}
	if r.site == 0 {
		return english.Article(r.noun())
	}
	return fmt.Sprintf("the %s from %s", r.noun(), s.line(r.site, s.here()))
}

func (r *region) noun() string {
	switch r.maker {
	case byPool:
		return "slot"
	case byMap:
		return "mapping"
	case byReserve:
		return "reserved range"
	}
	return r.kind.String() + " block"
}

// bytesOf names a range of r's block.
func (s *System) bytesOf(r *region, lo, hi int64) string {
	if r.object != nil {
		return s.heldObjectName(r)
	}
	origin := r.named().origin
	return byteRange(lo-origin, hi-origin) + " of " + s.regionName(r)
}

func byteRange(lo, hi int64) string {
	if hi-lo <= 1 {
		return fmt.Sprint("byte ", lo)
	}
	return fmt.Sprintf("bytes %d-%d", lo, hi-1)
}

// line names a site for a reader who is looking at another.
func (s *System) line(at, reader site.ID) string {
	f := s.sites.Frame(at)
	switch {
	case at == 0:
		return "an earlier call"
	case f.Line == 0: // in C with no debug information
		return f.File
	case f.File == s.sites.Frame(reader).File || reader == 0:
		return fmt.Sprint("line ", f.Line)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(f.File), f.Line)
}

func (s *System) inGo(at site.ID) bool { return s.sites.Language(at) == site.Go }

// callName spells the pyACL name of a call for the program at a site.
func (s *System) callName(at site.ID, name string) string {
	if s.inGo(at) {
		return methodName(name)
	}
	if s.speller != nil {
		return s.speller(s.sites.Language(at), name)
	}
	return "acl.rt." + name
}

// A constant is one that a message names: as the vendor's languages spell it, and as Go does.
type constant struct{ acl, goName string }

var (
	eventSyncFlag  = constant{"ACL_EVENT_SYNC", "EventSync"}
	eventTimedFlag = constant{"ACL_EVENT_TIME_LINE", "EventTimed"}
	ownerConstants = [...]constant{OwnerHost: {"aclx.HOST", "OwnerHost"}, OwnerDevices: {"aclx.GLOBAL", "OwnerDevices"}}
)

func (s *System) constantName(at site.ID, c constant) string {
	if s.inGo(at) {
		return c.goName
	}
	return c.acl
}

// methodName returns Go's name for a call, which is mostly pyACL's in camel case.
func methodName(call string) string {
	if name, ok := map[string]string{
		"create_event_ex_with_flag": "CreateEventEx",
		"device_enable_peer_access": "EnablePeerAccess",
		"host_get_device_pointer":   "HostDevicePointer",
		"mdl.unload":                "Unload",
		"query_event_status":        "QueryEvent",
		"subscribe_report":          "Subscribe",
	}[call]; ok {
		return name
	}
	words := strings.Split(call, "_")
	for i, w := range words {
		words[i] = strings.ToUpper(w[:1]) + w[1:]
	}
	return strings.Join(words, "")
}

// spell writes a whole call.
func (s *System) spell(at site.ID, name string, args ...string) string {
	if name == "device_enable_peer_access" && s.inGo(at) {
		args = args[:1] // the method has no flags
	}
	return s.callName(at, name) + "(" + strings.Join(args, ", ") + ")"
}
