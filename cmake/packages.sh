# The Debian and Ubuntu packages that Seedbed needs. Sourced by ./dev and .ci/run.

build_packages=(
  g++ cmake ninja-build pkgconf
  qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core
  ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
  libcli11-dev libdeflate-dev libfast-float-dev libfmt-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev
  libarchive-dev libzip-dev libzstd-dev zlib1g-dev librapidcheck-dev
)
test_packages=(oclgrind python3-pandas poppler-utils xvfb xauth xdotool openbox bash-completion)
deb_packages=(dpkg-dev file)
# A batch system is too much to put on a workstation unasked, so only .ci/run installs it.
cluster_packages=(slurm-wlm munge iproute2)

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. If the build fails, install the counterparts of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing the missing packages: ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
