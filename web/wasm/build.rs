//! Typst recurses deeply, and WebAssembly's usual stack is 1 MiB.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("wasm32")) {
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
    }
}
