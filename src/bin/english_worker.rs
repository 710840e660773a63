//! The English worker's entry point.

fn main() {
    shuyu::app::engine::serve_english();
}
