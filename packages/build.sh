#!/usr/bin/env bash
# Builds the packages into target/packages, with their checksums. It installs nothing.
#
#   packages/build.sh [page] [linux] [wheel] [crate]      with no name, all four
#
#   page    needs what web/build.sh names
#   linux   needs Rust, Python 3, and glibc's static library (Debian: libc6-dev; Fedora: glibc-static)
#   wheel   needs the same, and maturin (pip install maturin)
#   crate   needs Rust
set -euo pipefail
cd "$(dirname "$0")/.."

out=target/packages
# pyproject.toml names this file too.
notices=target/notices/THIRD-PARTY-NOTICES.txt
target=${CARGO_TARGET_DIR:-target}
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
# Only the last link needs it, so the dependencies are those of any release build.
static=(-C target-feature=+crt-static)
# Messages of a panic name a dependency's source file, and with it the builder's home folder. To hide
# that, every dependency is compiled again. RUSTFLAGS of your own, even empty, take this flag's place.
rustflags=${RUSTFLAGS---remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=/cargo}

fail() {
  echo "packages/build.sh: $*" >&2
  exit 1
}

need() {
  command -v "$1" >/dev/null || fail "$1 is needed: $2"
}

need_static_linking() {
  [ "$(uname -s)" = Linux ] || fail "the Linux program and the wheel are built on Linux"
  need python3 "install Python 3"
  need cc "install gcc"
  [ -f "$(cc -print-file-name=libc.a)" ] || fail "libc.a is needed: install libc6-dev or glibc-static"
}

write_notices() {
  mkdir -p "$(dirname "$notices")"
  python3 packages/notices.py --static-glibc >"$notices"
}

build_page() {
  web/build.sh
  cp target/web/predval.html "$out/"
}

build_linux() {
  local name stage
  name=predval-$version-linux-$(uname -m)
  stage=$scratch/$name
  RUSTFLAGS=$rustflags cargo rustc --locked --release --bin predval -- "${static[@]}"
  write_notices

  mkdir "$stage"
  cp "$target/release/predval" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT "$notices" "$stage/"
  cp assets/fonts/LICENSE.md "$stage/LICENSE-FONT"
  cp -R docs "$stage/"
  tar --create --directory "$scratch" --sort=name --mtime=2020-01-01T00:00:00Z --mode=u=rwX,go=rX \
    --owner=0 --group=0 --numeric-owner "$name" | gzip -9n >"$out/$name.tar.gz"
}

build_wheel() {
  write_notices
  # The program links no library, so it meets the oldest tag that Rust supports. maturin checks that.
  RUSTFLAGS=$rustflags maturin build --locked --release --compatibility manylinux2014 \
    --auditwheel check --out "$out" -- "${static[@]}"
}

# packages/try.sh builds it, in place of cargo's own check.
build_crate() {
  cargo package --locked --no-verify --allow-dirty
  cp "$target/package/predval-$version.crate" "$out/"
  [ "$(wc -c <"$out/predval-$version.crate")" -lt 10000000 ] || fail "crates.io takes no crate past 10 MB"
}

[ $# -gt 0 ] || set -- page linux wheel crate
for package; do
  case $package in
    page) ;;
    linux) need_static_linking ;;
    wheel) need_static_linking && need maturin "pip install maturin" ;;
    crate) ;;
    *) fail "there is no package \"$package\": name any of page, linux, wheel and crate" ;;
  esac
done
need cargo "install Rust"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$out"
mkdir -p "$out"
for package; do
  "build_$package"
done

(cd "$out" && sha256sum -- predval* | tee SHA256SUMS)
