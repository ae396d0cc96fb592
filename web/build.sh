#!/usr/bin/env bash
# Builds the page, as target/web/predval.html. It installs nothing.
set -euo pipefail
cd "$(dirname "$0")"

wasm_target=wasm32-unknown-unknown
cargo_target=$(cd .. && realpath -m "${CARGO_TARGET_DIR:-target}")
page=../target/web/predval.html
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' wasm/Cargo.toml)

missing=()
if ! command -v cargo >/dev/null || [ ! -d "$(rustc --print target-libdir --target $wasm_target)" ]; then
  missing+=("Rust with its $wasm_target library: rustup target add $wasm_target,
    or conda-forge's rust and rust-std-$wasm_target, first on the PATH")
fi
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
  missing+=("wasm-bindgen $bindgen: cargo install --locked wasm-bindgen-cli --version $bindgen")
fi
if [ ! -x node_modules/.bin/esbuild ]; then
  missing+=("the page's libraries, from Node.js 20 or later: npm ci --prefix web")
fi
if ! command -v python3 >/dev/null; then
  missing+=("Python 3, which gathers the licences")
fi
if [ ${#missing[@]} -gt 0 ]; then
  echo "To build the page, first install:" >&2
  printf -- '  - %s\n' "${missing[@]}" >&2
  exit 1
fi

# Panics name their source files, which would show the builder's folders. wasm-bindgen does the
# stripping, as it needs a section that Cargo would strip.
RUSTFLAGS=${RUSTFLAGS---remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=/cargo} \
  cargo build --locked --release --package predval-web --target $wasm_target --target-dir "$cargo_target" \
  --config profile.release.package.predval-web.strip=false
wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir generated \
  "$cargo_target/$wasm_target/release/predval_web.wasm"

bundle() {
  node_modules/.bin/esbuild --bundle --minify --log-level=warning --loader:.woff2=dataurl "$@"
}

# Copies its input into the page, where it is data and no script.
hold() {
  echo "<script type=\"text/plain\" id=\"$1\">"
  cat
  echo "</script>"
}

# Two marks would end the script element that holds the text, or keep it from ending.
licences() {
  cat ../LICENSE-MIT ../LICENSE-APACHE ../assets/fonts/LICENSE.md node_modules/{preact,@preact/signals}/LICENSE
  python3 ../packages/notices.py --package predval-web --target $wasm_target | sed -E 's#<(/script|!--)#< \1#gi'
}

# The module comes last, so that the page can be used while it loads.
mkdir -p "$(dirname $page)"
{
  cat src/head.html
  echo "<style>$(bundle src/style.css)</style>"
  echo '<body><div id="page"></div><noscript>predval needs JavaScript.</noscript>'
  bundle src/engine/worker.ts | hold worker
  licences | hold licences
  echo "<script>"
  bundle src/main.tsx
  echo "</script>"
  gzip --no-name <generated/predval_web_bg.wasm | base64 | tr -d '\n' | hold module
} >$page.part
mv $page.part $page
echo "Wrote $(realpath $page)"
