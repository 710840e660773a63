//! Imports run one way, and only the outermost layer touches a browser, a network or a disk.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// A module of `src/` may use those of the rows above its own, and none beside it.
const LAYERS: &[&[&str]] = &[
    &["hot", "messages"],
    &["learn"],
    &["text"],
    &["input", "wiki"],
    &["methods"],
    &["analysis"],
    &["work"],
    &["export", "lab"],
    &["workspace"],
    &["app", "bin", "lib"],
];

struct SourceFile {
    /// The names from `src/` down to the file, without its extension.
    path: Vec<String>,
    /// Without comments, which may point anywhere.
    code: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |file: PathBuf| {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let text = std::fs::read_to_string(&file).unwrap();
        SourceFile {
            path: relative.iter().map(|name| name.to_string_lossy().into_owned()).collect(),
            code: text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        }
    };
    let files: Vec<SourceFile> = files_under(&root).into_iter().map(read).collect();
    assert!(files.len() > 100);
    files
}

fn layer_of(module: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("“{module}” is in no layer"))
}

#[test]
fn a_layer_uses_only_those_before_it_and_no_method_uses_another() {
    let from_root = Regex::new(r"crate::(\w*)(?:::(\w*))?").unwrap();
    let upward = Regex::new(r"(?:super::)+").unwrap();
    for SourceFile { path, code } in source_files().into_iter().filter(|file| file.path[0] != "bin") {
        for used in from_root.captures_iter(&code) {
            let module = &used[1];
            assert!(module == path[0] || layer_of(module) < layer_of(&path[0]), "{path:?} uses {module}");
            assert!(module != "methods" || path[0] != "methods" || used[2] == path[1], "{path:?} uses {}", &used[0]);
        }
        // A path that climbs out of its layer, or out of its method, would slip past the checks above.
        let depth = path.iter().filter(|name| *name != "mod" && *name != "methods").count();
        for climb in upward.find_iter(code.split("#[cfg(test)]").next().unwrap()) {
            assert!(climb.as_str().matches("super").count() < depth, "{path:?} climbs out with {}", climb.as_str());
        }
    }
}

#[test]
fn within_the_work_nothing_uses_what_is_made_of_it() {
    const ORDER: [&str; 6] = ["termbase", "glossary", "quiz", "project", "import", "mod"];
    let (of_work, place) =
        (Regex::new(r"crate::work::(\w*)").unwrap(), |name: &str| ORDER.iter().position(|it| *it == name).unwrap());
    for SourceFile { path, code } in source_files().iter().filter(|file| file.path[0] == "work") {
        for used in of_work.captures_iter(code) {
            assert!(place(&used[1]) <= place(&path[1]), "{path:?} uses {}", &used[0]);
        }
    }
}

#[test]
fn only_the_app_and_the_command_line_touch_the_world() {
    for SourceFile { path, code } in source_files().iter().filter(|file| layer_of(&file.path[0]) < layer_of("app")) {
        for outside in ["std::fs", "std::net", "std::env", "web_sys", "yew"] {
            assert!(!code.contains(outside), "{path:?} uses {outside}");
        }
    }
}
