package atc

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// Usage is the text of --help.
const Usage = `aclsh atc makes an .om file from an ONNX model. It takes the vendor's flags, as
--name=value or --name value. The file runs in aclsh, and not on a card.

  --model FILE              the ONNX file
  --framework 5             ONNX; convert other models first, or see aclsh model declare
  --output PATH             writes PATH.om
  --soc_version CHIP        as in Ascend310P3
  --input_shape SHAPES      as in "a:1,3,224,224;b:-1,4"; -1 and 1~8 are dynamic
  --input_format FORMAT     NCHW, NHWC, ND, NCDHW or NDHWC
  --input_fp16_nodes NAMES  inputs that the program gives as fp16, as in "a;b"
  --dynamic_batch_size N    gears, as in "1,2,4"
  --dynamic_image_size HW   gears, as in "224,224;448,448"
  --dynamic_dims DIMS       gears, with a value for each -1, as in "1,16;2,32"
  --out_nodes NODES         the outputs, as in "Conv_4:0;Conv_9:0", or by tensor name
  --output_type TYPE        as in FP16, or "Conv_4:0:FP16"
  --insert_op_conf FILE     an AIPP configuration
  --singleop FILE           single operators, from a JSON file, in place of --model

Flags that only tune the compiler, such as --precision_mode and --log, have no effect.
`

// ErrHelp is the error for arguments that ask for Usage.
var ErrHelp = errors.New("help was asked for")

const (
	usedFlags = `model framework output soc_version input_shape input_shape_range input_format input_fp16_nodes
	dynamic_batch_size dynamic_image_size dynamic_dims out_nodes output_type insert_op_conf singleop
	mode is_input_adjust_hw_layout is_output_adjust_hw_layout`

	// These tune the compiler or its logs. They change speed, or low digits, on a card.
	idleFlags = `weight log precision_mode precision_mode_v2 op_precision_mode op_select_implmode optypelist_for_implmode
	modify_mixlist keep_dtype customize_dtypes save_original_model check_report core_type aicore_num buffer_optimize
	enable_small_channel fusion_switch_file enable_scope_fusion_passes enable_single_stream enable_compress_weight
	compress_weight_conf compression_optimize_conf sparsity auto_tune_mode mdl_bank_path op_bank_path op_debug_level
	op_debug_config debug_dir op_compiler_cache_mode op_compiler_cache_dir disable_reuse_memory display_model_info
	op_name_map host_env_os host_env_cpu deterministic external_weight virtual_type ac_parallel_enable
	tiling_schedule_optimize atomic_clean_policy status_check shape_generalized_build_mode topo_sorting_mode
	quant_dumpable is_weight_clip allow_hf32 oo_level oo_constant_folding oo_dead_code_elimination export_compile_stat`
)

// flags holds the value of each flag that was given, by its name.
type flags map[string]string

func parseFlags(args []string, note func(string, ...any)) (flags, error) {
	f := flags{}
	if len(args) == 0 {
		return nil, ErrHelp
	}
	for len(args) > 0 {
		arg := strings.TrimSpace(args[0])
		if args = args[1:]; arg == "" {
			continue // a space after a backslash, as READMEs have
		}
		name, value, _ := strings.Cut(arg, "=")
		if !strings.HasPrefix(name, "-") {
			return nil, fmt.Errorf("%q is not a flag; quote a value that holds a space or a semicolon", arg)
		}
		name = strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_")
		if name == "help" || name == "h" {
			return nil, ErrHelp
		}
		// "--output= path" is in READMEs too.
		if value == "" && len(args) > 0 && !strings.HasPrefix(args[0], "--") {
			value, args = args[0], args[1:]
		}
		if !slices.Contains(strings.Fields(usedFlags+" "+idleFlags), name) {
			return nil, fmt.Errorf("unknown flag --%s; see aclsh atc --help", name)
		}
		f[name] = strings.Trim(value, " \"'“”")
	}
	if mode := f["mode"]; mode != "" && mode != "0" {
		return nil, fmt.Errorf("--mode=%s is not supported; to see what a model holds, run aclsh model show", mode)
	}
	for _, name := range []string{"is_input_adjust_hw_layout", "is_output_adjust_hw_layout"} {
		if strings.Contains(strings.ToLower(f[name]), "true") {
			return nil, fmt.Errorf("--%s asks for the card's own layout, NC1HWC0, which is not supported", name)
		}
	}
	if strings.HasSuffix(f["output"], ".om") {
		note("as with the vendor's atc, .om is added to --output, which already ends in it")
	}
	return f, nil
}

func (f flags) require(names ...string) error {
	for _, name := range names {
		if f[name] == "" {
			return fmt.Errorf("--%s is required", name)
		}
	}
	return nil
}

// items splits a list, and drops spaces and empty items.
func items(list, separator string) (all []string) {
	for item := range strings.SplitSeq(list, separator) {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}

// cutLast is strings.Cut at the last colon, since names may hold colons too.
func cutLast(s string) (before, after string, found bool) {
	i := strings.LastIndexByte(s, ':')
	return strings.TrimSpace(s[:max(i, 0)]), strings.TrimSpace(s[i+1:]), i >= 0
}

// readFlagFile returns the small text file that a flag names.
func (c *conversion) readFlagFile(flag string) ([]byte, error) {
	const most = 16 << 20
	file, err := os.Open(c.flags[flag])
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	defer file.Close() //nolint:errcheck // only read
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	} else if len(data) > most {
		return nil, fmt.Errorf("--%s: %s is too large to be such a file", flag, c.flags[flag])
	}
	return data, nil
}
