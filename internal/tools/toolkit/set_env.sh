# Source this file to build and run AscendCL programs against aclsh.
export ASCEND_HOME_PATH=@ROOT@

# Projects know the toolkit by several names.
export ASCEND_TOOLKIT_HOME="$ASCEND_HOME_PATH"
export ASCEND_INSTALL_PATH="$ASCEND_HOME_PATH"
export ASCEND_CANN_PACKAGE_PATH="$ASCEND_HOME_PATH"
export INSTALL_DIR="$ASCEND_HOME_PATH"
export DDK_PATH="$ASCEND_HOME_PATH"
export NPU_HOST_LIB="$ASCEND_HOME_PATH/lib64"
export ASCENDC_CMAKE_DIR="$ASCEND_HOME_PATH/tools/tikcpp/ascendc_kernel_cmake"
export SOC_VERSION="${SOC_VERSION:-Ascend910B3}"
export CPU_ARCH="${CPU_ARCH:-$(uname -m)}"

export PATH="$ASCEND_HOME_PATH/bin:$PATH"
export LD_LIBRARY_PATH="$ASCEND_HOME_PATH/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"

# Findings get their lines from debug information, and a tail call would hide its own line.
export CFLAGS="-g1 -fno-optimize-sibling-calls${CFLAGS:+ $CFLAGS}"
export CXXFLAGS="-g1 -fno-optimize-sibling-calls${CXXFLAGS:+ $CXXFLAGS}"
