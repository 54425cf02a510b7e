package acl

import (
	"errors"
	"strconv"
	"strings"

	"github.com/aclsh/aclsh/runtime"
)

var (
	hostFuncType    = &Type{Kind: Callback, C: "aclrtHostFunc", Params: callbackType.Params}
	hostThreadParam = Param{"thread_id", threadType, "a pthread_t"}

	memoryErrorType = &Type{Kind: Record, C: "aclrtMemUceInfo", Fields: []Field{
		{"", "addr", addressType}, {"", "len", sizeType}, {"", "reserved", array(sizeType, 14)},
	}}
	memoryErrorsType = &Type{Kind: Record, C: "aclrtMemUceInfoArray", Fields: []Field{
		{"", "arraySize", sizeType}, {"", "memUceInfoArray", array(memoryErrorType, 20)},
	}}
	errorDetailType = &Type{Kind: Record, C: "aclrtErrorInfoDetail", Union: true, Fields: []Field{
		{"", "uceInfo", memoryErrorsType}, {"", "aicoreErrType", enum("aclrtAicoreErrorType")},
	}}
	errorInfoType = &Type{Kind: Record, C: "aclrtErrorInfo", Fields: []Field{
		{"", "tryRepair", uint8Type}, {"", "hasDetail", uint8Type}, {"", "reserved", array(uint8Type, 2)},
		{"", "errorType", enum("aclrtErrorType")}, {"", "detail", errorDetailType},
	}}
)

func cOnlyFunctions() []Func {
	return append([]Func{{
		CName:  "aclrtLaunchHostFunc",
		Params: []Param{streamParam, {"fn", hostFuncType, "called as fn(args)"}, {"args", userDataType, "any pointer"}},
		Doc: "Queues a call of fn, and holds the stream until it returns. It runs on a thread of the library's, unless " +
			"aclrtSubscribeHostFunc has named another. A stream cannot have both host functions and callbacks.",
		run: launchHostFunc,
	}, {
		CName:  "aclrtSubscribeHostFunc",
		Params: []Param{hostThreadParam, streamParam},
		Doc:    "Names the thread that runs a stream's host functions.",
		run: func(c *Call) (Value, error) {
			return done(c.subscribeHostFuncs(runtime.Thread(c.word(0)), c.stream(1)))
		},
	}, {
		CName:  "aclrtUnSubscribeHostFunc",
		Params: []Param{hostThreadParam, streamParam},
		Doc:    "Undoes aclrtSubscribeHostFunc.",
		run:    unsubscribe,
	}, {
		CName:  "aclrtProcessHostFunc",
		Params: []Param{timeoutParam},
		Doc:    "Like aclrtProcessReport, for host functions.",
		idle:   idleReports,
		run:    processReport,
	}, {
		CName:   "aclrtStreamGetFlags",
		Results: []Result{{"flags", uint32Type}},
		Params:  []Param{streamParam},
		Doc:     "Returns the flags that the stream was created with.",
		run:     func(c *Call) (Value, error) { return c.streamSetting(createdFlags) },
	}, {
		CName:   "aclrtStreamGetPriority",
		Results: []Result{{"priority", uint32Type}},
		Params:  []Param{streamParam},
		Doc:     "Returns the priority that the stream was created with.",
		run:     func(c *Call) (Value, error) { return c.streamSetting(createdPriority) },
	}, {
		CName:   "aclsysGetVersionNum",
		Results: []Result{{"version", int32Type}},
		Params:  []Param{{"package_name", writableTextType, "the name of a CANN package, such as \"runtime\""}},
		Doc:     "Returns the CANN release whose rules aclsh follows, as major * 10000000 + minor * 100000.",
		run: func(*Call) (Value, error) {
			major, _ := strconv.Atoi(cannMajor)
			minor, _ := strconv.Atoi(cannMinor)
			return integer(major*10_000_000 + minor*100_000), nil
		},
	}, {
		CName:   "aclrtCheckArchCompatibility",
		Results: []Result{{"compatible", int32Type}},
		Params:  []Param{{"soc_version", textType, "the name of a chip"}},
		Doc:     "Returns 1 if the name is that of the product's chip or of another grade of it, such as Ascend910B1 for Ascend910B3.",
		run:     func(c *Call) (Value, error) { return flag(chipFamily(c.text(0)) == chipFamily(c.profile.SoC), nil) },
	}, {
		CName:   "aclrtGetDeviceCapability",
		Results: []Result{{"supported", int32Type}},
		Params:  []Param{deviceParam, {"feature", enum("aclrtDevFeatureType"), "an ACL_FEATURE constant"}},
		Doc:     "Returns 0: these features belong to captured graphs and to queues between processes, which aclsh lacks.",
		run:     func(c *Call) (Value, error) { return number(0, c.checkDevice(0)) },
	}, {
		CName:   "aclrtGetResInCurrentThread",
		Results: []Result{{"cores", uint32Type}},
		Params:  []Param{{"type", enum("aclrtDevResLimitType"), "ACL_RT_DEV_RES_CUBE_CORE (0) or ACL_RT_DEV_RES_VECTOR_CORE (1)"}},
		Doc:     "Returns how many cores of a kind the thread may use. That is all of them, as aclsh has no call that rations them.",
		run: func(c *Call) (Value, error) {
			chip, err := c.chip()
			if err != nil {
				return done(err)
			}
			if c.int(0) == 0 {
				return integer(chip.AICores), nil
			}
			return number(chip.VectorCores, c.within(0, 0, 1, runtime.ErrInvalidValue))
		},
	}, {
		CName:   "aclrtGetErrorVerbose",
		Results: []Result{{"info", errorInfoType}},
		Params:  []Param{deviceParam},
		Doc:     "Returns ACL_RT_NO_ERROR: it tells of faults in the hardware, and aclsh's has none.",
		run:     func(c *Call) (Value, error) { return errorInfoType.zero(), c.checkDevice(0) },
	}}, copyBatchFunctions()...)
}

// chipFamily drops the grade that follows a chip's letter.
func chipFamily(soc string) string {
	if family := strings.TrimRight(soc, "0123456789-"); family != "Ascend" {
		return family
	}
	return soc
}

func (c *Call) subscribeHostFuncs(thread runtime.Thread, stream runtime.Stream) error {
	err := c.sys.Subscribe(thread, stream)
	if err == nil {
		c.attributes[attribute{stream, hasHostFuncs}] = 1
	}
	return err
}

func launchHostFunc(c *Call) (Value, error) {
	// A thread serves one device, so each helper is tried in turn.
	stream, err := c.stream(0), error(runtime.ErrThreadSubscribe)
	for n := 0; n <= c.sys.DeviceCount() && errors.Is(err, runtime.ErrThreadSubscribe); n++ {
		thread := c.Caller.HelperThread(n)
		if thread == 0 {
			return done(failure(runtime.ErrNoMemory, "the thread for host functions cannot be started"))
		}
		err = c.subscribeHostFuncs(thread, stream)
	}
	switch {
	case !errors.Is(err, runtime.ErrStreamSubscribe):
	case c.attributes[attribute{stream, hasHostFuncs}] == 0:
		err = advise(failure(runtime.ErrStreamSubscribe, "the stream has a thread for callbacks, and so cannot have host functions"), "use aclrtLaunchCallback")
	default:
		err = nil
	}
	if err != nil {
		return done(err)
	}
	return done(c.queueCallback(c.In[1], c.In[2], true, stream))
}
