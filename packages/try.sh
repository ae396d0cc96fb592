#!/usr/bin/env bash
# Installs what packages/build.sh built, and the last commit by `cargo install --git`. Each must run the
# example in an empty folder, verify it, and give the same results.
#
#   packages/try.sh [linux] [wheel] [crate] [git]      with no name, all four
#
# It needs Rust, Python 3 with venv, git and readelf. The page has tests of its own.
set -euo pipefail
cd "$(dirname "$0")/.."

checkout=$PWD
packages=$checkout/target/packages
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "packages/try.sh: $*" >&2
  exit 1
}

# Takes a name, and the command that starts predval in the folder $scratch/NAME/study.
run_example() {
  local name=$1 study=$scratch/$1/study
  shift
  mkdir "$study"
  (cd "$study" && "$@" demo && "$@" verify predval-demo/runs/baseline) >"$scratch/log" 2>&1 ||
    fail "$name: the example failed: $(cat "$scratch/log")"

  local run=$study/predval-demo/runs/baseline
  [ -s "$run/report.pdf" ] || fail "$name: there is no report.pdf"
  [ -f "$scratch/results.json" ] || cp "$run/results.json" "$scratch/"
  cmp "$scratch/results.json" "$run/results.json" || fail "$name: its results differ from the others'"
  echo "$name: $("$@" --version) ran the example and verified it"
}

has_licences() {
  local folder=$1 licence
  shift
  for licence in "Apache License" "Permission is hereby granted" "SIL OPEN FONT LICENSE" "$@"; do
    grep -rqF --include='LICENSE*' --include='*NOTICES*' "$licence" "$folder" ||
      fail "$folder lacks \"$licence\""
  done
}

is_static() {
  local headers
  headers=$(readelf --program-headers --dynamic "$1")
  [[ $headers != *INTERP* && $headers != *NEEDED* ]] || fail "$1 needs a loader or a library"
}

# Shares the dependencies of a release build, and spares the minutes that optimising predval takes.
install_with_cargo() {
  # Cargo would take one copy of the source for another, and reuse its build.
  cargo clean --quiet --release --package predval --manifest-path "$checkout/Cargo.toml"
  cargo install --quiet --locked --config profile.release.package.predval.opt-level=0 "$@"
}

try_linux() {
  local root=$scratch/linux
  tar -xzf "$packages"/predval-*-linux-*.tar.gz -C "$root" --strip-components=1
  has_licences "$root" "typst" "GNU C Library"
  is_static "$root/predval"

  local alone=(env -i "$(command -v unshare)" --map-root-user --root="$root" --wd=/study /predval)
  if ! unshare --map-root-user true 2>/dev/null; then
    echo "This machine allows no chroot, so the Linux program is tried with an empty environment."
    alone=(env -i "$root/predval")
  fi
  run_example linux "${alone[@]}"
}

try_wheel() {
  local venv=$scratch/wheel/venv
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-index "$packages"/predval-*.whl
  has_licences "$venv"/lib/*/site-packages/predval-*.dist-info "typst" "GNU C Library"
  is_static "$venv/bin/predval"
  run_example wheel "$venv/bin/predval"
}

try_crate() {
  local root=$scratch/crate
  mkdir "$root/source"
  tar -xzf "$packages"/predval-*.crate -C "$root/source" --strip-components=1
  has_licences "$root/source"
  install_with_cargo --root "$root" --path "$root/source"
  run_example crate "$root/bin/predval"
}

try_git() {
  install_with_cargo --root "$scratch/git" --git "file://$checkout"
  run_example git "$scratch/git/bin/predval"
}

[ -f "$packages/SHA256SUMS" ] || fail "run packages/build.sh first"
(cd "$packages" && sha256sum --check --quiet SHA256SUMS)

[ $# -gt 0 ] || set -- linux wheel crate git
cd "$scratch"
for package; do
  declare -F "try_$package" >/dev/null || fail "name any of linux, wheel, crate and git"
  mkdir "$package"
  "try_$package"
done
