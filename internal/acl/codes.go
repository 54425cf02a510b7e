package acl

import "github.com/aclsh/aclsh/runtime"

// The codes that only this layer returns.
const (
	errRepeatInit     runtime.Code = 100002
	errInvalidFile    runtime.Code = 100003
	errParseFile      runtime.Code = 100006
	errReadModel      runtime.Code = 100014
	errNoOperator     runtime.Code = 100024
	errBadFormat      runtime.Code = 100027
	errRepeatFinalize runtime.Code = 100037
	errMemoryType     runtime.Code = 107016
	errOptionNotSet   runtime.Code = 107021
	errAIPPAddress    runtime.Code = 145011
	errAIPPLength     runtime.Code = 145012
	errNoAIPP         runtime.Code = 145015
	errNotSupported   runtime.Code = 200001
	errNoSuchFeature  runtime.Code = 200006
	errNotAJPEG       runtime.Code = 500001
	errMediaFault     runtime.Code = 507018
)
