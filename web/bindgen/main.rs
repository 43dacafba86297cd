//! `bindgen WASM FOLDER` writes the engine's JavaScript and types, as `wasm-bindgen` would.
//!
//! It builds in a fraction of that command's time, and `Cargo.lock` keeps its version in step.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.remove_name_section(true);
    Ok(bindgen.typescript(true).omit_default_module_path(false).generate(folder)?)
}
