//! How the library is linked for Android, and for Linux, where the tests load it.

fn main() {
    let os = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if os == "android" || os == "linux" {
        // No check loads the library on an ARM phone, so a missing symbol has to fail here.
        println!("cargo::rustc-link-arg-cdylib=-Wl,--no-undefined");
    }
    if os == "android" {
        // Phones with 16 KB pages need this, and NDKs before r28 do not do it unasked.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,max-page-size=16384");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
