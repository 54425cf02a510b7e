//go:build linux && cgo

package main

import (
	"encoding/binary"
	"regexp"
	"sync"

	"github.com/aclsh/aclsh/internal/acl"
	"github.com/aclsh/aclsh/internal/machine/site"
	"github.com/aclsh/aclsh/internal/report"
	"github.com/aclsh/aclsh/native/internal/symbols"
	"github.com/aclsh/aclsh/runtime"
)

// sites are the places in C from which calls have come. Their lines are looked up
// only when a finding or a timeline needs them.
type sites struct {
	symbols  symbols.Table
	calls    map[uint64]*callSite // by return address
	lastCall *callSite
	stacks   map[string]site.ID
	makers   map[uint64]*callSite // by the one address or handle that each has made
}

type callSite struct {
	address    uint64
	site       site.ID
	needsStack bool

	row  *row // set once it has made an address or a handle
	made uint64
}

func (c *core) callAt(address uint64) *callSite {
	if at := c.lastCall; at != nil && at.address == address {
		return at
	}
	at := c.calls[address]
	if at == nil {
		at = &callSite{address: address, site: c.siteOfStack([]uint64{address})}
		at.needsStack = c.options.Stacks || c.symbols.Find(address).NeedsCallers()
		c.calls[address] = at
	}
	c.lastCall = at
	return at
}

func (c *core) siteOfStack(stack []uint64) site.ID {
	if c.stacks == nil {
		c.calls, c.stacks, c.makers = make(map[uint64]*callSite), make(map[string]site.ID), make(map[uint64]*callSite)
	}
	key, _ := binary.Append(nil, binary.LittleEndian, stack)
	id := c.stacks[string(key)]
	if id == 0 {
		places := make([]symbols.Place, len(stack))
		for i, address := range stack {
			places[i] = c.symbols.Find(address)
		}
		id = c.doors.Wiring.Sites().Defer(site.C, func() []site.Frame {
			frames := symbols.Frames(places)
			for i := range frames {
				frames[i].File = c.shorten(frames[i].File)
			}
			return frames
		})
		c.stacks[string(key)] = id
	}
	return id
}

func (c *core) placeOf(at site.ID) string {
	return report.PlaceName(runtime.Frame(c.doors.Wiring.Sites().Frame(at)))
}

// C's variables cannot be seen, but the line that made a block or a stream names the
// one that it went into. That name is used while the line has made nothing else.

func (c *core) noteMade(at *callSite, row *row, value uint64) {
	if kind := row.Results[0].Type.Kind; kind != acl.Address && kind != acl.Handle {
		return
	}
	if at.row != nil {
		if at.made != value && c.makers[at.made] == at {
			delete(c.makers, at.made)
		}
	} else if at.row, at.made = row, value; c.makers[value] == nil {
		c.makers[value] = at
	}
}

const cName = `([A-Za-z_]\w*(?:(?:\.|->)\w+|\[\d+\])*)`

var (
	receiver = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(acl\w+)\s*\([^&;]*&\s*\(?` + cName + `\s*[,)]`) })
	assignee = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(cName + `\s*=\s*(acl\w+)\s*\(`) })
)

func (c *core) variableInC(value uint64) string {
	at := c.makers[value]
	if at == nil {
		return ""
	}
	frame := c.doors.Wiring.Sites().Frame(at.site)
	line := c.sourceLine(frame.File, frame.Line)
	if at.row.NoCode {
		if found := assignee().FindAllStringSubmatch(line, 2); len(found) == 1 && found[0][2] == at.row.CName {
			return found[0][1]
		}
	} else if found := receiver().FindAllStringSubmatch(line, 2); len(found) == 1 && found[0][1] == at.row.CName {
		return found[0][2]
	}
	return ""
}

func (c *core) variableInScopeInC(value uint64, _ int) (name string, callersOut int) {
	return c.variableInC(value), 0
}
