package explain

import "math"

// InputNames lists the vendor's constants that are strings: the names of the
// inputs that its compiler adds to a model. Callers must not change it.
var InputNames = []InputName{
	{"ACL_DYNAMIC_TENSOR_NAME", "ascend_mbatch_shape_data", "the input that holds a model's gear"},
	{"ACL_DYNAMIC_AIPP_NAME", "ascend_dynamic_aipp_data", "the input that holds dynamic AIPP parameters"},
}

// An InputName is a constant whose value is a string.
type InputName struct{ Name, Value, Meaning string }

// modelEnums are the constants of acl.mdl and acl.media.
var modelEnums = []Enum{
	{"aclAippInputFormat", "the format of a picture that AIPP reads", []Constant{
		{"ACL_YUV420SP_U8", 1}, {"ACL_XRGB8888_U8", 2}, {"ACL_RGB888_U8", 3}, {"ACL_YUV400_U8", 4},
		{"ACL_NC1HWC0DI_FP16", 5}, {"ACL_NC1HWC0DI_S8", 6}, {"ACL_ARGB8888_U8", 7}, {"ACL_YUYV_U8", 8},
		{"ACL_YUV422SP_U8", 9}, {"ACL_AYUV444_U8", 10}, {"ACL_RAW10", 11}, {"ACL_RAW12", 12}, {"ACL_RAW16", 13},
		{"ACL_RAW24", 14}, {"ACL_AIPP_RESERVED", 65535},
	}},
	{"aclmdlConfigAttr", "an option of load_with_config", []Constant{
		{"ACL_MDL_PRIORITY_INT32", 0}, {"ACL_MDL_LOAD_TYPE_SIZET", 1}, {"ACL_MDL_PATH_PTR", 2},
		{"ACL_MDL_MEM_ADDR_PTR", 3}, {"ACL_MDL_MEM_SIZET", 4}, {"ACL_MDL_WEIGHT_ADDR_PTR", 5},
		{"ACL_MDL_WEIGHT_SIZET", 6}, {"ACL_MDL_WORKSPACE_ADDR_PTR", 7}, {"ACL_MDL_WORKSPACE_SIZET", 8},
		{"ACL_MDL_INPUTQ_NUM_SIZET", 9}, {"ACL_MDL_INPUTQ_ADDR_PTR", 10}, {"ACL_MDL_OUTPUTQ_NUM_SIZET", 11},
		{"ACL_MDL_OUTPUTQ_ADDR_PTR", 12}, {"ACL_MDL_WORKSPACE_MEM_OPTIMIZE", 13}, {"ACL_MDL_WEIGHT_PATH_PTR", 14},
		{"ACL_MDL_MODEL_DESC_PTR", 15}, {"ACL_MDL_MODEL_DESC_SIZET", 16}, {"ACL_MDL_KERNEL_PTR", 17},
		{"ACL_MDL_KERNEL_SIZET", 18}, {"ACL_MDL_KERNEL_ARGS_PTR", 19}, {"ACL_MDL_KERNEL_ARGS_SIZET", 20},
		{"ACL_MDL_STATIC_TASK_PTR", 21}, {"ACL_MDL_STATIC_TASK_SIZET", 22}, {"ACL_MDL_DYNAMIC_TASK_PTR", 23},
		{"ACL_MDL_DYNAMIC_TASK_SIZET", 24}, {"ACL_MDL_MEM_MALLOC_POLICY_SIZET", 25}, {"ACL_MDL_FIFO_PTR", 26},
		{"ACL_MDL_FIFO_SIZET", 27}, {"ACL_MDL_WITHOUT_GRAPH_INT32", 28}, {"ACL_NPU_PERF_MODE", 29},
		{"ACL_MDL_RESERVED", 65535},
	}},
	{"aclmdlExecConfigAttr", "an option of execute_v2", []Constant{
		{"ACL_MDL_STREAM_SYNC_TIMEOUT", 0}, {"ACL_MDL_EVENT_SYNC_TIMEOUT", 1}, {"ACL_MDL_WORK_ADDR_PTR", 2},
		{"ACL_MDL_WORK_SIZET", 3}, {"ACL_MDL_MPAIMID_SIZET", 4}, {"ACL_MDL_AICQOS_SIZET", 5},
		{"ACL_MDL_AICOST_SIZET", 6}, {"ACL_MDL_MEC_TIMETHR_SIZET", 7}, {"ACL_MDL_EXEC_PRIORITY_INT32", 8},
		{"ACL_MDL_NPU_PERF_MODE", 9},
	}},
	{"aclmdlInputAippType", "the kind of AIPP that a model's input has", []Constant{
		{"ACL_DATA_WITHOUT_AIPP", 0}, {"ACL_DATA_WITH_STATIC_AIPP", 1}, {"ACL_DATA_WITH_DYNAMIC_AIPP", 2},
		{"ACL_DYNAMIC_AIPP_NODE", 3},
	}},
	{"model_limit", "a limit of the model calls", []Constant{
		{"ACL_MAX_DIM_CNT", 128}, {"ACL_MAX_TENSOR_NAME_LEN", 128}, {"ACL_MAX_BATCH_NUM", 128}, {"ACL_MAX_HW_NUM", 128},
		{"ACL_MAX_SHAPE_COUNT", 128}, {"ACL_INVALID_NODE_INDEX", min(math.MaxUint32, math.MaxInt)},
	}},
	{"model_load_type", "how load_with_config loads a model", []Constant{
		{"ACL_MDL_LOAD_FROM_FILE", 1}, {"ACL_MDL_LOAD_FROM_FILE_WITH_MEM", 2}, {"ACL_MDL_LOAD_FROM_MEM", 3},
		{"ACL_MDL_LOAD_FROM_MEM_WITH_MEM", 4}, {"ACL_MDL_LOAD_FROM_FILE_WITH_Q", 5},
		{"ACL_MDL_LOAD_FROM_MEM_WITH_Q", 6},
	}},
	{"acldvppPixelFormat", "the layout of a picture", []Constant{
		{"PIXEL_FORMAT_YUV_400", 0}, {"PIXEL_FORMAT_YUV_SEMIPLANAR_420", 1}, {"PIXEL_FORMAT_YVU_SEMIPLANAR_420", 2},
		{"PIXEL_FORMAT_YUV_SEMIPLANAR_422", 3}, {"PIXEL_FORMAT_YVU_SEMIPLANAR_422", 4},
		{"PIXEL_FORMAT_YUV_SEMIPLANAR_444", 5}, {"PIXEL_FORMAT_YVU_SEMIPLANAR_444", 6},
		{"PIXEL_FORMAT_YUYV_PACKED_422", 7}, {"PIXEL_FORMAT_UYVY_PACKED_422", 8}, {"PIXEL_FORMAT_YVYU_PACKED_422", 9},
		{"PIXEL_FORMAT_VYUY_PACKED_422", 10}, {"PIXEL_FORMAT_YUV_PACKED_444", 11}, {"PIXEL_FORMAT_RGB_888", 12},
		{"PIXEL_FORMAT_BGR_888", 13}, {"PIXEL_FORMAT_ARGB_8888", 14}, {"PIXEL_FORMAT_ABGR_8888", 15},
		{"PIXEL_FORMAT_RGBA_8888", 16}, {"PIXEL_FORMAT_BGRA_8888", 17}, {"PIXEL_FORMAT_YUV_SEMI_PLANNER_420_10BIT", 18},
		{"PIXEL_FORMAT_YVU_SEMI_PLANNER_420_10BIT", 19}, {"PIXEL_FORMAT_YVU_PLANAR_420", 20},
		{"PIXEL_FORMAT_YUV_SEMIPLANAR_440", 1000}, {"PIXEL_FORMAT_YVU_SEMIPLANAR_440", 1001},
		{"PIXEL_FORMAT_FLOAT32", 1002}, {"PIXEL_FORMAT_UNKNOWN", 10000},
	}},
	{"acldvppChannelMode", "the work that a media channel takes", []Constant{
		{"DVPP_CHNMODE_VPC", 1}, {"DVPP_CHNMODE_JPEGD", 2}, {"DVPP_CHNMODE_JPEGE", 4}, {"DVPP_CHNMODE_PNGD", 8},
	}},
	{"acldvppBorderType", "how a border is filled", []Constant{
		{"BORDER_CONSTANT", 0}, {"BORDER_REPLICATE", 1}, {"BORDER_REFLECT", 2}, {"BORDER_REFLECT_101", 3},
	}},
	{"acldvppJpegFormat", "the chroma sampling of a JPEG", []Constant{
		{"ACL_JPEG_CSS_444", 0}, {"ACL_JPEG_CSS_422", 1}, {"ACL_JPEG_CSS_420", 2}, {"ACL_JPEG_CSS_GRAY", 3},
		{"ACL_JPEG_CSS_440", 4}, {"ACL_JPEG_CSS_411", 5}, {"ACL_JPEG_CSS_UNKNOWN", 1000},
	}},
	{"acldvppCscMatrix", "the matrix that converts colours", []Constant{
		{"ACL_DVPP_CSC_MATRIX_BT601_WIDE", 0}, {"ACL_DVPP_CSC_MATRIX_BT601_NARROW", 1},
		{"ACL_DVPP_CSC_MATRIX_BT709_WIDE", 2}, {"ACL_DVPP_CSC_MATRIX_BT709_NARROW", 3},
		{"ACL_DVPP_CSC_MATRIX_BT2020_WIDE", 4}, {"ACL_DVPP_CSC_MATRIX_BT2020_NARROW", 5},
	}},
	{"acldvppChannelDescParamType", "a parameter of a media channel", []Constant{
		{"ACL_DVPP_CSC_MATRIX_UINT32", 0}, {"ACL_DVPP_MODE_UINT32", 1}, {"ACL_DVPP_CHANNEL_ID_UINT64", 2},
		{"ACL_DVPP_CHANNEL_HEIGHT_UINT32", 3}, {"ACL_DVPP_CHANNEL_WIDTH_UINT32", 4},
		{"ACL_DVPP_JPEGD_PRECISION_MODE_ENUM", 5},
	}},
}
