//! The `#[test]` of `tests/cli`. Rust wants an attribute macro in a crate of its own.

use proc_macro::TokenStream;

/// Registers a function with the harness in `tests/cli/harness.rs`, under the name that libtest would give it.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, mut function: TokenStream) -> TokenStream {
    let mut tokens = function.clone().into_iter().map(|token| token.to_string());
    tokens.find(|token| token == "fn");
    let name = tokens.next().expect("#[test] belongs on a function");
    let test = format!("crate::harness::Test {{ module: module_path!(), name: {name:?}, run: {name} }}");
    let registration: TokenStream = format!("inventory::submit! {{ {test} }}").parse().unwrap();
    function.extend(registration);
    function
}
