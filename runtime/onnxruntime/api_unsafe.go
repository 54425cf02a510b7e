package onnxruntime

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// apiVersion is the version of the table that the library is asked for. Later libraries only add to it.
const apiVersion = 11

// A slot is the place of a function in struct OrtApi, of onnxruntime_c_api.h.
type slot int

const (
	getErrorMessage                slot = 2
	createEnv                      slot = 3
	disableTelemetryEvents         slot = 6
	createSession                  slot = 7
	createSessionFromArray         slot = 8
	run                            slot = 9
	createSessionOptions           slot = 10
	setSessionLogSeverityLevel     slot = 22
	setIntraOpNumThreads           slot = 24
	sessionGetOutputCount          slot = 31
	sessionGetOutputTypeInfo       slot = 34
	createRunOptions               slot = 39
	runOptionsSetTerminate         slot = 46
	createTensorWithDataAsOrtValue slot = 49
	getTensorMutableData           slot = 51
	castTypeInfoToTensorInfo       slot = 55
	getTensorElementType           slot = 60
	getDimensionsCount             slot = 61
	getDimensions                  slot = 62
	getSymbolicDimensions          slot = 63
	getTensorTypeAndShape          slot = 65
	createCPUMemoryInfo            slot = 69
	releaseStatus                  slot = 93
	releaseSession                 slot = 95
	releaseValue                   slot = 96
	releaseRunOptions              slot = 97
	releaseTypeInfo                slot = 98
	releaseTensorTypeAndShapeInfo  slot = 99
	releaseSessionOptions          slot = 100
	addSessionConfigEntry          slot = 130
	slots                               = 131
)

// logFatal keeps the library's log off standard error. What matters comes back as a status.
const logFatal = 4

// A library is ONNX Runtime, loaded.
type library struct {
	api     *[slots]uintptr
	version string
	env     uintptr // an OrtEnv
	memory  uintptr // the OrtMemoryInfo of ordinary memory
}

func load(path string) (*library, error) {
	getAPIBase, err := symbol(path, "OrtGetApiBase")
	if err != nil {
		return nil, err
	}
	base := (*struct{ getAPI, getVersionString uintptr })(pointer(callC(getAPIBase)))
	l := &library{version: goString(callC(base.getVersionString))}
	if l.api = (*[slots]uintptr)(pointer(callC(base.getAPI, apiVersion))); l.api == nil {
		return nil, fmt.Errorf("%s is version %s, and aclsh needs 1.%d or later", path, l.version, apiVersion)
	}
	c := calls{library: l}
	c.try(createEnv, logFatal, uintptr(unsafe.Pointer(&cString("aclsh")[0])), uintptr(unsafe.Pointer(&l.env)))
	c.try(disableTelemetryEvents, l.env)
	c.try(createCPUMemoryInfo, 0, 0, uintptr(unsafe.Pointer(&l.memory)))
	return l, c.err
}

func (l *library) Name() string { return "ONNX Runtime " + l.version }

// release calls one of the functions that free an object. They all accept null.
func (l *library) release(function slot, object uintptr) { callC(l.api[function], object) }

// calls makes a series of calls, and skips those that follow a failure.
type calls struct {
	*library
	err error
}

//go:uintptrescapes
func (c *calls) try(function slot, args ...uintptr) {
	if c.err != nil {
		return
	}
	if status := callC(c.api[function], args...); status != 0 {
		c.err = errors.New(strings.Join(strings.Fields(goString(callC(c.api[getErrorMessage], status))), " "))
		c.release(releaseStatus, status)
	}
}

// pointer converts an address of the library's own memory.
func pointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

func cString(s string) []byte { return append([]byte(s), 0) }

func goString(address uintptr) string {
	if address == 0 {
		return ""
	}
	start, n := pointer(address), 0
	for *(*byte)(unsafe.Add(start, n)) != 0 {
		n++
	}
	return string(unsafe.Slice((*byte)(start), n))
}
