package driver

// A proc is a function of the driver.
type proc int

const (
	cuCtxDisablePeerAccess proc = iota
	cuCtxEnablePeerAccess
	cuCtxSetCurrent
	cuDeviceCanAccessPeer
	cuDeviceGet
	cuDeviceGetAttribute
	cuDeviceGetCount
	cuDeviceGetName
	cuDevicePrimaryCtxRelease
	cuDevicePrimaryCtxRetain
	cuEventCreate
	cuEventDestroy
	cuEventElapsedTime
	cuEventQuery
	cuEventRecord
	cuGetErrorName
	cuGetErrorString
	cuInit
	cuLaunchKernel
	cuMemAlloc
	cuMemAllocManaged
	cuMemFree
	cuMemFreeHost
	cuMemGetInfo
	cuMemHostAlloc
	cuMemHostGetDevicePointer
	cuMemHostRegister
	cuMemHostUnregister
	cuMemPrefetchAsync
	cuMemcpy2DAsync
	cuMemcpyAsync
	cuMemsetD8Async
	cuModuleGetFunction
	cuModuleLoadDataEx
	cuModuleUnload
	cuStreamAttachMemAsync
	cuStreamCreate
	cuStreamDestroy
	cuStreamQuery
	cuStreamWaitEvent
	procCount
)

// procNames holds the exported symbols. A driver keeps every old version of a
// function, so these are the oldest that take 64-bit sizes.
var procNames = [procCount]string{
	cuCtxDisablePeerAccess:    "cuCtxDisablePeerAccess",
	cuCtxEnablePeerAccess:     "cuCtxEnablePeerAccess",
	cuCtxSetCurrent:           "cuCtxSetCurrent",
	cuDeviceCanAccessPeer:     "cuDeviceCanAccessPeer",
	cuDeviceGet:               "cuDeviceGet",
	cuDeviceGetAttribute:      "cuDeviceGetAttribute",
	cuDeviceGetCount:          "cuDeviceGetCount",
	cuDeviceGetName:           "cuDeviceGetName",
	cuDevicePrimaryCtxRelease: "cuDevicePrimaryCtxRelease",
	cuDevicePrimaryCtxRetain:  "cuDevicePrimaryCtxRetain",
	cuEventCreate:             "cuEventCreate",
	cuEventDestroy:            "cuEventDestroy_v2",
	cuEventElapsedTime:        "cuEventElapsedTime",
	cuEventQuery:              "cuEventQuery",
	cuEventRecord:             "cuEventRecord",
	cuGetErrorName:            "cuGetErrorName",
	cuGetErrorString:          "cuGetErrorString",
	cuInit:                    "cuInit",
	cuLaunchKernel:            "cuLaunchKernel",
	cuMemAlloc:                "cuMemAlloc_v2",
	cuMemAllocManaged:         "cuMemAllocManaged",
	cuMemFree:                 "cuMemFree_v2",
	cuMemFreeHost:             "cuMemFreeHost",
	cuMemGetInfo:              "cuMemGetInfo_v2",
	cuMemHostAlloc:            "cuMemHostAlloc",
	cuMemHostGetDevicePointer: "cuMemHostGetDevicePointer_v2",
	cuMemHostRegister:         "cuMemHostRegister_v2",
	cuMemHostUnregister:       "cuMemHostUnregister",
	cuMemPrefetchAsync:        "cuMemPrefetchAsync",
	cuMemcpy2DAsync:           "cuMemcpy2DAsync_v2",
	cuMemcpyAsync:             "cuMemcpyAsync",
	cuMemsetD8Async:           "cuMemsetD8Async",
	cuModuleGetFunction:       "cuModuleGetFunction",
	cuModuleLoadDataEx:        "cuModuleLoadDataEx",
	cuModuleUnload:            "cuModuleUnload",
	cuStreamAttachMemAsync:    "cuStreamAttachMemAsync",
	cuStreamCreate:            "cuStreamCreate",
	cuStreamDestroy:           "cuStreamDestroy_v2",
	cuStreamQuery:             "cuStreamQuery",
	cuStreamWaitEvent:         "cuStreamWaitEvent",
}
