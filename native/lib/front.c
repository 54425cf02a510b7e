/* The functions of front.h, but for aclsh_finish. */
#include "library.h"

const aclsh_front *aclsh_front_in_use;
int aclsh_quiet;

void aclsh_set_front(const aclsh_front *front) { aclsh_front_in_use = front; }

void aclsh_set_quiet(int quiet) { aclsh_quiet = quiet; }

static aclsh_outcome ask(aclsh_request *request) {
    request->of_front = 1;
    if (aclsh_state == CORE_READY || aclsh_ready()) {
        aclsh_send_call(request);
    } else {
        request->outcome = ACLSH_REFUSED;
        request->message = aclsh_fork_refusal;
    }
    return (aclsh_outcome)request->outcome;
}

aclsh_outcome aclsh_invoke(aclsh_call *call) {
    aclsh_request request;
    request.op = ACLSH_OP_FRONT_CALL;
    request.call = call;
    request.message = "";
    aclsh_outcome outcome = ask(&request);
    call->message = request.message;
    return outcome;
}

aclsh_site aclsh_site_of(aclsh_site caller, const char *file, int line, const char *function) {
    aclsh_request request = {.op = ACLSH_OP_SITE, .site = caller, .line = line, .text = {file, function}};
    ask(&request);
    return (aclsh_site)request.result;
}

void aclsh_report(aclsh_site site, const char *kind, const char *message, const char *hint) {
    aclsh_request request = {.op = ACLSH_OP_REPORT, .site = site, .text = {kind, message, hint}};
    ask(&request);
}

aclsh_outcome aclsh_access(aclsh_call *call, aclsh_use use, uint64_t address, uint64_t size, void *buffer, int host_only) {
    aclsh_request request = {
        .op = ACLSH_OP_ACCESS, .site = call->site, .use = use, .address = address, .size = size, .buffer = buffer, .host_only = host_only, .message = "",
    };
    aclsh_outcome outcome = ask(&request);
    call->message = request.message;
    return outcome;
}

static const char *text_of(aclsh_op op, const char *if_none) {
    aclsh_request request = {.op = op};
    return aclsh_state == CORE_READY && ask(&request) == ACLSH_DONE ? request.message : if_none;
}

const char *aclsh_findings(void) { return text_of(ACLSH_OP_FINDINGS, "{\"version\": 1, \"findings\": []}"); }

const char *aclsh_take_findings(void) { return text_of(ACLSH_OP_TAKE_FINDINGS, "[]"); }
