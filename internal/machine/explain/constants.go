package explain

// An Enum is a set of constants that answer the same question.
type Enum struct {
	Name      string // the C type, where the vendor's headers have one
	Meaning   string
	Constants []Constant
}

// A Constant is a name from the vendor's C headers. pyACL exports none of
// them, yet its manual uses them without defining them.
type Constant struct {
	Name  string
	Value int
}

// Enums lists every constant. Callers must not change it.
var Enums = append(runtimeEnums, modelEnums...)

var runtimeEnums = []Enum{
	{"aclrtMemcpyKind", "the direction of a copy", []Constant{
		{"ACL_MEMCPY_HOST_TO_HOST", 0}, {"ACL_MEMCPY_HOST_TO_DEVICE", 1}, {"ACL_MEMCPY_DEVICE_TO_HOST", 2},
		{"ACL_MEMCPY_DEVICE_TO_DEVICE", 3}, {"ACL_MEMCPY_DEFAULT", 4}, {"ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE", 5},
		{"ACL_MEMCPY_INNER_DEVICE_TO_DEVICE", 6}, {"ACL_MEMCPY_INTER_DEVICE_TO_DEVICE", 7},
	}},
	{"aclrtMemMallocPolicy", "the page policy of a device allocation", []Constant{
		{"ACL_MEM_MALLOC_HUGE_FIRST", 0}, {"ACL_MEM_MALLOC_HUGE_ONLY", 1}, {"ACL_MEM_MALLOC_NORMAL_ONLY", 2},
		{"ACL_MEM_MALLOC_HUGE_FIRST_P2P", 3}, {"ACL_MEM_MALLOC_HUGE_ONLY_P2P", 4},
		{"ACL_MEM_MALLOC_NORMAL_ONLY_P2P", 5}, {"ACL_MEM_MALLOC_HUGE1G_ONLY", 6},
		{"ACL_MEM_MALLOC_HUGE1G_ONLY_P2P", 7}, {"ACL_MEM_TYPE_LOW_BAND_WIDTH", 256},
		{"ACL_MEM_TYPE_HIGH_BAND_WIDTH", 4096}, {"ACL_MEM_ACCESS_USER_SPACE_READONLY", 1048576},
	}},
	{"aclDataType", "an element type", []Constant{
		{"ACL_DT_UNDEFINED", -1}, {"ACL_FLOAT", 0}, {"ACL_FLOAT16", 1}, {"ACL_INT8", 2}, {"ACL_INT32", 3},
		{"ACL_UINT8", 4}, {"ACL_INT16", 6}, {"ACL_UINT16", 7}, {"ACL_UINT32", 8}, {"ACL_INT64", 9},
		{"ACL_UINT64", 10}, {"ACL_DOUBLE", 11}, {"ACL_BOOL", 12}, {"ACL_STRING", 13}, {"ACL_COMPLEX64", 16},
		{"ACL_COMPLEX128", 17}, {"ACL_BF16", 27}, {"ACL_INT4", 29}, {"ACL_UINT1", 30}, {"ACL_COMPLEX32", 33},
		{"ACL_HIFLOAT8", 34}, {"ACL_FLOAT8_E5M2", 35}, {"ACL_FLOAT8_E4M3FN", 36}, {"ACL_FLOAT8_E8M0", 37},
		{"ACL_FLOAT6_E3M2", 38}, {"ACL_FLOAT6_E2M3", 39}, {"ACL_FLOAT4_E2M1", 40}, {"ACL_FLOAT4_E1M2", 41},
	}},
	{"aclrtReduceKind", "the operation of reduce_async", []Constant{
		{"ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM", 10}, {"ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX", 11},
		{"ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN", 12}, {"ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL", 13},
	}},
	{"aclrtRunMode", "where the program runs", []Constant{
		{"ACL_DEVICE", 0}, {"ACL_HOST", 1},
	}},
	{"aclrtMemAttr", "the memory that get_mem_info asks about", []Constant{
		{"ACL_DDR_MEM", 0}, {"ACL_HBM_MEM", 1}, {"ACL_DDR_MEM_HUGE", 2}, {"ACL_DDR_MEM_NORMAL", 3},
		{"ACL_HBM_MEM_HUGE", 4}, {"ACL_HBM_MEM_NORMAL", 5}, {"ACL_DDR_MEM_P2P_HUGE", 6},
		{"ACL_DDR_MEM_P2P_NORMAL", 7}, {"ACL_HBM_MEM_P2P_HUGE", 8}, {"ACL_HBM_MEM_P2P_NORMAL", 9},
		{"ACL_HBM_MEM_HUGE1G", 10}, {"ACL_HBM_MEM_P2P_HUGE1G", 11}, {"ACL_MEM_NORMAL", 12}, {"ACL_MEM_HUGE", 13},
		{"ACL_MEM_HUGE1G", 14}, {"ACL_MEM_P2P_NORMAL", 15}, {"ACL_MEM_P2P_HUGE", 16}, {"ACL_MEM_P2P_HUGE1G", 17},
	}},
	{"aclrtEventRecordedStatus", "the answer of query_event_status", []Constant{
		{"ACL_EVENT_RECORDED_STATUS_NOT_READY", 0}, {"ACL_EVENT_RECORDED_STATUS_COMPLETE", 1},
	}},
	{"aclrtEventStatus", "the answer of query_event", []Constant{
		{"ACL_EVENT_STATUS_COMPLETE", 0}, {"ACL_EVENT_STATUS_NOT_READY", 1}, {"ACL_EVENT_STATUS_RESERVED", 2},
	}},
	{"aclrtEventWaitStatus", "the answer of query_event_wait_status", []Constant{
		{"ACL_EVENT_WAIT_STATUS_COMPLETE", 0}, {"ACL_EVENT_WAIT_STATUS_NOT_READY", 1},
		{"ACL_EVENT_WAIT_STATUS_RESERVED", 65535},
	}},
	{"aclrtStreamStatus", "the answer of stream_query", []Constant{
		{"ACL_STREAM_STATUS_COMPLETE", 0}, {"ACL_STREAM_STATUS_NOT_READY", 1}, {"ACL_STREAM_STATUS_RESERVED", 65535},
	}},
	{"aclrtCallbackBlockType", "whether a callback holds its stream", []Constant{
		{"ACL_CALLBACK_NO_BLOCK", 0}, {"ACL_CALLBACK_BLOCK", 1},
	}},
	{"aclLogLevel", "the level of an app_log line", []Constant{
		{"ACL_DEBUG", 0}, {"ACL_INFO", 1}, {"ACL_WARNING", 2}, {"ACL_ERROR", 3},
	}},
	{"aclFormat", "the layout of a tensor", []Constant{
		{"ACL_FORMAT_UNDEFINED", -1}, {"ACL_FORMAT_NCHW", 0}, {"ACL_FORMAT_NHWC", 1}, {"ACL_FORMAT_ND", 2},
		{"ACL_FORMAT_NC1HWC0", 3}, {"ACL_FORMAT_FRACTAL_Z", 4}, {"ACL_FORMAT_NC1HWC0_C04", 12},
		{"ACL_FORMAT_HWCN", 16}, {"ACL_FORMAT_NDHWC", 27}, {"ACL_FORMAT_FRACTAL_NZ", 29}, {"ACL_FORMAT_NCDHW", 30},
		{"ACL_FORMAT_NDC1HWC0", 32}, {"ACL_FRACTAL_Z_3D", 33}, {"ACL_FORMAT_NC", 35}, {"ACL_FORMAT_NCL", 47},
		{"ACL_FORMAT_FRACTAL_NZ_C0_16", 50}, {"ACL_FORMAT_FRACTAL_NZ_C0_32", 51}, {"ACL_FORMAT_FRACTAL_NZ_C0_2", 52},
		{"ACL_FORMAT_FRACTAL_NZ_C0_4", 53}, {"ACL_FORMAT_FRACTAL_NZ_C0_8", 54},
	}},
	{"aclMemType", "where a tensor lives", []Constant{
		{"ACL_MEMTYPE_DEVICE", 0}, {"ACL_MEMTYPE_HOST", 1}, {"ACL_MEMTYPE_HOST_COMPILE_INDEPENDENT", 2},
	}},
	{"aclrtFloatOverflowMode", "what a float overflow gives", []Constant{
		{"ACL_RT_OVERFLOW_MODE_SATURATION", 0}, {"ACL_RT_OVERFLOW_MODE_INFNAN", 1},
		{"ACL_RT_OVERFLOW_MODE_UNDEF", 2},
	}},
	{"aclrtLastErrLevel", "the scope of get_last_error", []Constant{
		{"ACL_RT_THREAD_LEVEL", 0},
	}},
	{"aclrtDeviceStatus", "the answer of query_device_status", []Constant{
		{"ACL_RT_DEVICE_STATUS_NORMAL", 0}, {"ACL_RT_DEVICE_STATUS_ABNORMAL", 1},
		{"ACL_RT_DEVICE_STATUS_END", 65535},
	}},
	{"aclDeviceInfo", "a question for acl.get_device_capability", []Constant{
		{"ACL_DEVICE_INFO_UNDEFINED", -1}, {"ACL_DEVICE_INFO_AI_CORE_NUM", 0},
		{"ACL_DEVICE_INFO_VECTOR_CORE_NUM", 1}, {"ACL_DEVICE_INFO_L2_SIZE", 2},
	}},
	{"aclrtDevAttr", "a question for get_device_info", []Constant{
		{"ACL_DEV_ATTR_AICPU_CORE_NUM", 1}, {"ACL_DEV_ATTR_AICORE_CORE_NUM", 101},
		{"ACL_DEV_ATTR_CUBE_CORE_NUM", 102}, {"ACL_DEV_ATTR_VECTOR_CORE_NUM", 201}, {"ACL_DEV_ATTR_WARP_SIZE", 202},
		{"ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE", 203}, {"ACL_DEV_ATTR_LOCAL_MEM_PER_VECTOR_CORE", 204},
		{"ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE", 204}, {"ACL_DEV_ATTR_MAX_GRID_DIM_X", 205},
		{"ACL_DEV_ATTR_MAX_GRID_DIM_Y", 206}, {"ACL_DEV_ATTR_MAX_GRID_DIM_Z", 207},
		{"ACL_DEV_ATTR_MAX_BLOCK_PER_GRID", 208}, {"ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK", 209},
		{"ACL_DEV_ATTR_MAX_BLOCK_DIM_X", 210}, {"ACL_DEV_ATTR_MAX_BLOCK_DIM_Y", 211},
		{"ACL_DEV_ATTR_MAX_BLOCK_DIM_Z", 212}, {"ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE", 301},
		{"ACL_DEV_ATTR_L2_CACHE_SIZE", 302}, {"ACL_DEV_ATTR_SMP_ID", 401}, {"ACL_DEV_ATTR_PHY_CHIP_ID", 402},
		{"ACL_DEV_ATTR_SUPER_POD_DEVIDE_ID", 403}, {"ACL_DEV_ATTR_SUPER_POD_DEVICE_ID", 403}, //nolint:misspell // the vendor has both
		{"ACL_DEV_ATTR_SUPER_POD_SERVER_ID", 404}, {"ACL_DEV_ATTR_SUPER_POD_ID", 405},
		{"ACL_DEV_ATTR_CUST_OP_PRIVILEGE", 406}, {"ACL_DEV_ATTR_MAINBOARD_ID", 407},
		{"ACL_DEV_ATTR_HD_CONNECT_TYPE", 408}, {"ACL_DEV_ATTR_DEVICE_FORM_FACTOR", 409},
		{"ACL_DEV_ATTR_IS_VIRTUAL", 501}, {"ACL_DEV_ATTR_NPU_ARCH", 601},
	}},
	{"aclrtDevFeatureType", "a question for acl.rt.get_device_capability", []Constant{
		{"ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV", 1}, {"ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV", 21},
	}},
	{"aclrtMemAccessFlags", "what a device may do with mapped memory", []Constant{
		{"ACL_RT_MEM_ACCESS_FLAGS_NONE", 0}, {"ACL_RT_MEM_ACCESS_FLAGS_READ", 1}, {"ACL_RT_MEM_ACCESS_FLAGS_READWRITE", 3},
	}},
	{"aclrtErrorType", "a fault of the hardware", []Constant{
		{"ACL_RT_NO_ERROR", 0}, {"ACL_RT_ERROR_MEMORY", 1}, {"ACL_RT_ERROR_L2", 2}, {"ACL_RT_ERROR_AICORE", 3},
		{"ACL_RT_ERROR_LINK", 4}, {"ACL_RT_ERROR_L3_PORT", 5}, {"ACL_RT_ERROR_OTHERS", 65535},
	}},
	{"aclrtAicoreErrorType", "a fault of a core", []Constant{
		{"ACL_RT_AICORE_ERROR_UNKNOWN", 0}, {"ACL_RT_AICORE_ERROR_SW", 1}, {"ACL_RT_AICORE_ERROR_HW_LOCAL", 2},
	}},
	{"aclrtDevResLimitType", "a kind of core that can be rationed", []Constant{
		{"ACL_RT_DEV_RES_CUBE_CORE", 0}, {"ACL_RT_DEV_RES_VECTOR_CORE", 1},
	}},
	{"aclrtDeviceLimit", "a device limit", []Constant{
		{"ACL_RT_DEV_LIMIT_SIMT_STACK_SIZE", 0}, {"ACL_RT_DEV_LIMIT_SIMT_DVG_WARP_STACK_SIZE", 1},
		{"ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE", 2}, {"ACL_RT_DEV_LIMIT_SIMD_PRINTF_FIFO_SIZE_PER_CORE", 3},
		{"ACL_RT_DEV_LIMIT_SIMT_PRINTF_FIFO_SIZE", 4},
	}},
	{"aclrtTsId", "a task scheduler", []Constant{
		{"ACL_TS_ID_AICORE", 0}, {"ACL_TS_ID_AIVECTOR", 1}, {"ACL_TS_ID_RESERVED", 2},
	}},
	{"aclSysParamOpt", "a system option", []Constant{
		{"ACL_OPT_DETERMINISTIC", 0}, {"ACL_OPT_ENABLE_DEBUG_KERNEL", 1}, {"ACL_OPT_STRONG_CONSISTENCY", 2},
		{"ACL_OPT_ENABLE_KERNEL_EARLY_START", 3},
	}},
	{"aclCannAttr", "a question for get_cann_attribute", []Constant{
		{"ACL_CANN_ATTR_UNDEFINED", -1}, {"ACL_CANN_ATTR_INF_NAN", 0}, {"ACL_CANN_ATTR_BF16", 1},
		{"ACL_CANN_ATTR_JIT_COMPILE", 2},
	}},
	{"aclCANNPackageName", "a package of the CANN toolkit", []Constant{
		{"ACL_PKG_NAME_CANN", 0}, {"ACL_PKG_NAME_RUNTIME", 1}, {"ACL_PKG_NAME_COMPILER", 2},
		{"ACL_PKG_NAME_HCCL", 3}, {"ACL_PKG_NAME_TOOLKIT", 4}, {"ACL_PKG_NAME_OPP", 5},
		{"ACL_PKG_NAME_OPP_KERNEL", 6}, {"ACL_PKG_NAME_DRIVER", 7},
	}},
	{"aclrtStreamAttr", "a stream attribute", []Constant{
		{"ACL_STREAM_ATTR_FAILURE_MODE", 1}, {"ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK", 2},
		{"ACL_STREAM_ATTR_USER_CUSTOM_TAG", 3}, {"ACL_STREAM_ATTR_CACHE_OP_INFO", 4},
		{"ACL_STREAM_ATTR_PRIORITY", 5},
	}},
	{"aclrtMemLocationType", "where memory lives", []Constant{
		{"ACL_MEM_LOCATION_TYPE_HOST", 0}, {"ACL_MEM_LOCATION_TYPE_DEVICE", 1},
		{"ACL_MEM_LOCATION_TYPE_UNREGISTERED", 2}, {"ACL_MEM_LOCATION_TYPE_MANAGED", 3},
		{"ACL_MEM_LOCATION_TYPE_HOST_NUMA", 4},
	}},
	{"aclrtHostRegisterType", "how host_register maps memory", []Constant{
		{"ACL_HOST_REGISTER_MAPPED", 0}, {"ACL_HOST_REGISTER_IOMEMORY", 4}, {"ACL_HOST_REGISTER_READONLY", 8},
	}},
	{"aclrtMallocAttrType", "an attribute of an allocation", []Constant{
		{"ACL_RT_MEM_ATTR_RSV", 0}, {"ACL_RT_MEM_ATTR_MODULE_ID", 1}, {"ACL_RT_MEM_ATTR_DEVICE_ID", 2},
		{"ACL_RT_MEM_ATTR_VA_FLAG", 3},
	}},
	{"aclrtMemAllocationType", "a kind of physical allocation", []Constant{
		{"ACL_MEM_ALLOCATION_TYPE_PINNED", 0},
	}},
	{"aclrtMemHandleType", "a kind of shareable memory handle", []Constant{
		{"ACL_MEM_HANDLE_TYPE_NONE", 0}, {"ACL_MEM_HANDLE_TYPE_POSIX", 2},
	}},
	{"aclrtMemGranularityOptions", "which granularity is asked for", []Constant{
		{"ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM", 0}, {"ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED", 1},
		{"ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF", 65535},
	}},
	{"aclrtCmoType", "a cache operation", []Constant{
		{"ACL_RT_CMO_TYPE_PREFETCH", 0}, {"ACL_RT_CMO_TYPE_WRITEBACK", 1}, {"ACL_RT_CMO_TYPE_INVALID", 2},
		{"ACL_RT_CMO_TYPE_FLUSH", 3},
	}},
	{"aclrtGroupAttr", "an attribute of a compute group", []Constant{
		{"ACL_GROUP_AICORE_INT", 0}, {"ACL_GROUP_AIV_INT", 1}, {"ACL_GROUP_AIC_INT", 2},
		{"ACL_GROUP_SDMANUM_INT", 3}, {"ACL_GROUP_ASQNUM_INT", 4}, {"ACL_GROUP_GROUPID_INT", 5},
	}},
	{"aclrtBinaryLoadOptionType", "an option for loading a kernel binary", []Constant{
		{"ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD", 1}, {"ACL_RT_BINARY_LOAD_OPT_LAZY_MAGIC", 2},
		{"ACL_RT_BINARY_LOAD_OPT_MAGIC", 2}, {"ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE", 3},
	}},
	{"aclrtLaunchKernelAttrId", "an attribute of a kernel launch", []Constant{
		{"ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE", 1}, {"ACL_RT_LAUNCH_KERNEL_ATTR_LOCAL_MEMORY_SIZE", 2},
		{"ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE", 2}, {"ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE", 3},
		{"ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET", 4}, {"ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH", 5},
		{"ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP", 6}, {"ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT", 7},
		{"ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US", 8}, {"ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING", 9},
	}},
	{"device_feature_result", "the answer of acl.rt.get_device_capability", []Constant{
		{"ACL_DEV_FEATURE_SUPPORT", 1}, {"ACL_DEV_FEATURE_NOT_SUPPORT", 0},
	}},
	{"device_topology", "a kind of link between devices", []Constant{
		{"ACL_RT_DEVS_TOPOLOGY_HCCS", 1}, {"ACL_RT_DEVS_TOPOLOGY_PIX", 2}, {"ACL_RT_DEVS_TOPOLOGY_PIB", 4},
		{"ACL_RT_DEVS_TOPOLOGY_PHB", 8}, {"ACL_RT_DEVS_TOPOLOGY_SYS", 16}, {"ACL_RT_DEVS_TOPOLOGY_SIO", 32},
		{"ACL_RT_DEVS_TOPOLOGY_HCCS_SW", 64},
	}},
	{"event_flag", "a flag of a new event", []Constant{
		{"ACL_EVENT_SYNC", 1}, {"ACL_EVENT_CAPTURE_STREAM_PROGRESS", 2}, {"ACL_EVENT_TIME_LINE", 8},
		{"ACL_EVENT_DEVICE_USE_ONLY", 16}, {"ACL_EVENT_EXTERNAL", 32}, {"ACL_EVENT_IPC", 64},
	}},
	{"host_register_flag", "a flag of host_register_v2", []Constant{
		{"ACL_HOST_REG_MAPPED", 2}, {"ACL_HOST_REG_IOMEMORY", 4}, {"ACL_HOST_REG_READONLY", 8},
		{"ACL_HOST_REG_PINNED", 268435456},
	}},
	{"ipc_flag", "a flag for sharing between processes", []Constant{
		{"ACL_RT_NOTIFY_EXPORT_FLAG_DEFAULT", 0}, {"ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION", 2},
		{"ACL_RT_NOTIFY_IMPORT_FLAG_DEFAULT", 0}, {"ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS", 2},
		{"ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT", 0}, {"ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION", 1},
		{"ACL_RT_IPC_MEM_IMPORT_FLAG_DEFAULT", 0}, {"ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS", 1},
		{"ACL_RT_VMM_EXPORT_FLAG_DEFAULT", 0}, {"ACL_RT_VMM_EXPORT_FLAG_DISABLE_PID_VALIDATION", 1},
	}},
	{"notify_flag", "a flag of create_notify", []Constant{
		{"ACL_NOTIFY_DEFAULT", 0}, {"ACL_NOTIFY_DEVICE_USE_ONLY", 1},
	}},
	{"stream_failure_mode", "what a stream does after a failed task", []Constant{
		{"ACL_CONTINUE_ON_FAILURE", 0}, {"ACL_STOP_ON_FAILURE", 1},
	}},
	{"stream_flag", "a flag of create_stream_with_config", []Constant{
		{"ACL_STREAM_FAST_LAUNCH", 1}, {"ACL_STREAM_FAST_SYNC", 2}, {"ACL_STREAM_PERSISTENT", 4},
		{"ACL_STREAM_HUGE", 8}, {"ACL_STREAM_CPU_SCHEDULE", 16}, {"ACL_STREAM_DEVICE_USE_ONLY", 32},
	}},
	{"value_wait_flag", "the comparison of value_wait", []Constant{
		{"ACL_STREAM_WAIT_VALUE_GEQ", 0}, {"ACL_STREAM_WAIT_VALUE_EQ", 1}, {"ACL_STREAM_WAIT_VALUE_AND", 2},
		{"ACL_STREAM_WAIT_VALUE_NOR", 3},
	}},
	{"aclTransType", "whether a matrix is transposed", []Constant{
		{"ACL_TRANS_N", 0}, {"ACL_TRANS_T", 1}, {"ACL_TRANS_NZ", 2}, {"ACL_TRANS_NZ_T", 3},
	}},
	{"aclComputeType", "the precision of a matrix product", []Constant{
		{"ACL_COMPUTE_HIGH_PRECISION", 0}, {"ACL_COMPUTE_LOW_PRECISION", 1},
	}},
	{"numpy_type", "a NumPy type number, for ptr_to_numpy", []Constant{
		{"NPY_BOOL", 0}, {"NPY_BYTE", 1}, {"NPY_UBYTE", 2}, {"NPY_SHORT", 3}, {"NPY_USHORT", 4}, {"NPY_INT", 5},
		{"NPY_UINT", 6}, {"NPY_LONG", 7}, {"NPY_ULONG", 8}, {"NPY_LONGLONG", 9}, {"NPY_ULONGLONG", 10},
		{"NPY_FLOAT32", 11}, {"NPY_DOUBLE", 12}, {"NPY_HALF", 23},
	}},
	{"aclError", "the return code of a call that worked", []Constant{
		{"ACL_SUCCESS", 0}, {"ACL_ERROR_NONE", 0},
	}},
}
