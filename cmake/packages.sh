# The Debian and Ubuntu packages that Seedbed needs. Sourced by ./dev and .ci/run.

build_packages=(
  g++ cmake ninja-build pkgconf
  qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core
  ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
  libcli11-dev libdeflate-dev libfast-float-dev libfmt-dev libtomlplusplus-dev libxxhash-dev nlohmann-json3-dev
  libarchive-dev libboost-dev libzip-dev zlib1g-dev librapidcheck-dev
)
test_packages=(oclgrind python3-dev python3-venv python3-pandas poppler-utils xvfb xauth xdotool openbox bash-completion)
deb_packages=(dpkg-dev file)
# A batch system is too much to put on a workstation unasked, so only .ci/run installs it.
cluster_packages=(slurm-wlm munge iproute2)

# Takes out of `missing` what this release lacks, as Debian 13 lacks Oclgrind. Without its lists, apt cannot tell.
drop_unavailable() {
  # shellcheck disable=SC2016 # apt fills it in
  [ -n "$(apt-get indextargets --format '$(FILENAME)' 'Created-By: Packages')" ] || return 0
  local package available=()
  for package in "${missing[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]]; then
      available+=("$package")
    else
      echo "This system's apt has no $package. Going on without it; tests that need it will skip." >&2
    fi
  done
  missing=("${available[@]}")
}

# They may be there by other means, or not be needed, so the work goes on. If it fails, the advice comes again, last.
advise_to_install() {
  install_advice="Packages are missing, and installing them needs root. Have an administrator run:
  apt-get install $*"
  echo "$install_advice" >&2
  trap '[ $? -eq 0 ] || echo "$install_advice" >&2' EXIT
}

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. If the build fails, install the counterparts of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -eq 0 ] || drop_unavailable
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing the missing packages: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    sudo=(sudo)
    if ! sudo true 2>/dev/null; then
      advise_to_install "${missing[@]}"
      return
    fi
  fi
  "${sudo[@]}" apt-get update -qq >&2
  drop_unavailable
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
