/* Each shape of argument and result, and the calls that only C has. */
#include "cases.h"

#include "acl/ops/acl_dvpp.h"

CASE(numbers_and_text, 0, "") {
    char version[ACL_PKG_VERSION_MAX_SIZE], package[] = "runtime";
    int32_t number, compatible;
    const char *chip = aclrtGetSocName();
    CHECK(aclFloatToFloat16(1.5f) == 0x3e00 && aclFloat16ToFloat(0xc000) == -2.0f);
    CHECK(aclDataTypeSize(ACL_DT_UNDEFINED) == 0 && aclDataTypeSize(ACL_INT64) == 8);
    OK(aclsysGetVersionStr(package, version));
    OK(aclsysGetVersionNum(package, &number));
    CHECK(strcmp(version, "9.1.0") == 0 && number == 90100000);
    OK(aclrtCheckArchCompatibility("Ascend910B1", &compatible));
    CHECK(compatible == 1);
    OK(aclrtCheckArchCompatibility("Ascend310", &compatible));
    CHECK(compatible == 0 && strncmp(chip, "Ascend910B", 10) == 0);
    ACL_APP_LOG(ACL_INFO, "%d apples", 3);
    // says: numbers_and_text: 3 apples
}

CASE(results_keep_to_their_size, 0, "") {
    struct {
        float elapsed;
        uint32_t count, after;
    } out = {0, 0, 0xabcd};
    aclrtEvent start, end;
    OK(aclrtCreateEvent(&start));
    OK(aclrtCreateEvent(&end));
    OK(aclrtRecordEvent(start, stream));
    UPLOAD(0, SIZE);
    OK(aclrtRecordEvent(end, stream));
    SYNC();
    OK(aclrtGetDeviceCount(&out.count));
    OK(aclrtEventElapsedTime(&out.elapsed, start, end));
    CHECK(out.elapsed > 0 && out.elapsed < 1 && out.count == 2 && out.after == 0xabcd);
    OK(aclrtDestroyEvent(start));
    OK(aclrtDestroyEvent(end));
}

CASE(records_and_lists, 0, "") {
    aclrtPtrAttributes attributes;
    OK(aclrtPointerGetAttributes(device, &attributes));
    CHECK(attributes.location.type == ACL_MEM_LOCATION_TYPE_DEVICE && attributes.pageSize == 4096);

    aclrtStreamAttrValue value = {.userCustomTag = 77}, back = {0};
    OK(aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &value));
    OK(aclrtGetStreamAttribute(stream, ACL_STREAM_ATTR_USER_CUSTOM_TAG, &back));
    CHECK(back.userCustomTag == 77);

    const aclCannAttr *known;
    size_t count;
    OK(aclGetCannAttributeList(&known, &count));
    CHECK(count == 3 && known[2] == 2);

    int64_t dims[] = {-1, 3}, ranges[][2] = {{1, 8}, {3, 3}}, range[2], dim;
    aclTensorDesc *tensor = aclCreateTensorDesc(ACL_FLOAT, 2, dims, ACL_FORMAT_ND);
    OK(aclSetTensorShapeRange(tensor, 2, ranges));
    OK(aclGetTensorDescDimV2(tensor, 0, &dim));
    OK(aclGetTensorDescDimRange(tensor, 0, 2, range));
    CHECK(dim == -1 && range[0] == 1 && range[1] == 8);
    aclDestroyTensorDesc(tensor);

    aclrtErrorInfo info;
    memset(&info, 1, sizeof info);
    OK(aclrtGetErrorVerbose(0, &info));
    CHECK(info.errorType == ACL_RT_NO_ERROR && !info.hasDetail);
}

CASE(a_call_with_no_code_fails, 0, "") {
    CHECK(aclGetDataBufferSizeV2((aclDataBuffer *)(void *)device) == 0); // <-- failed-call
}

CASE(what_a_stream_was_made_with, 0, "") {
    aclrtStream own;
    uint32_t flags, priority, cores;
    int32_t supported = 1;
    OK(aclrtCreateStreamWithConfig(&own, 3, ACL_STREAM_FAST_SYNC));
    OK(aclrtStreamGetFlags(own, &flags));
    OK(aclrtStreamGetPriority(own, &priority));
    OK(aclrtGetResInCurrentThread(ACL_RT_DEV_RES_CUBE_CORE, &cores));
    OK(aclrtGetDeviceCapability(0, ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV, &supported));
    CHECK(flags == ACL_STREAM_FAST_SYNC && priority == 3 && cores >= 20 && !supported);
    OK(aclrtDestroyStream(own));
}

