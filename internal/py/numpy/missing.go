package numpy

// This file tells a name that numpy has and aclsh lacks from a misspelt one.

import (
	"slices"
	"strings"

	"github.com/aclsh/aclsh/internal/py/object"
)

func listed(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

func newModule(name, missing string, functions ...*object.Builtin) *object.Module {
	module := object.NewModule(name, functions...)
	module.Missing = func(attr string) (value, error) {
		if listed(missing, attr) {
			return nil, object.MissingAttr("aclsh lacks %s.%s: its numpy covers only what host code needs", name, attr)
		}
		if successor := successorOf(attr); successor != "" && name == "numpy" {
			return nil, object.AttributeError.Errorf("module 'numpy' has no attribute '%s': numpy 2 has removed it; use %s", attr, successor)
		}
		return nil, nil
	}
	return module
}

// successorOf returns what replaces a name that older programs use, or "".
func successorOf(name string) string {
	return map[string]string{
		"int": "int", "float": "float", "float_": "np.float64", "bool8": "np.bool_", "NaN": "np.nan", "Inf": "np.inf",
		"product": "np.prod", "round_": "np.round", "alltrue": "np.all", "in1d": "np.isin",
	}[name]
}

// lacking returns a Spec.GetAttr for the missing attributes of a type.
func lacking[T value](missing string) func(T, *object.Machine, string) (value, error) {
	return func(self T, _ *object.Machine, name string) (value, error) {
		if listed(missing, name) {
			return nil, object.MissingAttr("aclsh lacks %s.%s", object.TypeName(self), name)
		}
		return nil, nil
	}
}

const (
	missingFromNumpy = `
		ScalarType acosh angle apply_along_axis apply_over_axes asarray_chkfinite asinh asmatrix atanh bartlett base_repr
		binary_repr bitwise_count bitwise_invert bitwise_left_shift bitwise_right_shift blackman block bmat broadcast
		busday_count busday_offset busdaycalendar bytes_ c_ cdouble char character choose clongdouble common_type
		complex128 complex256 complex64 complexfloating compress conj conjugate convolve core corrcoef correlate cov cross
		csingle ctypeslib cumulative_prod cumulative_sum datetime64 datetime_as_string datetime_data diag_indices
		diag_indices_from diagflat digitize dot dsplit dtypes ediff1d einsum einsum_path emath euler_gamma extract f2py
		fft fill_diagonal fix flatiter flexible float128 float_power format_float_positional format_float_scientific frexp
		from_dlpack fromfunction frompyfunc fromregex genfromtxt geomspace get_include get_printoptions getbufsize geterr
		geterrcall gradient hamming hanning heaviside histogram histogram2d histogram_bin_edges histogramdd i0 imag
		index_exp indices info inner interp intersect1d is_busday iscomplex iscomplexobj isdtype isfortran isnat isreal
		isrealobj iterable ix_ kaiser kron lcm ldexp lexsort lib linalg logaddexp logaddexp2 logspace longdouble ma
		mask_indices matmul matrix matrix_transpose matvec memmap mgrid min_scalar_type mintypecode modf nanargmax
		nanargmin nancumprod nancumsum nanmedian nanpercentile nanprod nanquantile nanstd nanvar nditer nested_iters
		object_ ogrid packbits piecewise place poly poly1d polyadd polyder polydiv polyfit polyint polymul polynomial
		polysub polyval putmask r_ ravel_multi_index real real_if_close rec recarray record require rollaxis roots
		row_stack s_ savez savez_compressed sctypeDict select setbufsize setdiff1d seterrcall setxor1d show_config
		show_runtime sinc sort_complex spacing str_ strings tensordot test timedelta64 trapezoid tri tril_indices
		tril_indices_from trim_zeros triu_indices triu_indices_from typecodes typename union1d unique_all unique_counts
		unique_inverse unique_values unpackbits unstack unwrap vander vdot vecdot vecmat vectorize void`
	missingFromArray = `
		as_integer_ratio bit_count choose compress conj conjugate denominator device dot dump dumps getfield mT numerator
		partition resize setfield to_device`
	missingFromRandom = `
		BitGenerator MT19937 PCG64 PCG64DXSM Philox SFC64 SeedSequence beta binomial bit_generator chisquare dirichlet
		exponential f gamma geometric get_bit_generator get_state gumbel hypergeometric laplace logistic lognormal
		logseries mtrand multinomial multivariate_hypergeometric multivariate_normal negative_binomial
		noncentral_chisquare noncentral_f pareto permuted poisson power random_integers ranf rayleigh sample
		set_bit_generator set_state spawn standard_cauchy standard_exponential standard_gamma standard_t test triangular
		vonmises wald weibull zipf`
	missingFromTesting = `
		TestCase assert_ assert_approx_equal assert_array_almost_equal_nulp assert_array_compare assert_array_max_ulp
		assert_no_gc_cycles assert_no_warnings assert_raises assert_raises_regex assert_string_equal assert_warns
		suppress_warnings`
)
