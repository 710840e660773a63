//! The licence texts that a release carries are those of the libraries that it is built from.

use std::collections::BTreeSet;
use std::process::Command;

#[test]
fn every_library_that_is_compiled_in_has_its_licence() {
    let listed: BTreeSet<&str> =
        include_str!("../../LICENSES.txt").lines().filter_map(|it| it.strip_prefix("- ")).collect();
    let arguments = "tree --frozen --all-features --edges normal,no-proc-macro --prefix none --format {p} \
                     --target wasm32-unknown-unknown --target x86_64-unknown-linux-gnu --target x86_64-pc-windows-msvc";
    let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout).unwrap();
    let named = tree.lines().filter(|line| !line.is_empty() && !line.starts_with("shuyu"));
    let used: BTreeSet<String> = named.map(|line| line.trim_end_matches(" (*)").replacen(" v", " ", 1)).collect();
    assert!(used.len() > 100);
    let lacking: Vec<&String> = used.iter().filter(|library| !listed.contains(library.as_str())).collect();
    assert!(lacking.is_empty(), "LICENSES.txt lacks {lacking:?}; run scripts/licences");
}
