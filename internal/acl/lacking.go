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
	case slices.Contains(lackingIn(module), base):
		return Lacking
	case module != "" && Lookup(module) == Lacking:
		return Lacking // these hold hundreds of functions, so any name is given the benefit of the doubt
	}
	return Unknown
}

// LackingNames lists the full names that [Lookup] knows to be [Lacking], for a
// front end that must answer without this package.
func LackingNames() (names []string) {
	for _, m := range Modules {
		for _, base := range lackingIn(m.Name) {
			if name := m.Name + "." + base; Lookup(name) == Lacking {
				names = append(names, name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// lackingIn returns the names that one module lacks.
func lackingIn(module string) []string {
	if module == "acl.media" {
		return lackingMedia()
	}
	return strings.Fields(map[string]string{
		"acl": lackingTop + " " + lackingModules, "acl.rt": lackingRuntime, "acl.mdl": lackingModel, "acl.op": lackingOp, "acl.blas": lackingBlas,
	}[module])
}

// The vendor's names that aclsh leaves out: they need kernel binaries,
// other processes or real hardware to mean anything.
const (
	lackingModules = "prof himpi fv"
	lackingOp      = "infer_shape create_kernel register_compile_func unregister_compile_func set_kernel_args set_kernel_workspace_sizes update_params"
	lackingBlas    = "gemv_ex hgemv s8gemv create_handle_for_gemv_ex create_handle_for_hgemv create_handle_for_s8gemv"
	lackingModel   = `
	load_from_file_with_q load_from_mem_with_q bundle_load_from_file bundle_load_from_mem bundle_unload bundle_get_model_num
	bundle_get_model_id init_dump set_dump finalize_dump dump_reg_callback dump_unreg_callback get_op_attr create_and_get_op_desc`
	lackingTop = `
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

// lackingMedia returns the names of video, histograms and look-up tables.
func lackingMedia() (names []string) {
	const shared = "thread_id callback entype "
	for _, family := range [...]struct{ prefixes, endings string }{
		{"vdec_ venc_", `create_channel destroy_channel create_channel_desc destroy_channel_desc create_frame_config
			destroy_frame_config send_frame send_skipped_frame get_channel_desc_channel_id set_channel_desc_param get_channel_desc_param`},
		{"vdec_set_channel_desc_ vdec_get_channel_desc_", shared + "channel_id out_pic_format out_pic_width out_pic_height ref_frame_num out_mode bit_depth"},
		{"venc_set_channel_desc_ venc_get_channel_desc_", shared + "pic_format pic_width pic_height key_frame_interval buf_addr buf_size rc_mode src_rate max_bit_rate"},
		{"venc_set_frame_config_ venc_get_frame_config_", "eos force_i_frame"},
		{"dvpp_set_stream_desc_ dvpp_get_stream_desc_", "data size format timestamp ret_code eos"},
		{"dvpp_create_ dvpp_destroy_", "stream_desc hist lut_map"},
		{"dvpp_", "vpc_calc_hist_async vpc_equalize_hist_async clear_hist get_hist_dims get_hist_data get_hist_ret_code get_lut_map_dims get_lut_map_data"},
	} {
		for prefix := range strings.FieldsSeq(family.prefixes) {
			for ending := range strings.FieldsSeq(family.endings) {
				names = append(names, prefix+ending)
			}
		}
	}
	return names
}
