# shellcheck shell=bash
# What the scripts share: installing packages and building. All of its talk goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

# packages_in GROUP...: the Debian packages of those groups.
packages_in() {
  local group
  for group in "$@"; do sed -n "s/^$group: //p" "$root/scripts/lib/debian-packages.txt"; done | xargs
}

# install_packages GROUP...: installs those that are missing. Does nothing on a system without apt.
install_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local wanted installed package missing=() sudo=()
  read -ra wanted <<<"$(packages_in "$@")"
  installed=$(dpkg-query --show --showformat ' ${db:Status-Status}:${Package} ' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ $installed == *" installed:$package "* ]] && continue
    # Node.js often comes from elsewhere, in a package that conflicts with Debian's.
    [[ $package == npm ]] && command -v npm >/dev/null && continue
    missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
  {
    "${sudo[@]}" apt-get update -qq || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
  } >&2 </dev/null || {
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    exit 2
  }
}

install_node_modules() {
  [[ $root/node_modules/.package-lock.json -nt $root/package.json ]] && return 0
  echo "Installing with npm: the packages of package.json" >&2
  (cd "$root" && npm install --no-package-lock --no-audit --no-fund && touch node_modules/.package-lock.json) >&2 </dev/null
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    return 2
  }
}

# False also for a build folder that was made before the checkout moved.
is_configured() {
  [[ -f $root/build/build.ninja ]] && grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/build/CMakeCache.txt"
}

# configure [CMAKE_OPTION]...: sets up build/.
configure() {
  local fresh=()
  # Compiling files in groups halves the first build, since most of it is the libraries' headers.
  is_configured || fresh=(--fresh -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=12)
  quietly cmake -S "$root" --preset release "${fresh[@]}" "$@" || {
    echo "goldlight needs the following, as Debian names them: $(packages_in build)" >&2
    echo "Its tests also need: $(packages_in test tools)" >&2
    exit 2
  }
}

# build TARGET...: shows a long build's progress on a terminal. Waits for any other build in this checkout.
build() {
  local command=(flock "$root/build" cmake --build "$root/build" --target "$@")
  if [[ -t 2 && ! -x $root/build/goldlight ]]; then
    "${command[@]}" >&2 </dev/null || exit 2
  else
    quietly "${command[@]}" || exit 2
  fi
}
