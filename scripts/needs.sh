# Sourced by the scripts here and by .ci/run. `need NAME...` installs what is missing of the table below.

# A name, its Debian packages, its Homebrew formula, and a command that succeeds where it is installed.
# GCC stands for the version of the system's gcc.
needs_table='
compiler|build-essential|gcc|${CC:-cc} -E -include stdio.h -x c /dev/null
c++|g++|gcc|${CXX:-c++} -E -include cstddef -x c++ /dev/null
git|git|git|git --version
make|make|make|make --version
ninja|ninja-build|ninja|ninja --version
cmake|cmake|cmake|cmake --version
pkg-config|pkg-config|pkgconf|pkg-config --version
zlib|zlib1g-dev|zlib|pkg-config --exists zlib
zstd|libzstd-dev|zstd|pkg-config --exists libzstd
cmocka|libcmocka-dev|cmocka|pkg-config --exists cmocka
python|python3|python|python3 -c "import unittest"
python-headers|python3-dev|python|python3 -c "import os, sysconfig; os.stat(sysconfig.get_path(\"include\") + \"/Python.h\")"
pytest|python3-pytest|pytest|pytest-3 --version || pytest --version
numpy|python3-numpy|numpy|/usr/bin/python3 -c "import numpy" || python3 -c "import numpy"
venv|python3-venv|python|python3 -c "import ensurepip"
gcc|build-essential|gcc|gcc --version
clang|clang libclang-rt-dev|llvm|ls "$(clang -print-runtime-dir)"/*asan*
clang-format|clang-format|clang-format|clang-format --version
clang-tidy|clang-tidy|llvm|clang-tidy --version
llvm|llvm|llvm|llvm-cov --version
abigail|abigail-tools||abidiff --version
dpkg|dpkg-dev file|dpkg|dpkg-shlibdeps --version && file --version
mandoc|mandoc|mandoc|command -v mandoc
zsh|zsh|zsh|zsh --version
fish|fish|fish|fish --version
flake8|flake8|flake8|/usr/bin/python3 -m flake8 --version
mypy|mypy|mypy|/usr/bin/python3 -m mypy --version
jsonschema|python3-jsonschema|python|/usr/bin/python3 -c "import jsonschema" || python3 -c "import jsonschema"
vulkan|libvulkan-dev|vulkan-loader|pkg-config --exists vulkan
directx|directx-headers-dev|directx-headers|pkg-config --exists DirectX-Headers
glslang|glslang-tools|glslang|glslangValidator --version
lavapipe|mesa-vulkan-drivers|mesa|ls /usr/share/vulkan/icd.d/lvp_icd*.json
validation|vulkan-validationlayers|vulkan-validationlayers|ls /usr/share/vulkan/explicit_layer.d/*khronos_validation.json
chromium|chromium chromium-driver|chromium|chromium --version && chromedriver --version
selenium|python3-selenium|python|/usr/bin/python3 -c "import selenium"
node|nodejs npm|node|node --version && npm --version
wasm|clang lld wasi-libc libclang-rt-dev-wasm32||echo "int main(void) { return 0; }" | clang --target=wasm32-wasi --sysroot=/usr -x c - -o /dev/null
mingw|gcc-mingw-w64-x86-64-win32|mingw-w64|x86_64-w64-mingw32-gcc-win32 --version
clang-cl|clang clang-tools lld llvm|llvm|"$(clang -print-prog-name=clang-cl)" --version && lld-link --version && llvm-ar --version
wine-headers|libwine-dev||ls /usr/include/wine/wine/msvcrt/stdio.h
wine|wine wine64|wine-stable|wine --version
qemu|qemu-user|qemu|qemu-aarch64 --version
multilib|gcc-GCC-multilib||echo "int main(void) { return 0; }" | gcc -m32 -static -x c - -o /dev/null
aarch64|binutils-aarch64-linux-gnu libc6-dev-arm64-cross libgcc-GCC-dev-arm64-cross||clang_links_for aarch64
s390x|binutils-s390x-linux-gnu libc6-dev-s390x-cross libgcc-GCC-dev-s390x-cross||clang_links_for s390x
'

needs_of_the_program='compiler make cmake pkg-config zlib zstd'
cores=$(getconf _NPROCESSORS_ONLN)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

clang_links_for() {
    echo 'int main(void) { return 0; }' | clang --target="$1-linux-gnu" -static -x c - -o /dev/null
}

need() {
    local name debian homebrew probe missing='' packages='' formulas=''
    while IFS='|' read -r name debian homebrew probe; do
        if [[ -n $name && " $* " == *" $name "* ]] && ! eval "$probe" </dev/null >/dev/null 2>&1; then
            missing+=" $name" packages+=" $debian" formulas+=" $homebrew"
        fi
    done <<<"$needs_table"

    if [ -z "$missing" ]; then
        return
    elif command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }; then
        [[ $packages != *GCC* ]] || packages=${packages//GCC/$(gcc -dumpversion)}
        echo "Installing:$packages" >&2
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $packages
    elif command -v brew >/dev/null; then
        echo "Installing:$formulas" >&2
        brew install $formulas
    else
        echo "Install these, then run this again:$missing" >&2
        echo "Debian and Ubuntu call them:$packages" >&2
        exit 1
    fi
}

# `need_from_conda_forge FOLDER PACKAGE...` installs into a folder, unless that has just these packages already.
need_from_conda_forge() {
    local folder=$1
    shift
    [ "$(cat "$folder/requested" 2>/dev/null)" != "$*" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, then run this again. It is needed for these conda-forge packages: $*" >&2
        exit 1
    fi
    echo "Installing into $folder: $*" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$PWD/$folder" --override-channels --channel conda-forge "$@"
    echo "$*" >"$folder/requested"
}