CASE(batches, 3, "") {
    aclrtMemLocation host = {0, ACL_MEM_LOCATION_TYPE_HOST}, card = {0, ACL_MEM_LOCATION_TYPE_DEVICE};
    aclrtMemcpyBatchAttr attrs[] = {{card, host, {0}}, {host, card, {0}}};
    void *to[] = {device, pinned + SIZE / 2}, *from[] = {pinned, device + SIZE / 2};
    size_t sizes[] = {64, SIZE / 2}, starts[] = {0, 1}, failed = 0;
    OK(aclrtMemcpyBatch(to, sizes, from, sizes, 2, attrs, starts, 2, &failed));
    CHECK(failed == SIZE_MAX && pinned[SIZE - 1] == 7);

    OK(aclrtMemcpyBatchAsyncV2(to, sizes, from, sizes, 2, attrs, starts, 2, stream));
    (void)AT(pinned, SIZE - 1); // <-- race
    SYNC();

    sizes[1] = SIZE;
    CHECK(aclrtMemcpyBatchAsync(to, sizes, from, sizes, 2, attrs, starts, 2, &failed, stream) != 0); // <-- out-of-bounds failed-call
    CHECK(failed == 1);
    CHECK(aclrtMemcpyBatchV2(to, sizes, from, sizes, 2, attrs, starts + 1, 1) != 0); // <-- failed-call
}

CASE(video_links_and_ends_the_run, 4, "") {
    aclvdecCreateChannelDesc();
    // says: aclvdecCreateChannelDesc is not supported
}

/* native_test.go declares this model, which has no source. */
CASE(a_model, 3, "") {
    uint32_t model;
    aclmdlIODims dims;
    aclmdlDesc *desc = aclmdlCreateDesc();
    OK(aclmdlLoadFromFile(getenv("MODEL"), &model));
    OK(aclmdlGetDesc(desc, model));
    OK(aclmdlGetInputDims(desc, 0, &dims));
    CHECK(dims.dimCount == 2 && dims.dims[1] == 16 && strcmp(dims.name, "data") == 0);
    CHECK(strcmp(aclmdlGetInputNameByIndex(desc, 0), "data") == 0);

    aclmdlDataset *inputs = aclmdlCreateDataset(), *outputs = aclmdlCreateDataset();
    aclDataBuffer *input = aclCreateDataBuffer(device, 64), *output = aclCreateDataBuffer(device + 64, 64);
    OK(aclmdlAddDatasetBuffer(inputs, input));
    OK(aclmdlAddDatasetBuffer(outputs, output));
    OK(aclmdlExecuteAsync(model, inputs, outputs, stream)); // <-- stand-in
    OK(aclrtMemcpy(pinned, 64, device + 64, 64, ACL_MEMCPY_DEVICE_TO_HOST)); // <-- race
    SYNC();
    OK(aclDestroyDataBuffer(input));
    OK(aclDestroyDataBuffer(output));
    OK(aclmdlDestroyDataset(inputs));
    OK(aclmdlDestroyDataset(outputs));
    OK(aclmdlDestroyDesc(desc));
    OK(aclmdlUnload(model));
}

static acldvppPicDesc *picture(void *data, uint32_t size) {
    acldvppPicDesc *desc = acldvppCreatePicDesc();
    OK(acldvppSetPicDescData(desc, data));
    OK(acldvppSetPicDescSize(desc, size));
    OK(acldvppSetPicDescFormat(desc, PIXEL_FORMAT_YUV_SEMIPLANAR_420));
    OK(acldvppSetPicDescWidth(desc, 64));
    OK(acldvppSetPicDescHeight(desc, 64));
    OK(acldvppSetPicDescWidthStride(desc, 64));
    OK(acldvppSetPicDescHeightStride(desc, 64));
    return desc;
}

static int faults_told;

static void tell_of_fault(aclrtExceptionInfo *info) { faults_told += aclrtGetErrorCodeFromExceptionInfo(info) != 0; }

CASE(pictures, 3, "--product 310") {
    enum { PICTURE = 64 * 64 * 3 / 2 };
    void *raw, *jpeg;
    uint32_t size;
    acldvppChannelDesc *channel = acldvppCreateChannelDesc();
    acldvppJpegeConfig *config = acldvppCreateJpegeConfig();
    OK(acldvppCreateChannel(channel));
    OK(acldvppSetJpegeConfigLevel(config, 90));
    OK(acldvppMalloc(&raw, PICTURE));
    OK(aclrtMemset(raw, PICTURE, 128, PICTURE));
    acldvppPicDesc *good = picture(raw, PICTURE), *bad = picture(device, PICTURE);
    OK(acldvppJpegPredictEncSize(good, config, &size));
    uint32_t room = size;
    OK(acldvppMalloc(&jpeg, room));
    OK(acldvppJpegEncodeAsync(channel, good, jpeg, &size, config, stream));
    SYNC();
    OK(aclrtMemcpy(pinned, SIZE, jpeg, size, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(size < room && memcmp(pinned + size - 2, "\xff\xd9", 2) == 0);

    OK(aclrtSetExceptionInfoCallback(tell_of_fault));
    OK(acldvppJpegEncodeAsync(channel, bad, jpeg, &room, config, stream)); // <-- device-fault
    CHECK(aclrtSynchronizeStream(stream) != 0 && faults_told == 1); // <-- failed-call
    OK(acldvppDestroyPicDesc(good));
    OK(acldvppDestroyPicDesc(bad));
    OK(acldvppFree(raw));
    OK(acldvppFree(jpeg));
    OK(acldvppDestroyJpegeConfig(config));
    OK(acldvppDestroyChannel(channel));
    OK(acldvppDestroyChannelDesc(channel));
}
