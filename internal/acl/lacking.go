package acl

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/machine/explain"
)

// A Status says whether a dotted name such as "acl.rt.memcpy" exists.
type Status int

// The statuses.
const (
	Unknown     Status = iota // pyACL does not have it either
	Implemented               // a module, function or constant of aclsh
	Lacking                   // pyACL has it, and aclsh does not
)

// Lookup returns the status of a name under acl or aclx.
func Lookup(name string) Status {
	module, base := Split(name)
	isConstant := func(c explain.Constant) bool { return c.Name == base }
	_, isModule := FindModule(name)
	switch {
	case isModule, module != "" && Find(name) != nil,
		module == "aclx" && slices.ContainsFunc(ExtensionConstants, isConstant):
		return Implemented
	case strings.HasPrefix(base, "_"):
		return Unknown
	case module == "acl" && listed(lackingTop+lackingModules, base), module == "acl.rt" && listed(lackingRuntime, base):
		return Lacking
	case module == "acl.media" && slices.ContainsFunc(strings.Fields(lackingMedia), func(word string) bool { return strings.Contains(base, word) }):
		return Lacking
	case module == "acl.mdl" && slices.ContainsFunc(strings.Fields(lackingModel), func(word string) bool { return strings.Contains(base, word) }):
		return Lacking
	case module != "" && Lookup(module) == Lacking:
		return Lacking // these hold hundreds of functions, so any name is given the benefit of the doubt
	}
	return Unknown
}

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

// The vendor's names that aclsh leaves out: they need kernel binaries,
// other processes or real hardware to mean anything.
const (
	lackingModules = " op blas prof himpi fv"
	// lackingMedia holds parts of names, since video has a hundred calls.
	lackingMedia = "vdec venc stream_desc hist lut_map"
	// lackingModel does too, for queues, bundles, dumps and the compiled operators.
	lackingModel = "with_q bundle dump op_attr op_desc config execute_v2 aipp"
	lackingTop   = `
	get_device_capability get_tensor_desc_address get_tensor_desc_by_index trans_tensor_desc_format`
	lackingRuntime = `
	set_ts_device set_device_sat_mode get_device_sat_mode
	get_device_capability get_device_res_limit set_device_res_limit reset_device_res_limit device_get_uuid
	device_get_bare_tgid get_overflow_status reset_overflow_status device_set_limit device_get_limit get_devices_topo
	set_stream_overflow_switch get_stream_overflow_switch
	get_stream_res_limit set_stream_res_limit reset_stream_res_limit use_stream_res_in_current_thread
	unuse_stream_res_in_current_thread get_res_in_current_thread get_thread_last_task_id set_op_execute_time_out
	set_op_execute_timeout_v2 get_op_timeout_interval get_op_execute_timeout notify_get_export_key
	notify_set_import_pid notify_import_by_key malloc_for_task_scheduler cmo_async get_mem_uce_info mem_uce_repair
	get_memcpy_desc_size set_memcpy_desc memcpy_async_with_desc
	mem_export_to_shareable_handle
	mem_set_pid_to_shareable_handle mem_import_from_shareable_handle ipc_mem_get_export_key ipc_mem_set_import_pid
	ipc_mem_import_by_key ipc_mem_close allocator_create_desc allocator_destroy_desc allocator_set_obj_to_desc
	allocator_set_alloc_func_to_desc allocator_set_free_func_to_desc allocator_set_alloc_advise_func_to_desc
	allocator_set_get_addr_from_block_func_to_desc allocator_register allocator_unregister set_group get_group_count
	create_group_info destroy_group_info get_all_group_info get_group_info_detail binary_load_from_file
	binary_load_from_data create_binary destroy_binary binary_load binary_unload binary_get_function get_function_addr
	get_function_name register_cpu_func launch_kernel launch_kernel_with_config kernel_args_init
	kernel_args_init_by_user_mem kernel_args_get_mem_size kernel_args_get_handle_mem_size kernel_args_append
	kernel_args_append_place_holder kernel_args_get_place_holder_buffer kernel_args_para_update kernel_args_finalize`
)
