//! `bind MODULE FOLDER` writes a WebAssembly module's script, its types and the module itself into the folder.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = [1, 2].map(|nth| std::env::args_os().nth(nth).ok_or("give a module and a folder"));
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module?).web(true)?.typescript(true).omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder?)?)
}
