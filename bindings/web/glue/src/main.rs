//! Takes a compiled module and a folder, and writes `engine.js` and `engine_bg.wasm` there.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("give the module, and then the folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(false);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
