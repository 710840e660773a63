//! The English worker's entry point.

fn main() {
    shuyu::app::helpers::serve_english();
}
